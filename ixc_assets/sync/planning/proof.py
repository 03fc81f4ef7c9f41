"""Decides whether a run proves every value, and whether checksums can do that. Pure."""

from dataclasses import dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.loading import HASH_KEY_VARIABLE
from ixc_assets.records.selection import ColumnSelection, needed_columns, with_checksums
from ixc_assets.sources.protocol import SourceInfo
from ixc_assets.sync.planning.column_plan import ColumnPlan
from ixc_assets.warehouse.etl.checkpoints import Checkpoint


@dataclass(frozen=True)
class ProofPlan:
    selection: ColumnSelection
    is_daily: bool
    """Whether every value is proved each day. Then `recheck` has nothing to add."""
    is_due: bool
    has_stored_checksums: bool
    """Whether those in `etl` can be compared with IXC's."""

    @property
    def reason_to_read_all(self) -> str | None:
        if not self.is_due or self.has_stored_checksums:
            return None
        if self.selection.salt is None:
            return "without a hash key, only a full read can prove every value"
        return "there are no checksums yet for these columns and settings"

    @property
    def warnings(self) -> tuple[str, ...]:
        if not self.is_daily or self.selection.salt is not None:
            return ()
        return (
            "This stream's schema may hide private values, so its checksums need a secret key. Until "
            f"{HASH_KEY_VARIABLE} is set, the day's first run reads every row. You can create a key "
            "with `openssl rand -hex 32`.",
        )

    def selection_for(self, *, is_full: bool) -> ColumnSelection:
        """Only a full load can start a new set of checksums."""
        is_kept = is_full or self.has_stored_checksums
        return self.selection if is_kept else ColumnSelection(self.selection.columns)


def plan_proof(
    client: ClientConfig,
    stream: StreamConfig,
    source: SourceInfo,
    columns: ColumnPlan,
    checkpoint: Checkpoint,
    *,
    is_done_today: bool,
) -> ProofPlan:
    keeps = columns.columns().keeps
    if not (source.has_checksums and stream.reconcile):
        needed = needed_columns(stream, columns.listed, keeps)
        return ProofPlan(ColumnSelection(needed), False, False, False)
    selection = with_checksums(stream, columns.listed, keeps, client.hash_key)
    version = selection.checksum_version
    is_stored = version is not None and version == checkpoint.checksum_version
    return ProofPlan(selection, True, not is_done_today, is_stored)
