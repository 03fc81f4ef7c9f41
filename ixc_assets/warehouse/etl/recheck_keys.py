"""`etl.recheck_keys`: the rows that met `recheck` as IXC listed them.

Where a schema changes the column, the stored value cannot say so. A key too many costs only a
look-up, so keys are added as pages arrive, whether or not the run then publishes.
"""

from datetime import datetime

from psycopg2 import sql

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table

_MINE = "client = {client} AND stream = {stream}"


def add(db: Database, stream: str, keys: list[int]) -> None:
    db.run(
        """INSERT INTO {etl}.recheck_keys
           SELECT {client}, {stream}, unnest({keys}::bigint[]), clock_timestamp()
           ON CONFLICT (client, stream, key) DO UPDATE SET listed_at = excluded.listed_at""",
        stream=stream,
        keys=keys,
    )


def as_query(db: Database, stream: str) -> sql.Composable:
    return db.compose(f"SELECT key FROM {{etl}}.recheck_keys WHERE {_MINE}", stream=stream)


def among(db: Database, stream: str, staged: Table, listed_since: datetime) -> sql.Composable:
    """The staged rows that met `recheck`, for a FROM clause."""
    return db.compose(
        f"""(SELECT * FROM {{staged}} WHERE {{staged.key}} IN (
                 SELECT key FROM {{etl}}.recheck_keys WHERE {_MINE} AND listed_at >= {{since}}))""",
        staged=staged,
        stream=stream,
        since=listed_since,
    )


def drop_older(db: Database, stream: str, listed_before: datetime) -> None:
    """For a run that has read every one of these rows again since then."""
    query = f"DELETE FROM {{etl}}.recheck_keys WHERE {_MINE} AND listed_at < {{before}}"
    db.run(query, stream=stream, before=listed_before)
