"""Writes a union view from its members. The caller has a transaction and the view's advisory lock."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from psycopg2 import errorcodes, sql

from ixc_assets.errors import WarehouseError
from ixc_assets.records.types import FALSE_TEXTS, TRUE_TEXTS
from ixc_assets.warehouse.db.connection import (
    GRANT_PRIVILEGE,
    Database,
    literals,
    names,
)
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.union_views.access import read_access, restore_access
from ixc_assets.warehouse.union_views.columns import (
    CLIENT,
    ViewColumn,
    columns_in_place,
    common_type,
    wanted_types,
    without_compatibility_columns,
)
from ixc_assets.warehouse.union_views.member_policies import member_sources
from ixc_assets.warehouse.union_views.members import MEMBERS, UnionMember, is_union_view, members_of

_FIT = "_ixc_fit"
_CREATE_FIT = """
    CREATE OR REPLACE FUNCTION {fit}(value text, kind anyelement) RETURNS anyelement
    LANGUAGE plpgsql STABLE AS $$
    DECLARE
        fitted ALIAS FOR $0;
    BEGIN
        IF pg_typeof(kind) = 'boolean'::regtype THEN
            value := regexp_replace(regexp_replace(value, '^s(im)?$', 't', 'i'), '^n.o$', 'f', 'i');
        ELSIF pg_typeof(kind) IN ('smallint'::regtype, 'integer'::regtype, 'bigint'::regtype) THEN
            value := regexp_replace(value, '[.]0*$', '');
        END IF;
        fitted := value;
        RETURN fitted;
    EXCEPTION WHEN data_exception THEN
        RETURN NULL;
    END $$
"""


def find_view(db: Database, view: Table) -> Any:
    """None if nothing has the name."""
    return db.row(
        """SELECT {is_ours} AS is_ours, coalesce(reloptions, '{{}}') AS options,
                  relhastriggers OR (SELECT count(*) FROM pg_rewrite WHERE ev_class = c.oid) > 1
                      AS has_additions
           FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
           WHERE nspname = {view.schema} AND relname = {view.name}""",
        is_ours=is_union_view("c.oid"),
        view=view,
    )


def empty_view(db: Database, view: Table) -> None:
    """Redefines the view so that it uses no table. Its readers wait until the transaction ends."""
    if (found := find_view(db, view)) and found.is_ours:
        columns = [ViewColumn(name, kind, name) for name, kind in column_types(db, view).items()]
        _define(db, view, columns, [], found.options)


def write_view(db: Database, view: Table) -> list[ViewColumn]:
    """Does nothing if the name belongs to a user's object. Returns the new compatibility columns."""
    found, members = find_view(db, view), members_of(db, view)
    if found and not found.is_ours:
        return []
    present = column_types(db, view) if found else {}
    columns = columns_in_place(present, wanted_types(member.types for member in members))
    if not found:
        if members:
            _define(db, view, columns, members, [])
        return []
    if members and all(column.name == column.shows for column in columns):
        _define(db, view, columns, members, found.options)
        return []
    access = read_access(db, view)
    drop = db.compose("DROP VIEW {view}", view=view)
    if not found.has_additions and db.succeeds(drop, errorcodes.DEPENDENT_OBJECTS_STILL_EXIST):
        if members:
            columns = without_compatibility_columns(columns)
            _define(db, view, columns, members, found.options)
            restore_access(db, view, access, {"", *(column.name for column in columns)})
        return []
    renamed = {old: new for old, new in zip(present, columns, strict=False) if old != new.name}
    _rename(db, view, renamed)
    _define(db, view, columns, members, found.options)
    restore_access(db, view, access, renamed.keys() & {column.name for column in columns})
    return [column for column in renamed.values() if column.name != column.shows]


def _rename(db: Database, view: Table, renamed: Mapping[str, ViewColumn]) -> None:
    # Rename to compatibility names first, which frees the original names for other columns.
    for old, new in sorted(renamed.items(), key=lambda pair: pair[1].name == pair[1].shows):
        db.run(
            "ALTER VIEW {view} RENAME {old} TO {new}",
            view=view,
            old=sql.Identifier(old),
            new=sql.Identifier(new.name),
        )


def _define(
    db: Database,
    view: Table,
    columns: Sequence[ViewColumn],
    members: Sequence[UnionMember],
    options: Sequence[str],
) -> None:
    fit = Table(view.schema, _FIT)
    if any(_may_not_fit(member, column) for member in members for column in columns):
        db.run(_CREATE_FIT, fit=fit)
    # This branch has no rows. It names the columns, and marks the view as ours.
    heading = db.compose(
        "SELECT {columns}, false AS _ixc_is_shown FROM {members} WHERE false",
        columns=sql.SQL(", ").join(
            sql.SQL("NULL::{} AS {}").format(sql.SQL(c.type), sql.Identifier(c.name))
            for c in columns
        ),
        members=Table(view.schema, MEMBERS),
    )
    booleans = {name for each in members for name, kind in each.types.items() if kind == "boolean"}
    branches = (
        db.compose(
            "SELECT {values}, {is_shown} FROM {source}",
            values=sql.SQL(", ").join(_value(db, member, c, fit, booleans) for c in columns),
            is_shown=is_shown,
            source=source,
        )
        for member in members
        for source, is_shown in member_sources(db, view.schema, member.table)
    )
    # With a WHERE of its own, a branch could not use its indexes in a join.
    db.run(
        "CREATE OR REPLACE VIEW {view} {options} AS SELECT {names} FROM ({query}) u WHERE _ixc_is_shown",
        names=names(column.name for column in columns),
        view=view,
        # CREATE OR REPLACE VIEW would otherwise clear the options.
        options=sql.SQL(f"WITH ({', '.join(options)})" if options else ""),
        query=sql.SQL(" UNION ALL ").join([heading, *branches]),
    )
    # PostgreSQL checks this only when the view is read, and then the read fails for every client.
    if unreadable := db.value(
        """SELECT format('its owner, %s, may not read %s', relowner::regrole, member::regclass)
           FROM pg_class, unnest(ARRAY[{tables}]::oid[]) member
           WHERE oid = {view.oid} AND NOT has_table_privilege(relowner, member, 'SELECT')""",
        tables=literals(member.table.oid for member in members),
        view=view,
    ):
        raise WarehouseError(
            f"The union view {view} cannot be written: {unreadable}.",
            GRANT_PRIVILEGE,
        )


def _value(
    db: Database, member: UnionMember, column: ViewColumn, fit: Table, booleans: Collection[str]
) -> sql.Composable:
    """`booleans` are the columns that at least one member stores as `boolean`."""
    value: object = member.client if column.shows == CLIENT else None
    if column.shows in member.columns:
        value = sql.Identifier(member.columns[column.shows])
    template = "{value}::{type}"
    if _may_not_fit(member, column):
        template = "{fit}({value}::text, NULL::{type})"
    elif column.shows in booleans and column.type == "text":
        template = """CASE WHEN lower(btrim({value}::text)) = ANY({yes}) THEN 'S'
                           WHEN lower(btrim({value}::text)) = ANY({no}) THEN 'N' ELSE {value}::text END"""
    return db.compose(
        template, value=value, type=sql.SQL(column.type), fit=fit, yes=TRUE_TEXTS, no=FALSE_TEXTS
    )


def _may_not_fit(member: UnionMember, column: ViewColumn) -> bool:
    kind = member.types.get(column.shows, column.type)
    return column.name != column.shows and common_type([kind, column.type]) != column.type
