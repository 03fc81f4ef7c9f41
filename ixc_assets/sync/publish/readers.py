"""Gives the readers a stream's tables and union view, in the transaction that publishes."""

from collections.abc import Sequence

from ixc_assets.findings import Finding, FindingCode
from ixc_assets.sync.events import Warned
from ixc_assets.sync.publish.union_view import union_view
from ixc_assets.sync.stage import Staged
from ixc_assets.warehouse.readers.grants import share_with_readers
from ixc_assets.warehouse.target.policies import copies_of


def grant_to_readers(staged: Staged, findings: Sequence[Finding]) -> None:
    session, db, tables = staged.session, staged.session.db, staged.tables
    # That finding tells the user to revoke the readers' rights, so they must not come back.
    if any(each.code == FindingCode.POLICY_NOT_ENFORCED for each in findings):
        return
    views = [view] if (view := union_view(session)) else []
    if error := share_with_readers(db, [tables.main, *copies_of(db, tables)], views):
        session.emit(Warned(str(error)))
