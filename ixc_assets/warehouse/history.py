"""`<name>_history`: one row for each version of a row, written in the publishing transaction."""

from collections.abc import Collection, Sequence

from psycopg2 import sql

from ixc_assets.records.columns import Column
from ixc_assets.warehouse.database import Database, names
from ixc_assets.warehouse.target import Target, add_columns, column_types, definitions


def tracked_columns(target: Target, columns: Sequence[Column]) -> list[Column]:
    wanted = target.stream.history_columns
    return [
        column
        for column in columns
        if wanted is None or column.name == target.key or column.source.lower() in wanted
    ]


def record_history(
    target: Target,
    columns: Sequence[Column],
    erased: Collection[str],
    touched: sql.Composable | None,
) -> None:
    """Makes the open versions equal the table, which has just been written.

    `touched` is a query of the only keys that can differ. None compares them all.
    """
    tracked = tracked_columns(target, columns)
    known = set(target.layout.tracked) - set(erased) if target.has_history else set()
    older = [column.name for column in tracked if column.name in known]
    fresh = [column.name for column in tracked if column.name not in known]
    _prepare_table(target, tracked)
    if fresh or not target.layout.history_is_current:
        touched = None
    db = target.db
    db = db.bound(
        in_scope=db.compose("h.{key} IN ({keys})", keys=touched) if touched else sql.SQL("true"),
        row_in_scope=db.compose("t.{key} IN ({keys})", keys=touched)
        if touched
        else sql.SQL("true"),
        rescued=db.compose(
            "nullif(t._rescued - {untracked}::text[], '{{}}')",
            untracked=[column.name for column in columns if column not in tracked],
        ),
    )
    db = db.bound(now=_moment(db))
    _close_changed(db, older, fresh, ignored=[c.name for c in columns if c.name not in older])
    if fresh and target.has_history:
        db.run(
            """UPDATE {history} h SET ({fresh}, _rescued) = ROW({values}, {rescued}) FROM {table} t
               WHERE h._valid_to IS NULL AND t.{key} = h.{key}
                 AND ROW({old}, h._rescued) IS DISTINCT FROM ROW({values}, {rescued})""",
            fresh=names(fresh),
            values=names(fresh, "t"),
            old=names(fresh, "h"),
        )
    db.run(
        """INSERT INTO {history} ({tracked}, _rescued, _valid_from)
           SELECT {values}, {rescued}, {now} FROM {table} t WHERE {row_in_scope} AND NOT EXISTS (
               SELECT FROM {history} h WHERE h.{key} = t.{key} AND h._valid_to IS NULL)""",
        tracked=names(older + fresh),
        values=names(older + fresh, "t"),
    )
    open_versions = "SELECT count(*) FROM {history} WHERE _valid_to IS NULL"
    if touched and db.value(f"SELECT ({open_versions}) <> (SELECT count(*) FROM {{table}})"):
        # Someone removed rows by hand, so keys that this run did not touch differ too.
        record_history(target, columns, erased, None)


def _prepare_table(target: Target, tracked: list[Column]) -> None:
    db, table = target.db, target.qualified(target.stream.history_table)
    if target.has_history:
        present = column_types(db, table)
        add_columns(db, table, [column for column in tracked if column.name not in present])
        return
    db.run(
        """CREATE TABLE {history} (
               {columns}, _rescued jsonb, _valid_from timestamptz, _valid_to timestamptz,
               PRIMARY KEY ({key}, _valid_from),
               CONSTRAINT {marker} CHECK (_valid_to > _valid_from));
           CREATE UNIQUE INDEX ON {history} ({key}) WHERE _valid_to IS NULL;
           CREATE INDEX ON {history} ((coalesce(_valid_to, _valid_from)))""",
        columns=definitions(tracked),
        marker=sql.Identifier(target.marker),
    )


def _moment(db: Database) -> object:
    # Later than every stored boundary, even if the server's clock was set back.
    return db.value(
        """SELECT greatest(clock_timestamp(), max(coalesce(_valid_to, _valid_from)) + '1 us')
           FROM {history}"""
    )


def _close_changed(db: Database, older: list[str], fresh: list[str], ignored: list[str]) -> None:
    """A fresh column has no past to differ from, unless a value from an earlier spell remains."""
    same = [
        *(_pair("{h} IS NOT DISTINCT FROM {t}", name) for name in older),
        *(_pair("({h} IS NULL OR {h} = {t})", name) for name in fresh),
    ]
    db.run(
        """UPDATE {history} h SET _valid_to = {now}
           WHERE h._valid_to IS NULL AND {in_scope} AND NOT EXISTS (
               SELECT FROM {table} t WHERE t.{key} = h.{key} AND {same}
                 AND coalesce(h._rescued, '{{}}') - {ignored}::text[]
                   = coalesce(t._rescued, '{{}}') - {ignored}::text[])""",
        same=sql.SQL(" AND ").join(same),
        ignored=ignored,
    )


def _pair(template: str, name: str) -> sql.Composed:
    return sql.SQL(template).format(h=sql.Identifier("h", name), t=sql.Identifier("t", name))
