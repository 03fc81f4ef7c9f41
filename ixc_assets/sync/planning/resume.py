"""Decides whether a run can continue from the pages of an unfinished load. Pure."""

from collections.abc import Collection

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.sources import describe_source
from ixc_assets.sync.planning.column_plan import ColumnPlan
from ixc_assets.sync.planning.fingerprints import staging_fingerprint
from ixc_assets.warehouse.etl.load_progress import StagedLoad
from ixc_assets.warehouse.target.inspection import StoredState


def resumable_load(
    client: ClientConfig,
    stream: StreamConfig,
    state: StoredState,
    plan: ColumnPlan,
    listed: Collection[str],
    checksum_version: str | None,
) -> StagedLoad | None:
    staged = state.staged
    if not staged or staged.fingerprint != staging_fingerprint(client, stream):
        return None
    progress = staged.progress
    if not describe_source(client, stream.source).is_at(progress.source_address):
        return None
    if progress.checksum_version != checksum_version:
        return None
    columns = plan.columns(progress.names)
    wanted = {column.name: column.type for column in columns.stored.values()}
    present = {
        name: kind for name, kind in staged.columns.items() if name in progress.names.values()
    }
    # The staged pages lack a column that IXC has added since, or has listed again.
    added = set(filter(columns.keeps, listed)) - set(progress.listed or progress.names)
    return staged if present.items() <= wanted.items() and not (added and state.table) else None
