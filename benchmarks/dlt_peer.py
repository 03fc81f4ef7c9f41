"""The same load in dlt, as fast as we could make it: Arrow from the JSON on, and COPY from CSV.

Usage: python -m benchmarks.dlt_peer BASE_URL TOKEN DSN FOLDER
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


def clean(name: str, column: pa.Array) -> pa.Array:
    kind = KINDS.get(name, "text")
    if kind == "text":
        column = pc.replace_substring(column, "\0", "")
    column = pc.if_else(pc.equal(column, ""), NULL, column)
    if kind not in ("bigint", "numeric"):
        column = without_impossible_dates(column)
    return column.cast(ARROW_TYPES.get(kind, pa.string()))


@dlt.resource(name="titulos", write_disposition="replace", primary_key="id")
def titulos(base_url: str, token: str) -> Iterator[pa.Table]:
    headers = {"Authorization": f"Basic {base64.b64encode(token.encode()).decode()}"}
    with httpx.Client(headers=headers | {"ixcsoft": "listar"}, timeout=120) as http:
        last, options = 0, None
        while True:
            body = {"qtype": "fn_areceber.id", "oper": ">", "query": str(last), "page": "1"}
            body |= {"rp": str(PAGE), "sortname": "fn_areceber.id", "sortorder": "asc"}
            reply = http.request("GET", f"{base_url}/fn_areceber", json=body)
            rows = msgspec.json.decode(reply.content, type=Listing).registros
            if not rows:
                return
            if options is None:
                schema = pa.schema(dict.fromkeys(msgspec.json.decode(rows[0]), pa.string()))
                options = pyarrow.json.ParseOptions(schema)
            page = pyarrow.json.read_json(io.BytesIO(b"\n".join(rows)), parse_options=options)
            columns = zip(page.column_names, page.combine_chunks().columns, strict=True)
            table = pa.table({n: clean(n, c) for n, c in columns if n not in ENTRY.secrets})
            last = table["id"][-1].as_py()
            yield table


if __name__ == "__main__":
    base_url, token, dsn, folder = sys.argv[1:]
    # Several files, so that dlt can normalize and load them in parallel.
    os.environ["DATA_WRITER__FILE_MAX_ITEMS"] = "50000"
    os.environ["NORMALIZE__WORKERS"] = str(os.cpu_count())
    pipeline = dlt.pipeline(
        "peer", folder, destination=dlt.destinations.postgres(dsn), dataset_name="peer"
    )
    pipeline.run(titulos(base_url, token), loader_file_format="csv")
