"""`_ixc_members`, in each union schema: the tables in each view, and the columns that they show.

It changes in the same transaction as the views. If a DROP ... CASCADE removes a view, this table
remains, so the view can be created again.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.errors import ConfigError
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.locks import lock_id
from ixc_assets.warehouse.db.tables import IS_MARKER, Table, column_types
from ixc_assets.warehouse.etl.versioning import VERSION_TABLE
from ixc_assets.warehouse.ownership.installations import owner_of
from ixc_assets.warehouse.union_views.member_policies import hides_rows, reads_as_reader

MEMBERS = "_ixc_members"

_VIEW_OF_A_MEMBER = """(SELECT oid FROM pg_class WHERE relname = stream::name AND relnamespace =
                            (SELECT relnamespace FROM pg_class WHERE oid = _ixc_members.tableoid))"""


@dataclass(frozen=True)
class Membership:
    view: Table
    table: Table | None
    """None if it was dropped."""
    columns: Mapping[str, str]
    """The table's columns, by their name in the view."""
    is_shown: bool = True
    """False if the view is gone, or something else has its name."""
    hides_rows: bool = True
    """False if the view would show a reader the rows that a policy hides."""
    follows_policies: bool = True
    """False if the table's row-level security was turned on or off since the view was written."""


@dataclass(frozen=True)
class UnionMember:
    client: str
    table: Table
    columns: Mapping[str, str]
    types: Mapping[str, str]
    """Both are by name in the view."""


def is_union_view(oid: str) -> sql.Composed:
    """A SQL test of whether `oid` is one of our views, which all read `_ixc_members` in their schema."""
    return sql.SQL(
        """EXISTS (
               SELECT FROM pg_class u JOIN pg_rewrite ur ON ur.ev_class = u.oid
               JOIN pg_depend ud ON ud.classid = 'pg_rewrite'::regclass AND ud.objid = ur.oid
               JOIN pg_class um ON ud.refclassid = 'pg_class'::regclass AND um.oid = ud.refobjid
               WHERE u.oid = {} AND u.relkind = 'v' AND ud.refobjsubid = 0
                 AND um.relname = {} AND um.relnamespace = u.relnamespace)"""
    ).format(sql.SQL(oid), sql.Literal(MEMBERS))


def memberships(
    db: Database, client: str, stream: str | None = None, *, home: str | None = None
) -> list[Membership]:
    """This installation's memberships, in every union schema that the role can read.

    See `owner_of` for `home`.
    """
    schemas = db.values(
        """SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
           WHERE relname = {name} AND relkind = 'r' AND has_schema_privilege(n.oid, 'USAGE')
             AND has_table_privilege(c.oid, 'SELECT') ORDER BY 1""",
        name=MEMBERS,
    )
    return [
        Membership(
            Table(schema, row.stream),
            row.relname and Table(row.nspname, row.relname),
            row.columns,
            row.is_shown,
            row.hides_rows,
            row.follows_policies,
        )
        for schema in schemas
        for row in db.rows(
            """SELECT stream, nspname, relname, columns, {is_shown} AS is_shown,
                      {hides_rows} AS hides_rows,
                      {reads_as_reader} = (relrowsecurity IS true) AS follows_policies
               FROM {members}
               LEFT JOIN (pg_class c JOIN pg_namespace n ON n.oid = relnamespace) ON c.oid = member
               WHERE client = {name} AND stream = coalesce({stream}, stream) ORDER BY stream""",
            members=Table(schema, MEMBERS),
            is_shown=is_union_view(_VIEW_OF_A_MEMBER),
            hides_rows=hides_rows(db, sql.SQL(_VIEW_OF_A_MEMBER)),
            reads_as_reader=reads_as_reader(db, sql.SQL(_VIEW_OF_A_MEMBER), sql.SQL("c.reltype")),
            name=client,
            stream=stream,
        )
        if owner_of(db, client, row.stream, row.nspname, home) == db.etl_schema
    ]


def members_of(db: Database, view: Table) -> list[UnionMember]:
    """The view's members, with the columns that their tables have now. It does not lock the tables."""
    members = []
    for row in db.rows(
        f"""SELECT client, nspname, relname, columns FROM {{members}}
           JOIN pg_class c ON c.oid = member JOIN pg_namespace n ON n.oid = relnamespace
           WHERE stream = {{view.name}} AND EXISTS (
               SELECT FROM pg_constraint WHERE conrelid = c.oid AND {IS_MARKER})
           ORDER BY client""",
        members=Table(view.schema, MEMBERS),
        view=view,
    ):
        table = Table(row.nspname, row.relname)
        real = column_types(db, table)
        shown_as = {column: shown for shown, column in row.columns.items()}
        types = {shown_as[column]: kind for column, kind in real.items() if column in shown_as}
        members.append(UnionMember(row.client, table, {n: row.columns[n] for n in types}, types))
    return members


def add_member(db: Database, client: str, membership: Membership) -> None:
    view = membership.view
    if not _has_members(db, view.schema):
        _create(db, view.schema)
    _refuse_duplicate_client(db, client, membership)
    db.run(
        """INSERT INTO {members} VALUES ({view.name}, {name}, {table.oid}, {columns})
           ON CONFLICT (stream, client) DO UPDATE
           SET member = excluded.member, columns = excluded.columns""",
        members=Table(view.schema, MEMBERS),
        view=view,
        name=client,
        table=membership.table,
        columns=dict(membership.columns),
    )


def remove_member(db: Database, client: str, view: Table) -> None:
    db.run(
        "DELETE FROM {members} WHERE stream = {view.name} AND client = {name}",
        members=Table(view.schema, MEMBERS),
        view=view,
        name=client,
    )


def _refuse_duplicate_client(db: Database, client: str, membership: Membership) -> None:
    """Raises if another installation has a client of this name in the view: `_client` would mix them."""
    view = membership.view
    schema = db.value(
        """SELECT nspname FROM {members}
           JOIN pg_class c ON c.oid = member JOIN pg_namespace n ON n.oid = relnamespace
           WHERE stream = {view.name} AND client = {name} AND member <> {table.oid}""",
        members=Table(view.schema, MEMBERS),
        view=view,
        name=client,
        table=membership.table,
    )
    if schema and (owner := owner_of(db, client, view.name, schema)) not in (None, db.etl_schema):
        raise ConfigError(
            f"The union view {view} already has a client named `{client}`, from another "
            f"installation, whose `etl_schema` is `{owner}`.",
            "Give this client another `union_schema` or another name.",
        )


def _has_members(db: Database, schema: str) -> bool:
    query = "SELECT true FROM pg_tables WHERE schemaname = {schema} AND tablename = {name}"
    return bool(db.value(query, schema=schema, name=MEMBERS))


def _create(db: Database, schema: str) -> None:
    db.run("SELECT pg_advisory_xact_lock({lock})", lock=lock_id("schema", schema))
    if _has_members(db, schema):
        return
    refuse_used_schema(db, schema)
    # CREATE SCHEMA IF NOT EXISTS needs the right to create even when the schema exists.
    if not db.value("SELECT true FROM pg_namespace WHERE nspname = {name}", name=schema):
        db.run("CREATE SCHEMA {name}", name=sql.Identifier(schema))
    db.run(
        """CREATE TABLE {members} (
               stream text, client text, member regclass NOT NULL, columns jsonb NOT NULL,
               PRIMARY KEY (stream, client));
           COMMENT ON TABLE {members} IS 'The tables in each view here. Kept by ixc-assets.'""",
        members=Table(schema, MEMBERS),
    )


def refuse_used_schema(db: Database, schema: str) -> None:
    if db.value(
        f"""SELECT true FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
           WHERE nspname = {{schema}} AND (relname = {{version}} OR EXISTS (
               SELECT FROM pg_constraint WHERE conrelid = c.oid AND {IS_MARKER}))""",
        schema=schema,
        version=VERSION_TABLE,
    ):
        raise shared_schema_error(schema)


def shared_schema_error(schema: str) -> ConfigError:
    return ConfigError(
        f"The `union_schema`, `{schema}`, is also a client's `schema_name` or `etl_schema`.",
        "Set `union_schema` to a schema that is used only for the union views.",
    )
