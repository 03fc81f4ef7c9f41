"""Notices, under `keep_deleted`, that IXC uses its keys again, as after a TRUNCATE or a restore.

The new rows then have IXC's greatest keys. So every key above the greatest unchanged row is in doubt.
"""

from ixc_assets.config import ClientConfig
from ixc_assets.keys import BEFORE_FIRST, LAST
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.options import Options
from ixc_assets.sync.planning.erasure import overwritten_rows, refuse_unconfirmed
from ixc_assets.warehouse.etl.checkpoints import write_checkpoint
from ixc_assets.warehouse.target import reused_keys

FEW_ROWS = 10


def check_key_reuse(run: Extraction, client: ClientConfig, options: Options) -> int:
    """Returns the key above which the rows that change are kept beside the table.

    If too many rows changed for ordinary edits, the user must confirm.
    """
    fetcher, plan, state = run.fetcher, run.plan, run.state
    if not plan.top_key_fell or fetcher.top_key is None:
        return LAST
    is_new = not state.checkpoint.top_key_fell
    if is_new and run.stream.where and fetcher.outside_the_filter([state.top_key]):
        return LAST
    keys = reused_keys.last_keys(run.db, run.tables, fetcher.top_key, plan.source.keys_per_request)
    run.candidates.add_unstaged(keys)
    run.look_up_candidates()
    columns = plan.columns
    found = reused_keys.changes_at_top_keys(
        run.staging,
        run.tables,
        [name for name in columns.settled if name not in map(columns.names.get, columns.unlisted)],
        is_open=run.stored.matcher.all_of(plan.open_rows),
    )
    if not found.changed:
        return LAST
    # Rows under `recheck` are expected to change, but not every row of the table.
    unexpected = found.changed if found.last_unchanged is None else found.changed_and_closed
    if unexpected > FEW_ROWS:
        write_checkpoint(run.db, run.stream.name, top_key_fell=True)
        # Only a full load can replace them all, so a reload of some rows cannot confirm it.
        given = Options() if options.only_some_rows else options
        loss = overwritten_rows(found.changed, str(run.tables.reused))
        refuse_unconfirmed(client, run.stream, given, [loss])
    return BEFORE_FIRST if found.last_unchanged is None else int(found.last_unchanged)
