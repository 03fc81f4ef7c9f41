"""What users have built on our tables, or put in our schemas."""

from collections.abc import Collection

from ixc_assets.records.columns import DELETED_AT, RESCUED, SYNCED_AT, VALID_FROM, VALID_TO
from ixc_assets.warehouse.db.connection import Database, literals
from ixc_assets.warehouse.db.tables import IS_MARKER, Table, column_types
from ixc_assets.warehouse.target.layout import parse_layout
from ixc_assets.warehouse.target.policies import POLICY_PREFIX
from ixc_assets.warehouse.union_views.members import is_union_view

_OUR_COLUMNS = {RESCUED, SYNCED_AT, DELETED_AT, VALID_FROM, VALID_TO}

# A view depends on a table through a rewrite rule. Report the view's name, not the rule's.
_DEPENDENTS = """
    WITH ours AS (SELECT oid, reltype FROM pg_class WHERE oid IN ({oids}))
    SELECT DISTINCT object.type || ' ' || object.identity
    FROM pg_depend d
    LEFT JOIN pg_rewrite r ON classid = 'pg_rewrite'::regclass AND r.oid = objid AND rulename = '_RETURN',
    LATERAL pg_identify_object(CASE WHEN r.oid IS NULL THEN classid ELSE 'pg_class'::regclass END,
                               coalesce(ev_class, objid), objsubid) object
    WHERE deptype = 'n'
      AND (refclassid = 'pg_class'::regclass AND refobjid IN (SELECT oid FROM ours)
           OR refclassid = 'pg_type'::regclass AND refobjid IN (SELECT reltype FROM ours))
      AND NOT EXISTS (
          SELECT FROM pg_depend part
          WHERE (part.classid, part.objid) = (d.classid, d.objid) AND part.deptype IN ('a', 'i')
            AND part.refclassid = 'pg_class'::regclass AND part.refobjid IN (SELECT oid FROM ours))
      AND NOT {is_union_view}
    ORDER BY 1
"""
_VIEWS_AND_TRIGGERS = """
    WITH RECURSIVE built (oid) AS (
        SELECT oid FROM pg_class WHERE oid IN ({oids})
        UNION SELECT ev_class FROM built
        JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = built.oid
        JOIN pg_rewrite r ON classid = 'pg_rewrite'::regclass AND r.oid = objid)
    SELECT type || ' ' || identity FROM built, pg_identify_object('pg_class'::regclass, built.oid, 0)
    WHERE built.oid NOT IN (SELECT oid FROM pg_class WHERE oid IN ({oids})) AND NOT {is_union_view}
    UNION SELECT type || ' ' || identity
    FROM pg_trigger t, pg_identify_object('pg_trigger'::regclass, t.oid, 0)
    WHERE tgrelid IN ({oids}) AND NOT tgisinternal
"""


def possible_copies(
    db: Database, tables: Collection[Table], unions: Collection[Table]
) -> list[str]:
    """The user's objects that may show or copy these tables' rows, also through other views."""
    if not tables:
        return []
    oids = literals(table.oid for table in [*tables, *unions])
    found = db.values(_VIEWS_AND_TRIGGERS, oids=oids, is_union_view=is_union_view("built.oid"))
    return sorted({*found, *dependents(db, tables)})


def dependents(db: Database, tables: Collection[Table]) -> list[str]:
    """The objects that DROP ... CASCADE would drop with these tables, except our union views."""
    if not tables:
        return []
    oids = literals(table.oid for table in tables)
    return db.values(_DEPENDENTS, oids=oids, is_union_view=is_union_view("r.ev_class"))


def additions(db: Database, table: Table) -> list[str]:
    """The columns, triggers and policies that the user added. They are dropped with the table."""
    layout = parse_layout(
        db.value(
            f"""SELECT obj_description(oid, 'pg_constraint') FROM pg_constraint
               WHERE conrelid = {{table.oid}} AND {IS_MARKER}""",
            table=table,
        )
    )
    our_columns = {*layout.names.values(), *_OUR_COLUMNS} if layout else None
    columns = [
        f"column {name}"
        for name in column_types(db, table)
        if our_columns and name not in our_columns
    ]
    return columns + db.values(
        """SELECT 'trigger ' || tgname FROM pg_trigger WHERE tgrelid = {t.oid} AND NOT tgisinternal
           UNION ALL SELECT 'policy ' || polname FROM pg_policy WHERE polrelid = {t.oid}
             AND NOT starts_with(polname, {prefix})""",
        t=table,
        prefix=POLICY_PREFIX,
    )


def contains_only(db: Database, schema: str, tables: Collection[Table]) -> bool:
    """Whether the schema contains only these tables, and this role could have created it."""
    return bool(
        db.value(
            """SELECT nspname <> 'public' AND pg_has_role(nspowner, 'USAGE')
                  AND has_database_privilege(current_database(), 'CREATE') AND NOT EXISTS (
                      SELECT FROM pg_depend
                      WHERE refclassid = 'pg_namespace'::regclass AND refobjid = n.oid AND deptype = 'n'
                        AND NOT (classid = 'pg_class'::regclass AND objid IN (
                            SELECT oid FROM pg_class WHERE relname = ANY({names}::name[]))))
               FROM pg_namespace n WHERE nspname = {schema}""",
            schema=schema,
            names=[table.name for table in tables if table.schema == schema],
        )
    )
