"""The same load in dlt, on its fast path: Arrow tables, and COPY from CSV.

Usage: python -m benchmarks.dlt_full_load BASE_URL TOKEN DSN FOLDER CLEANER

CLEANER `python` calls our own `sanitize` on each value. `arrow` rewrites its rules as Arrow
kernels and parses the JSON in Arrow too, so that no value ever becomes a Python object.
"""

import base64
import io
import os
import sys
from collections.abc import Iterator

import dlt
import httpx
import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from ixc_assets.catalog import entry_for
from ixc_assets.records.sanitize import sanitize

PAGE = 1000
ENTRY = entry_for("fn_areceber")
KINDS = {name: kind for kind, names in ENTRY.columns.items() for name in names}
ARROW_TYPES = {
    "bigint": pa.int64(),
    "numeric": pa.decimal128(38, 9),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us"),
}
NULL = pa.scalar(None, pa.string())


class Listing(msgspec.Struct):
    registros: list[msgspec.Raw] = []


def without_impossible_dates(column: pa.Array) -> pa.Array:
    shaped = pc.match_substring_regex(column, r"^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$")
    if not pc.any(shaped).as_py():
        return column
    day = pc.utf8_slice_codeunits(column, 0, 10)
    # Arrow rolls 30 February over into March, so the day must survive the round trip.
    parsed = pc.strptime(day, "%Y-%m-%d", "s", error_is_null=True).cast(pa.date32())
    real = pc.and_not(pc.equal(parsed.cast(pa.string()), day), pc.starts_with(day, "0000"))
    return pc.if_else(pc.and_not(shaped, real.fill_null(False)), NULL, column)


def by_arrow_kernels(name: str, column: pa.Array) -> pa.Array:
    kind = KINDS.get(name, "text")
    if kind == "text":
        column = pc.replace_substring(column, "\0", "")
    column = pc.if_else(pc.equal(column, ""), NULL, column)
    return column if kind in ("bigint", "numeric") else without_impossible_dates(column)


def columns_by_arrow(rows: list[msgspec.Raw]) -> dict[str, pa.Array]:
    schema = pa.schema(dict.fromkeys(msgspec.json.decode(rows[0]), pa.string()))
    lines = io.BytesIO(b"\n".join(rows))
    page = pyarrow.json.read_json(lines, parse_options=pyarrow.json.ParseOptions(schema))
    return {name: by_arrow_kernels(name, page[name].combine_chunks()) for name in schema.names}


def columns_by_python(raw_rows: list[msgspec.Raw]) -> dict[str, pa.Array]:
    rows = list(map(msgspec.json.decode, raw_rows))
    return {
        name: pa.array([((v := row[name]) and sanitize(v)) or None for row in rows], pa.string())
        for name in rows[0]
    }


@dlt.resource(name="titulos", write_disposition="replace", primary_key="id")
def titulos(base_url: str, token: str, cleaner: str) -> Iterator[pa.Table]:
    headers = {"Authorization": f"Basic {base64.b64encode(token.encode()).decode()}"}
    with httpx.Client(headers=headers | {"ixcsoft": "listar"}, timeout=120) as http:
        last = 0
        while True:
            body = {"qtype": "fn_areceber.id", "oper": ">", "query": str(last), "page": "1"}
            body |= {"rp": str(PAGE), "sortname": "fn_areceber.id", "sortorder": "asc"}
            reply = http.request("GET", f"{base_url}/fn_areceber", json=body)
            rows = msgspec.json.decode(reply.content, type=Listing).registros
            if not rows:
                return
            columns = (columns_by_arrow if cleaner == "arrow" else columns_by_python)(rows)
            table = pa.table(
                {
                    name: column.cast(ARROW_TYPES.get(KINDS[name], pa.string()))
                    for name, column in columns.items()
                    if name not in ENTRY.secrets
                }
            )
            last = table["id"][-1].as_py()
            yield table


if __name__ == "__main__":
    base_url, token, dsn, folder, cleaner = sys.argv[1:]
    # Several files, so that dlt can normalize and load them in parallel.
    os.environ["DATA_WRITER__FILE_MAX_ITEMS"] = "50000"
    os.environ["NORMALIZE__WORKERS"] = str(os.cpu_count())
    pipeline = dlt.pipeline(
        "peer", folder, destination=dlt.destinations.postgres(dsn), dataset_name="peer"
    )
    pipeline.run(titulos(base_url, token, cleaner), loader_file_format="csv")
