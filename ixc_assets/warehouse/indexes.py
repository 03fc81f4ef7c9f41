from collections.abc import Iterable

from psycopg2 import sql

from ixc_assets.warehouse.database import Database
from ixc_assets.warehouse.tables import Table


def ensure_indexes(db: Database, table: Table, columns: Iterable[str]) -> None:
    """Indexes each of the columns that leads no index yet. Building one holds up no reader."""
    for column in db.values(
        """SELECT attname FROM pg_attribute
           WHERE attrelid = {table.oid} AND attname = ANY({columns}) AND NOT EXISTS (
               SELECT FROM pg_index WHERE indrelid = attrelid AND indkey[0] = attnum
                 AND indisvalid AND indpred IS NULL)""",
        table=table,
        columns=list(columns),
    ):
        db.run("CREATE INDEX ON {table} ({column})", table=table, column=sql.Identifier(column))
