"""`etl.recheck_keys`: the keys of the rows that met `recheck` when IXC listed them.

If a pydantic schema rewrites the column, the stored value cannot show this. An extra key costs only
one look-up, so keys are added as pages arrive, even if the run never publishes.
"""

from datetime import datetime

from psycopg2 import sql

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table

_THIS_STREAM = "client = {client} AND stream = {stream}"


def add(db: Database, stream: str, keys: list[int]) -> None:
    db.run(
        """INSERT INTO {etl}.recheck_keys
           SELECT {client}, {stream}, unnest({keys}::bigint[]), clock_timestamp()
           ON CONFLICT (client, stream, key) DO UPDATE SET listed_at = excluded.listed_at""",
        stream=stream,
        keys=keys,
    )


def as_query(db: Database, stream: str) -> sql.Composable:
    return db.compose(f"SELECT key FROM {{etl}}.recheck_keys WHERE {_THIS_STREAM}", stream=stream)


def staged_rows(db: Database, stream: str, staged: Table, listed_since: datetime) -> sql.Composable:
    """The staged rows that met `recheck`, for a FROM clause."""
    return db.compose(
        f"""(SELECT * FROM {{staged}} WHERE {{staged.key}} IN (
                 SELECT key FROM {{etl}}.recheck_keys WHERE {_THIS_STREAM} AND listed_at >= {{since}}))""",
        staged=staged,
        stream=stream,
        since=listed_since,
    )


def drop_older(db: Database, stream: str, listed_before: datetime) -> None:
    """Call it only after the run has read all of these rows again since `listed_before`."""
    query = f"DELETE FROM {{etl}}.recheck_keys WHERE {_THIS_STREAM} AND listed_at < {{before}}"
    db.run(query, stream=stream, before=listed_before)
