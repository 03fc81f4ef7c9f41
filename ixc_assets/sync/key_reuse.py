"""Notices that IXC has started its keys again, as after a TRUNCATE, under `keep_deleted`."""

from ixc_assets.sync.reading import Reader
from ixc_assets.warehouse import reused_keys
from ixc_assets.warehouse.tables import column_types

_KEYS_AT_EACH_END = 50


def sample_reused_keys(reader: Reader) -> tuple[int, int] | None:
    """How many sampled keys list other values, and of how many. None if edits can explain them.

    New keys start at the bottom after a TRUNCATE, and near the top after a restore.
    """
    staging, tables, top_key = reader.fetcher.staging, reader.tables, reader.fetcher.top_key
    if not reader.plan.top_key_fell or top_key is None:
        return None
    keys = reused_keys.edge_keys(staging.db, tables, top_key, _KEYS_AT_EACH_END)
    reader.absences.suspect_unstaged(reader.absences.listed(keys))
    reader.refresher.confirm()
    # A column that this run converts differs in every row.
    converted = reader.plan.columns.table.columns
    shared = (
        column_types(staging.db, staging.rows).items()
        & column_types(staging.db, tables.main).items()
    )
    columns = sorted(name for name, _ in shared if name not in converted)
    changed, compared = reused_keys.count_changed(staging, tables, keys, columns)
    return (changed, compared) if 3 * changed > compared else None
