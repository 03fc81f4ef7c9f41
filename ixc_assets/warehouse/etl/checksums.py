"""`etl.checksums`: the checksum that IXC gave each stored row when it was read. A row is a block of keys."""

from psycopg2 import sql

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table

_THIS_STREAM = "client = {client} AND stream = {stream}"


def as_query(db: Database, stream: str) -> sql.Composable:
    query = f"SELECT block, row_count, total, by_key FROM {{etl}}.checksums WHERE {_THIS_STREAM}"
    return db.compose(query, stream=stream)


def clear(db: Database, stream: str) -> None:
    db.run(f"DELETE FROM {{etl}}.checksums WHERE {_THIS_STREAM}", stream=stream)


def replace_blocks(db: Database, stream: str, staged: Table) -> None:
    db.run(
        f"""DELETE FROM {{etl}}.checksums WHERE {_THIS_STREAM} AND block IN (SELECT block FROM {{staged}});
            INSERT INTO {{etl}}.checksums
            SELECT {{client}}, {{stream}}, * FROM {{staged}} WHERE row_count > 0""",
        stream=stream,
        staged=staged,
    )
