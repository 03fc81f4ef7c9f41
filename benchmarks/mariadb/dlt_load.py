"""The same load in dlt, on its fast path: Arrow tables, and COPY from CSV.

Usage: python -m benchmarks.mariadb.dlt_load MYSQL_URL TABLE DSN FOLDER BACKEND
"""

import os
import sys

import dlt
from dlt.sources.sql_database import sql_table

CHUNK = 50_000

if __name__ == "__main__":
    url, table, dsn, folder, backend = sys.argv[1:]
    # Several files, so that dlt can normalize and load them in parallel.
    os.environ["DATA_WRITER__FILE_MAX_ITEMS"] = str(CHUNK)
    os.environ["NORMALIZE__WORKERS"] = str(os.cpu_count())
    streamed = {"conn": url, "return_type": "arrow_stream"}
    rows = sql_table(
        url.replace("mysql://", "mysql+pymysql://"),
        table,
        chunk_size=CHUNK,
        backend=backend,
        backend_kwargs=streamed if backend == "connectorx" else {"tz": "UTC"},
        reflection_level="full_with_precision",
        write_disposition="replace",
    )
    pipeline = dlt.pipeline(
        "peer", folder, destination=dlt.destinations.postgres(dsn), dataset_name="peer"
    )
    pipeline.run(rows, loader_file_format="csv")
