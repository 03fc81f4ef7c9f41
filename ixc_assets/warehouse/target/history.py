"""`<name>_history`: one row for each version of a row, written in the publishing transaction."""

from collections.abc import Collection, Sequence

from psycopg2 import sql

from ixc_assets.config import StreamConfig
from ixc_assets.records.columns import Column
from ixc_assets.warehouse.db.connection import Database, names
from ixc_assets.warehouse.db.tables import StreamTables, count_rows, definitions


def tracked_columns(stream: StreamConfig, columns: Sequence[Column]) -> list[Column]:
    wanted = stream.history_columns
    return [
        column
        for column in columns
        if wanted is None
        or column.ixc_name == stream.pk_column
        or column.ixc_name.lower() in wanted
    ]


def create_history(db: Database, tables: StreamTables, tracked: Sequence[Column]) -> None:
    db.run(
        """CREATE TABLE {history} (
               {columns}, _rescued jsonb, _valid_from timestamptz, _valid_to timestamptz,
               PRIMARY KEY ({history.key}, _valid_from),
               CONSTRAINT {marker} CHECK (_valid_to > _valid_from));
           CREATE UNIQUE INDEX ON {history} ({history.key}) WHERE _valid_to IS NULL;
           CREATE INDEX ON {history} ((coalesce(_valid_to, _valid_from)))""",
        history=tables.history,
        columns=definitions(tracked),
        marker=sql.Identifier(tables.marker),
    )


def record_history(
    db: Database,
    tables: StreamTables,
    older: Sequence[str],
    added: Sequence[str],
    untracked: Collection[str],
    touched: sql.Composable | None,
) -> None:
    """Updates the history so that its open versions equal the table, which has just been written.

    The `older` columns were already tracked, and the `added` ones are tracked from now on.
    `touched` is a query of the only keys that can differ. If it is None, every row is compared.
    """
    scope = "{alias}.{key} IN ({keys})" if touched and not added else "true"
    parts = {
        "history": tables.history,
        "live": tables.live,
        "key": tables.main.key,
        "rescued": db.compose("nullif(t._rescued - {c}::text[], '{{}}')", c=list(untracked)),
        # Later than every stored boundary, even if the server's clock was set back.
        "now": db.value(
            """SELECT greatest(clock_timestamp(), max(coalesce(_valid_to, _valid_from)) + '1 us')
               FROM {history}""",
            history=tables.history,
        ),
    }
    # A newly tracked column is null in the open version, and that is not a change. It counts as one
    # only if a different value remains from an earlier period of tracking.
    same = [
        *(_compare_column("{h} IS NOT DISTINCT FROM {t}", name) for name in older),
        *(_compare_column("({h} IS NULL OR {h} = {t})", name) for name in added),
    ]
    db.run(
        """UPDATE {history} h SET _valid_to = {now}
           WHERE h._valid_to IS NULL AND {in_scope} AND NOT EXISTS (
               SELECT FROM {live} t WHERE t.{key} = h.{key} AND {same}
                 AND coalesce(h._rescued, '{{}}') - {ignored}::text[]
                   = coalesce(t._rescued, '{{}}') - {ignored}::text[])""",
        in_scope=db.compose(scope, alias=sql.SQL("h"), keys=touched, **parts),
        same=sql.SQL(" AND ").join(same),
        ignored=[*added, *untracked],
        **parts,
    )
    if added:
        db.run(
            """UPDATE {history} h SET ({added}, _rescued) = ROW({values}, {rescued}) FROM {live} t
               WHERE h._valid_to IS NULL AND t.{key} = h.{key}
                 AND ROW({old}, h._rescued) IS DISTINCT FROM ROW({values}, {rescued})""",
            added=names(added),
            values=names(added, "t"),
            old=names(added, "h"),
            **parts,
        )
    db.run(
        """INSERT INTO {history} ({tracked}, _rescued, _valid_from)
           SELECT {values}, {rescued}, {now} FROM {live} t WHERE {in_scope} AND NOT EXISTS (
               SELECT FROM {history} h WHERE h.{key} = t.{key} AND h._valid_to IS NULL)""",
        in_scope=db.compose(scope, alias=sql.SQL("t"), keys=touched, **parts),
        tracked=names([*older, *added]),
        values=names([*older, *added], "t"),
        **parts,
    )


def open_versions(db: Database, tables: StreamTables) -> int:
    return count_rows(db, db.compose("(SELECT FROM {h} WHERE _valid_to IS NULL)", h=tables.history))


def _compare_column(template: str, name: str) -> sql.Composed:
    return sql.SQL(template).format(h=sql.Identifier("h", name), t=sql.Identifier("t", name))
