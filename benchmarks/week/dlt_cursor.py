"""The five streams in dlt, each merged by its key and following a cursor.

Usage: python -m benchmarks.week.dlt_cursor BASE_URL TOKEN DSN FOLDER
"""

import sys
from collections.abc import Iterator
from typing import Any

import dlt
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.pages import pages
from benchmarks.week.rows import MESSAGES, SESSIONS, STREAMS, UPDATE_COLUMN


def resource(base_url: str, token: str, endpoint: str) -> Any:
    key = "radacctid" if endpoint == SESSIONS else "id"
    column = {MESSAGES: key, SESSIONS: "acctstoptime"}.get(endpoint, UPDATE_COLUMN)
    incremental = dlt.sources.incremental(column, on_cursor_value_missing="include")

    @dlt.resource(name=STREAMS[endpoint], write_disposition="merge", primary_key=key)
    def rows(cursor: Any = incremental) -> Iterator[pa.Table]:
        since = (column, str(cursor.start_value)) if cursor.start_value else None
        for page in pages(base_url, token, endpoint, key, since):
            listed = pa.Table.from_pylist(page)
            columns = {
                name: pc.if_else(pc.equal(listed[name], ""), None, listed[name])
                for name in listed.column_names
            }
            yield pa.table(columns | {key: listed[key].cast(pa.int64())})

    return rows


if __name__ == "__main__":
    base_url, token, dsn, folder = sys.argv[1:]
    pipeline = dlt.pipeline(
        "peer", folder, destination=dlt.destinations.postgres(dsn), dataset_name="peer"
    )
    pipeline.run([resource(base_url, token, name) for name in STREAMS], loader_file_format="csv")
