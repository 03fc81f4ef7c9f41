from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.rows import Rows
from ixc_assets.sync.extract.fetcher import Fetcher
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.warehouse.staging.delete_candidates import DeleteCandidates
from ixc_assets.warehouse.target.stored_rows import StoredRows


@dataclass(frozen=True)
class Extraction:
    """What every kind of reading works with.

    A reading first names the stored rows that it expects to see, as delete candidates. Each row that
    is staged leaves the candidates, and only those that remain are asked for by key.
    """

    stream: StreamConfig
    plan: Plan
    fetcher: Fetcher
    candidates: DeleteCandidates
    stored: StoredRows

    def look_up_candidates(self, on_listed: Callable[[Rows], None] = lambda rows: None) -> None:
        for keys in self.candidates.batches(self.plan.source.keys_per_request, confirmed=False):
            self.fetcher.staging.confirm_absent(self.fetcher.look_up(keys, on_listed))

    def updated(self, operator: str, moment: datetime) -> Conditions:
        """A condition on the update timestamp."""
        return (Condition(str(self.stream.replication_key), operator, (str(moment),)),)
