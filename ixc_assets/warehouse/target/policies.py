"""Copies the row-level security of a stream's table to its `_history` and `_reused` tables.

Those two are called copies here. A reader sees a row of a copy only if they can see the same key in
the table now, and the row's own values pass the table's policies. The first test queries the table,
so a changed policy takes effect before the next run.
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
from ixc_assets.warehouse.db.tables import Table, column_types

POLICY_PREFIX = "ixc_assets_"

# This policy exists only if we enabled row-level security. Only then may we disable it.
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
# `user_policies` has one boolean for each policy that the user wrote: whether it grants reading.
_READ_COPY = """
    SELECT relrowsecurity AS is_secured,
           ARRAY(SELECT polname::text FROM pg_policy
                 WHERE polrelid = c.oid AND starts_with(polname, {prefix})) AS our_policies,
           ARRAY(SELECT polpermissive AND polcmd IN ('r', '*') FROM pg_policy
                 WHERE polrelid = c.oid AND NOT starts_with(polname, {prefix})) AS user_policies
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
        """A hash of the definition, so comparing names shows whether a copy's policies are up to date."""
        return POLICY_PREFIX + hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def is_secured(db: Database, table: Table) -> bool:
    return bool(db.value("SELECT relrowsecurity FROM pg_class WHERE oid = {t.oid}", t=table))


def refuse_hidden_rows(db: Database, table: Table) -> None:
    """Raises if a policy hides rows from the role that syncs. A run would treat them as deleted."""
    if db.value(_LIMITS_THIS_ROLE, table=table):
        raise WarehouseError(
            f"{table} has FORCE ROW LEVEL SECURITY, and its policies hide rows from the role that "
            "syncs.",
            f"That role must see every row. Run ALTER TABLE {table} NO FORCE ROW LEVEL SECURITY. "
            "The policies will still apply to your readers.",
        )


def protect_staging(db: Database, staging: Table, table: Table) -> None:
    """Keeps other roles from reading a staging table. Call it inside a transaction.

    If the table has row-level security, the staging table gets it too, with no policy. Then even a
    later GRANT ON ALL TABLES shows no rows.
    """
    revoke_from_others(db, staging)
    if is_secured(db, table):
        hide_all_rows(db, staging, None)


def hide_all_rows(db: Database, table: Table, on_blocked: Callable[[str], None] | None) -> None:
    """Enables row-level security, which shows a reader no row until the user adds a policy."""
    if not is_secured(db, table):
        _lock(db, table, on_blocked)
        db.run("ALTER TABLE {table} ENABLE ROW LEVEL SECURITY", table=table)


def copy_policies(
    db: Database, copy: Table, table: Table, on_blocked: Callable[[str], None] | None
) -> None:
    """Call it inside a transaction. Without `on_blocked`, it fails rather than wait for readers."""
    found = db.row(_READ_COPY, copy=copy, prefix=POLICY_PREFIX)
    wanted = _wanted_policies(db, table, copy, found) if is_secured(db, table) else {}
    if wanted.keys() == set(found.our_policies) and (found.is_secured or not wanted):
        return
    _lock(db, copy, on_blocked)
    _replace(db, copy, found, wanted)


def drop_our_policies(db: Database, copy: Table, on_blocked: Callable[[str], None]) -> None:
    """Drops our policies from the copy, because a column that a policy uses cannot change type.

    Call `copy_policies` later in the same transaction.
    """
    found = db.row(_READ_COPY, copy=copy, prefix=POLICY_PREFIX)
    if blocking := found and set(found.our_policies) - {_SWITCHED_ON}:
        ddl.lock(db, [copy], on_blocked)
        for name in blocking:
            _drop(db, copy, name)


def _wanted_policies(db: Database, table: Table, copy: Table, found: Any) -> dict[str, _Policy]:
    key_is_shown = db.compose(
        "EXISTS (SELECT FROM {table} WHERE {table}.{table.key} = {copy}.{table.key})",
        table=table,
        copy=copy,
    )
    policies = [_Policy(False, "PUBLIC", key_is_shown)]
    columns = column_types(db, copy)
    we_control_security = _SWITCHED_ON in found.our_policies or not found.is_secured
    # PostgreSQL joins permissive policies with OR, so ours could show rows that the user's own
    # settings hide.
    may_add_permissive = we_control_security and not any(found.user_policies)
    for policy in db.rows(_READ_POLICIES, table=table):
        if may_add_permissive or not policy.is_permissive:
            test = _test_for_copy(db, policy, table, copy, columns)
            policies.append(_Policy(policy.is_permissive, policy.roles, test))
    wanted = {policy.name: policy for policy in policies}
    if we_control_security:
        wanted[_SWITCHED_ON] = _Policy(False, "PUBLIC", sql.SQL("true"))
    return wanted


def _test_for_copy(
    db: Database, policy: Any, table: Table, copy: Table, columns: Mapping[str, str]
) -> sql.Composable:
    """The policy's condition, rewritten for the copy. It is false if the copy cannot evaluate it.

    The condition may refer to the table by name, so the copy's row gets that name as an alias.
    """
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
    for name in found.our_policies:
        _drop(db, copy, name)
    for name, policy in wanted.items():
        try:
            with db.transaction():
                _create(db, copy, name, policy, policy.test)
        except StatementError as error:
            if error.can_retry:
                raise
            _create(db, copy, name, policy, sql.SQL("false"))
    if wanted:
        db.run("ALTER TABLE {copy} ENABLE ROW LEVEL SECURITY", copy=copy)
    elif _SWITCHED_ON in found.our_policies and not found.user_policies:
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


def _lock(db: Database, table: Table, on_blocked: Callable[[str], None] | None) -> None:
    if on_blocked:
        ddl.lock(db, [table], on_blocked)
    elif not ddl.try_lock(db, [table]):
        raise WarehouseUnavailableError(
            f"{table} must be altered, and another session is using it.",
            "Wait for that session to finish, then sync again.",
        )
