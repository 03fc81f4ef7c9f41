"""Keeps every copy of a stream's rows as hidden as its table, and reports one that is not."""

from collections.abc import Callable
from functools import partial

from ixc_assets.errors import WarehouseError
from ixc_assets.findings import Finding, FindingCode
from ixc_assets.sync.stage import Staged
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.load_progress import staging_tables
from ixc_assets.warehouse.target import policies
from ixc_assets.warehouse.union_views.members import memberships


def protect_copies_early(staged: Staged) -> None:
    """Waits for their readers before the publish, which must not hold a table while it waits."""
    session, db = staged.session, staged.session.db
    for copy in policies.copies_of(db, staged.tables) if staged.tables.exists else []:
        with db.transaction():
            main = staged.tables.main
            _try(db, partial(policies.copy_policies, db, copy, main, session.on_blocked))


def protect_copies(staged: Staged) -> list[Finding]:
    """In the transaction that publishes, so that a new copy is never seen without its policies."""
    session, db, main = staged.session, staged.session.db, staged.tables.main
    steps = {
        copy: partial(policies.copy_policies, db, copy, main, None)
        for copy in policies.copies_of(db, staged.tables)
    }
    for staging in staging_tables(db, session.client, session.stream.name):
        steps[staging] = partial(policies.protect_staging, db, staging, main)
    errors = {copy: error for copy, step in steps.items() if (error := _try(db, step))}
    if not (errors and policies.is_secured(db, main)):
        return []
    return [_exposed(copy, main, str(error), error.can_retry) for copy, error in errors.items()]


def exposed_views(staged: Staged, can_retry: bool) -> list[Finding]:
    """For a run that could not write the union view."""
    session, main = staged.session, staged.tables.main
    if not policies.is_secured(session.db, main):
        return []
    return [
        _exposed(each.view, main, "The view could not be written again.", can_retry)
        for each in memberships(session.db, session.client.name, session.stream.name)
        if each.is_shown and not each.hides_rows
    ]


def _try(db: Database, step: Callable[[], None]) -> WarehouseError | None:
    db.run("SAVEPOINT protecting")
    try:
        step()
    except WarehouseError as error:
        db.run("ROLLBACK TO protecting; RELEASE protecting")
        return error
    db.run("RELEASE protecting")
    return None


def _exposed(copy: Table, table: Table, cause: str, can_retry: bool) -> Finding:
    return Finding(
        FindingCode.POLICY_NOT_ENFORCED,
        f"{copy} may show rows that the row-level security of {table} hides. {cause} "
        f"Until a run succeeds in protecting {copy}, revoke your readers' rights on it.",
        can_retry,
    )
