"""Notices, under `keep_deleted`, that IXC uses its keys again, as after a TRUNCATE or a restore.

The new rows then have IXC's greatest keys. So every key above the greatest unchanged row is in doubt.
"""

from dataclasses import dataclass

from ixc_assets.keys import BEFORE_FIRST
from ixc_assets.sync.extract.reader import Reader
from ixc_assets.warehouse.target import reused_keys

FEW_ROWS = 10


@dataclass(frozen=True)
class KeyReuse:
    after: int
    """The rows that change above this key are kept beside the table."""
    changed: int
    is_many: bool
    """Whether too many rows changed for ordinary edits, so that the user must confirm."""


def find_key_reuse(reader: Reader) -> KeyReuse | None:
    fetcher, plan, state = reader.fetcher, reader.plan, reader.state
    if not plan.top_key_fell or fetcher.top_key is None:
        return None
    is_new = not state.checkpoint.top_key_fell
    if is_new and reader.stream.where and fetcher.outside_the_filter([state.top_key]):
        return None
    keys = reused_keys.last_keys(
        fetcher.staging.db, reader.tables, fetcher.top_key, plan.source.keys_per_request
    )
    reader.candidates.add_unstaged(keys)
    reader.extraction.look_up_candidates()
    columns = plan.columns
    found = reused_keys.changes_at_top_keys(
        fetcher.staging,
        reader.tables,
        [name for name in columns.settled if name not in map(columns.names.get, columns.unlisted)],
        is_open=reader.stored.matcher.all_of(plan.open_rows),
    )
    if not found.changed:
        return None
    # Rows under `recheck` are expected to change, but not every row of the table.
    unexpected = found.changed if found.last_unchanged is None else found.changed_and_closed
    after = BEFORE_FIRST if found.last_unchanged is None else found.last_unchanged
    return KeyReuse(after, found.changed, unexpected > FEW_ROWS)
