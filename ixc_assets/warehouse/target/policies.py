"""Makes the tables beside a stream's table hide what its row-level security hides.

A reader sees a row of such a copy only if the table shows them that key now, and if the copy's own
values pass the table's policies. The first test follows a changed policy at once.
"""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from psycopg2 import sql

from ixc_assets.errors import WarehouseError, WarehouseUnavailableError
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database, StatementError, names
from ixc_assets.warehouse.db.privileges import revoke_from_others
from ixc_assets.warehouse.db.tables import StreamTables, Table, column_types, has_marker

POLICY_PREFIX = "ixc_assets_"

# It is there only if we turned row-level security on, and so may turn it off.
_SWITCHED_ON = f"{POLICY_PREFIX}switched_on"
_READ_POLICIES = """
    SELECT polpermissive AS is_permissive, pg_get_expr(polqual, polrelid) AS test,
           (SELECT string_agg(CASE role WHEN 0 THEN 'PUBLIC' ELSE role::regrole::text END, ', ')
            FROM unnest(polroles) role) AS roles,
           ARRAY(SELECT DISTINCT attname::text FROM pg_depend
                 JOIN pg_attribute ON (attrelid, attnum) = (refobjid, refobjsubid)
                 WHERE (classid, objid) = (p.tableoid, p.oid) AND refobjid = polrelid
                 ORDER BY 1) AS columns
    FROM pg_policy p WHERE polrelid = {table.oid} AND polcmd IN ('r', '*') AND polqual IS NOT NULL
"""
# `theirs` has an item for each of the user's own policies: whether it lets a reader in.
_READ_COPY = """
    SELECT relrowsecurity AS is_secured,
           ARRAY(SELECT polname::text FROM pg_policy
                 WHERE polrelid = c.oid AND starts_with(polname, {prefix})) AS ours,
           ARRAY(SELECT polpermissive AND polcmd IN ('r', '*') FROM pg_policy
                 WHERE polrelid = c.oid AND NOT starts_with(polname, {prefix})) AS theirs
    FROM pg_class c WHERE oid = {copy.oid}
"""
_LIMITS_THIS_ROLE = """
    SELECT row_security_active({table.oid}) AND (
        SELECT bool_and(polpermissive) AND bool_or(polcmd = '*' AND pg_get_expr(polqual, polrelid) = 'true')
        FROM pg_policy WHERE polrelid = {table.oid} AND EXISTS (
            SELECT FROM unnest(polroles) role
            WHERE CASE role WHEN 0 THEN true ELSE pg_has_role(role, 'USAGE') END)) IS NOT true
    FROM pg_class WHERE oid = {table.oid} AND pg_has_role(relowner, 'USAGE')
"""


@dataclass(frozen=True)
class _Policy:
    is_permissive: bool
    roles: str
    test: sql.Composable

    @property
    def name(self) -> str:
        """Changes with the definition, so that names alone tell whether a copy is up to date."""
        return POLICY_PREFIX + hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def is_secured(db: Database, table: Table) -> bool:
    return bool(db.value("SELECT relrowsecurity FROM pg_class WHERE oid = {t.oid}", t=table))


def refuse_hidden_rows(db: Database, table: Table) -> None:
    """A run would take the rows that it cannot see for missing ones, and close their history."""
    if db.value(_LIMITS_THIS_ROLE, table=table):
        raise WarehouseError(
            f"{table} has FORCE ROW LEVEL SECURITY, and its policies hide rows from the role that "
            "syncs.",
            f"That role must see every row. Run ALTER TABLE {table} NO FORCE ROW LEVEL SECURITY. "
            "The policies will still apply to your readers.",
        )


def close_staging(db: Database, staging: Table, table: Table) -> None:
    """Under policies, a later GRANT ON ALL TABLES must not open it either. Needs a transaction."""
    revoke_from_others(db, staging)
    if is_secured(db, table) and not is_secured(db, staging):
        _lock_at_once(db, staging)
        db.run("ALTER TABLE {staging} ENABLE ROW LEVEL SECURITY", staging=staging)


def copies_of(db: Database, tables: StreamTables) -> list[Table]:
    return [copy for copy in (tables.history, tables.reused) if has_marker(db, copy, tables.marker)]


def copy_policies(
    db: Database, copy: Table, table: Table, on_blocked: Callable[[str], None] | None
) -> None:
    """Needs a transaction. It waits for the copy's readers only if it has `on_blocked`."""
    found = db.row(_READ_COPY, copy=copy, prefix=POLICY_PREFIX)
    wanted = _wanted(db, table, copy, found) if is_secured(db, table) else {}
    if wanted.keys() == set(found.ours) and (found.is_secured or not wanted):
        return
    if on_blocked:
        ddl.lock(db, [copy], on_blocked)
    else:
        _lock_at_once(db, copy)
    _replace(db, copy, found, wanted)


def free_columns(db: Database, copy: Table, on_blocked: Callable[[str], None]) -> None:
    """No column under a policy can change type. `copy_policies` must follow in this transaction."""
    found = db.row(_READ_COPY, copy=copy, prefix=POLICY_PREFIX)
    if in_the_way := found and set(found.ours) - {_SWITCHED_ON}:
        ddl.lock(db, [copy], on_blocked)
        for name in in_the_way:
            _drop(db, copy, name)


def _wanted(db: Database, table: Table, copy: Table, found: Any) -> dict[str, _Policy]:
    key_is_shown = db.compose(
        "EXISTS (SELECT FROM {table} WHERE {table}.{table.key} = {copy}.{table.key})",
        table=table,
        copy=copy,
    )
    policies = [_Policy(False, "PUBLIC", key_is_shown)]
    columns = column_types(db, copy)
    is_ours_to_switch = _SWITCHED_ON in found.ours or not found.is_secured
    # Permissive policies add up, so ours would open what the user's own settings keep closed.
    may_admit = is_ours_to_switch and not any(found.theirs)
    for policy in db.rows(_READ_POLICIES, table=table):
        if may_admit or not policy.is_permissive:
            test = _on_copy(db, policy, table, copy, columns)
            policies.append(_Policy(policy.is_permissive, policy.roles, test))
    wanted = {policy.name: policy for policy in policies}
    if is_ours_to_switch:
        wanted[_SWITCHED_ON] = _Policy(False, "PUBLIC", sql.SQL("true"))
    return wanted


def _on_copy(
    db: Database, policy: Any, table: Table, copy: Table, columns: Mapping[str, str]
) -> sql.Composable:
    """The test may call the row by its table's name. One that needs the whole row cannot be taken."""
    takes_whole_row = re.search(rf'\b{re.escape(table.name)}"?\.\*', policy.test)
    if takes_whole_row or not columns.keys() >= set(policy.columns):
        return sql.SQL("false")
    return db.compose(
        "(SELECT {test} FROM (SELECT {columns}) {alias})",
        test=sql.SQL(policy.test),
        columns=names(policy.columns, copy.name),
        alias=sql.Identifier(table.name),
    )


def _replace(db: Database, copy: Table, found: Any, wanted: Mapping[str, _Policy]) -> None:
    for name in found.ours:
        _drop(db, copy, name)
    for name, policy in wanted.items():
        db.run("SAVEPOINT policy")
        try:
            _create(db, copy, name, policy, policy.test)
        except StatementError as error:
            if error.can_retry:
                raise
            db.run("ROLLBACK TO policy")
            _create(db, copy, name, policy, sql.SQL("false"))
        db.run("RELEASE policy")
    if wanted:
        db.run("ALTER TABLE {copy} ENABLE ROW LEVEL SECURITY", copy=copy)
    elif _SWITCHED_ON in found.ours and not found.theirs:
        db.run("ALTER TABLE {copy} DISABLE ROW LEVEL SECURITY", copy=copy)


def _create(db: Database, copy: Table, name: str, policy: _Policy, test: sql.Composable) -> None:
    db.run(
        "CREATE POLICY {name} ON {copy} AS {kind} FOR SELECT TO {roles} USING ({test})",
        name=sql.Identifier(name),
        copy=copy,
        kind=sql.SQL("PERMISSIVE" if policy.is_permissive else "RESTRICTIVE"),
        roles=sql.SQL(policy.roles),
        test=test,
    )


def _drop(db: Database, copy: Table, name: str) -> None:
    db.run("DROP POLICY {name} ON {copy}", name=sql.Identifier(name), copy=copy)


def _lock_at_once(db: Database, table: Table) -> None:
    if not ddl.try_lock(db, [table]):
        raise WarehouseUnavailableError(
            f"{table} must be altered, and another session is using it.",
            "Wait for that session to finish, then sync again.",
        )
