"""What follows the rows of every table, a stream's or a metric's: policies, union view, grants, comments."""

from collections.abc import Mapping, Sequence

from ixc_assets.errors import IxcAssetsError, WarehouseError
from ixc_assets.findings import Finding, FindingCode, with_code
from ixc_assets.sync.events import Warned
from ixc_assets.sync.publish.union_view import memberships_of, union_view, update_union
from ixc_assets.sync.session import TableSession
from ixc_assets.warehouse.db.comments import Describe, update_comments
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.readers.grants import share_with_readers
from ixc_assets.warehouse.target.layout import Layout
from ixc_assets.warehouse.target.policies import is_secured
from ixc_assets.warehouse.target.protection import copies_of, protect


def finish_table(
    session: TableSession, layout: Layout, *, union_was_emptied: bool = False
) -> list[Finding]:
    """Call it in the transaction that wrote the rows and the layout, so that none is seen unprotected."""
    db, table, view = session.db, session.table, union_view(session)
    still_open: dict[Table, IxcAssetsError] = {**protect(db, session.client, session.name, table)}
    findings = []
    # Late, since the view's readers wait from here to the commit.
    if behind := update_union(session, layout, union_was_emptied):
        message = f"The table is loaded, but its union view is behind. {behind}"
        findings.append(Finding(FindingCode.UNION_BEHIND, message, behind.can_retry))
        for each in memberships_of(session) if is_secured(db, table) else ():
            if each.is_shown and not each.hides_rows:
                still_open[each.view] = behind
    findings += (_not_enforced(each, error) for each, error in still_open.items())
    # That finding tells the user to revoke the readers' rights, so they must not come back.
    if not still_open:
        tables = [table, *copies_of(db, session.name, table)]
        if error := share_with_readers(db, tables, [view] if view else []):
            session.emit(Warned(str(error)))
    return findings


def write_comments(
    session: TableSession,
    of_tables: Mapping[Table, Describe],
    of_union: Describe,
    findings: Sequence[Finding],
) -> None:
    """Call it after the commit. It never fails a run."""
    view = None if with_code(FindingCode.UNION_BEHIND, findings) else union_view(session)
    try:
        update_comments(session.db, {**of_tables, **({view: of_union} if view else {})}, view)
    except WarehouseError as error:
        session.emit(Warned(f"The table's comments were not written. {error}"))


def _not_enforced(table: Table, error: IxcAssetsError) -> Finding:
    return Finding(
        FindingCode.POLICY_NOT_ENFORCED,
        f"{table} may show what row-level security hides in the table that it was made from. {error} "
        f"Until a run succeeds in protecting {table}, revoke your readers' rights on it.",
        error.can_retry,
    )
