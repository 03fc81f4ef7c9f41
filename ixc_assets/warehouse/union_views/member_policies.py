"""Makes a union view apply the row-level security of its members.

A view reads with its owner's privileges, and policies do not apply to the owner. So the view reads
a member's table directly only for a reader to whom no policy applies. Other readers get the rows
from a function, which runs with their own privileges. `security_invoker` would do the same, but
PostgreSQL 14 lacks it, and every reader would need a grant on every client's table.
"""

from psycopg2 import sql

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.locks import lock_id
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.target.policies import is_secured

_IS_LIMITED = "_ixc_is_limited"
_VISIBLE_ROWS = "_ixc_visible_rows"
_FUNCTIONS = {
    # We wrap the built-in function so that PostgreSQL records which views use it.
    _IS_LIMITED: """(member regclass) RETURNS boolean LANGUAGE sql STABLE PARALLEL SAFE
                    RETURN row_security_active(member)""",
    _VISIBLE_ROWS: """(kind anyelement) RETURNS SETOF anyelement LANGUAGE plpgsql STABLE AS $$
        BEGIN
            IF (SELECT has_schema_privilege(relnamespace, 'USAGE') AND has_table_privilege(oid, 'SELECT')
                FROM pg_catalog.pg_class WHERE reltype = pg_typeof(kind)) THEN
                RETURN QUERY EXECUTE format('TABLE %s', pg_typeof(kind));
            END IF;
        END $$""",
}
_USES = """EXISTS (
    SELECT FROM pg_rewrite pr JOIN pg_depend pd ON (pd.classid, pd.objid) = (pr.tableoid, pr.oid)
    WHERE pr.ev_class = {view} AND pd.refclassid = {catalog}::regclass AND pd.refobjid IN ({oids}))"""


def member_sources(
    db: Database, schema: str, table: Table
) -> list[tuple[sql.Composable, sql.Composable]]:
    """The FROM items through which a view reads a member, each with a test of which readers use it.

    The function is used only if the table has row-level security, because it prevents parallel
    scans. Until a run adds it, a reader limited by a new policy sees none of the member's rows.
    """
    is_limited = db.compose(
        "{function}({name}::regclass)",
        function=_function(db, schema, _IS_LIMITED),
        name=db.value("SELECT {table.oid}::text", table=table),
    )
    found: list[tuple[sql.Composable, sql.Composable]] = [
        (table.as_sql, db.compose("NOT {is_limited}", is_limited=is_limited))
    ]
    if is_secured(db, table):
        function = _function(db, schema, _VISIBLE_ROWS)
        found.append((db.compose("{f}(NULL::{table})", f=function, table=table), is_limited))
    return found


def hides_rows(db: Database, view: sql.Composable) -> sql.Composed:
    """A SQL test of whether the view applies row-level security. Views from earlier releases do not."""
    ours = db.compose("SELECT oid FROM pg_proc WHERE proname = {name}", name=_IS_LIMITED)
    return db.compose(_USES, view=view, catalog="pg_proc", oids=ours)


def reads_as_reader(db: Database, view: sql.Composable, row_type: sql.Composable) -> sql.Composed:
    """A SQL test of whether the view reads the member with this row type through the function."""
    return db.compose(_USES, view=view, catalog="pg_type", oids=row_type)


def _function(db: Database, schema: str, name: str) -> Table:
    function = Table(schema, name)
    exists = """SELECT true FROM pg_proc JOIN pg_namespace n ON n.oid = pronamespace
                WHERE (nspname, proname) = ({f.schema}, {f.name})"""
    if not db.value(exists, f=function):
        db.run("SELECT pg_advisory_xact_lock({lock})", lock=lock_id("schema", schema))
        if not db.value(exists, f=function):
            db.run(
                "CREATE FUNCTION {f} {body}; GRANT EXECUTE ON FUNCTION {f} TO PUBLIC",
                f=function,
                body=sql.SQL(_FUNCTIONS[name]),
            )
    return function
