"""`<name>_reused`: the rows that `keep_deleted` kept, once IXC lists other values under their keys."""

from collections.abc import Sequence
from datetime import datetime

from psycopg2 import sql

from ixc_assets.errors import WarehouseError
from ixc_assets.records.columns import RESCUED, Column
from ixc_assets.warehouse.database import Database, names
from ixc_assets.warehouse.staging import Staging
from ixc_assets.warehouse.tables import StreamTables, column_types, definitions


def edge_keys(db: Database, tables: StreamTables, through: int, count: int) -> list[int]:
    """The first and the last keys of the table up to `through`, archived ones included."""
    return db.values(
        """(SELECT {t.key} FROM {t} WHERE {t.key} <= {through} ORDER BY 1 LIMIT {count}) UNION
           (SELECT {t.key} FROM {t} WHERE {t.key} <= {through} ORDER BY 1 DESC LIMIT {count})""",
        t=tables.main,
        through=through,
        count=count,
    )


def count_changed(
    staging: Staging, tables: StreamTables, keys: list[int], columns: Sequence[str]
) -> tuple[int, int]:
    """Of these keys, how many are staged with other values, and how many are staged at all."""
    changed, compared = staging.db.row(
        """SELECT count(*) FILTER (WHERE {loses}) AS changed, count(*) AS compared
           FROM {rows} s JOIN {t} t ON t.{t.key} = s.{t.key} WHERE t.{t.key} = ANY({keys}::bigint[])""",
        loses=_loses_a_value(columns),
        rows=staging.rows,
        t=tables.main,
        keys=keys,
    )
    return changed, compared


def set_aside(
    staging: Staging,
    tables: StreamTables,
    columns: Sequence[Column],
    moment: datetime,
    *,
    has_table: bool,
    live_rows_too: bool,
) -> int:
    """Copies the archived rows whose values the staged ones would replace. Returns how many."""
    db, ours = staging.db, [*(column.name for column in columns), RESCUED]
    replaced = db.compose(
        """FROM {rows} s JOIN {t} t ON t.{t.key} = s.{t.key}
           WHERE ({live_too} OR t._deleted_at IS NOT NULL) AND {loses}""",
        rows=staging.rows,
        t=tables.main,
        live_too=live_rows_too,
        loses=_loses_a_value(ours),
    )
    if not has_table:
        if not db.value("SELECT EXISTS (SELECT {replaced})", replaced=replaced):
            return 0
        _create(db, tables, columns)
    return db.run(
        """INSERT INTO {reused} ({ours}, _deleted_at, _replaced_at)
           SELECT {values}, coalesce(t._deleted_at, {moment}), {moment} {replaced}""",
        reused=tables.reused,
        ours=names(ours),
        values=names(ours, "t"),
        moment=moment,
        replaced=replaced,
    ).rowcount


def _create(db: Database, tables: StreamTables, columns: Sequence[Column]) -> None:
    if column_types(db, tables.reused):
        raise WarehouseError(
            f"{tables.reused} exists, and this stream did not create it. The stream needs that name "
            "for the archived rows whose keys IXC has used again.",
            "Rename that table.",
        )
    db.run(
        """CREATE TABLE {reused} (
               {columns}, _rescued jsonb, _deleted_at timestamptz, _replaced_at timestamptz,
               PRIMARY KEY ({reused.key}, _replaced_at),
               CONSTRAINT {marker} CHECK (_replaced_at >= _deleted_at))""",
        reused=tables.reused,
        columns=definitions(columns),
        marker=sql.Identifier(tables.marker),
    )


def _loses_a_value(columns: Sequence[str]) -> sql.Composable:
    """Whether the stored row `t` has a value that the staged row `s` does not."""
    test = sql.SQL("({t} IS NOT NULL AND {t} IS DISTINCT FROM {s})")
    tests = [test.format(t=sql.Identifier("t", c), s=sql.Identifier("s", c)) for c in columns]
    return sql.SQL("({})").format(sql.SQL(" OR ").join(tests))
