from collections.abc import Callable, Iterable
from datetime import datetime

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.keys import Span
from ixc_assets.rows import Rows
from ixc_assets.sync.extract.fetcher import Fetcher
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.sync.planning.survey import SourceState
from ixc_assets.warehouse.db.tables import StreamTables, column_types
from ixc_assets.warehouse.staging.delete_candidates import DeleteCandidates
from ixc_assets.warehouse.staging.known_keys import KnownKeys
from ixc_assets.warehouse.target.inspection import StoredState
from ixc_assets.warehouse.target.sql_conditions import Matcher
from ixc_assets.warehouse.target.stored_rows import StoredRows


class Extraction:
    """What the reading and the verifying of one run work with.

    A reading first names the stored rows that it expects to see, as delete candidates. Each row that
    is staged leaves the candidates, and only those that remain are asked for by key.
    """

    def __init__(
        self,
        stream: StreamConfig,
        plan: Plan,
        state: StoredState,
        surveyed: SourceState,
        tables: StreamTables,
        fetcher: Fetcher,
    ) -> None:
        self.stream = stream
        self.plan = plan
        self.state = state
        self.tables = tables
        self.fetcher = fetcher
        self.source = fetcher.source
        self.staging = staging = fetcher.staging
        self.db = staging.db
        is_full = plan.reading.is_full
        self.known_keys = (
            KnownKeys.staged(staging) if is_full else KnownKeys.merged(staging, tables)
        )
        table, rows = (staging.rows, staging.rows.as_sql) if is_full else (tables.main, tables.live)
        self.candidates = DeleteCandidates(staging, tables, self.known_keys)
        matcher = Matcher(staging.progress.names, column_types(self.db, table))
        self.stored = StoredRows(self.db, rows, table.key, matcher, stream.replication_key)
        self.greatest_before = self.known_keys.greatest()
        can_replace_a_count = (
            surveyed.span == plan.counted
            and not state.keyless_dead_letters
            and self.greatest_before <= (fetcher.top_key or 0)
        )
        self.surveyed_count = surveyed.survey.total if can_replace_a_count else None

    @property
    def existing_keys(self) -> Span:
        """Leaves out the rows that are created while the run goes on, unless IXC seemed empty."""
        top_key = self.fetcher.top_key
        return Span() if top_key is None else Span(through=max(top_key, self.known_keys.greatest()))

    def look_up_candidates(self, on_listed: Callable[[Rows], None] = lambda rows: None) -> None:
        for keys in self.candidates.batches(self.plan.source.keys_per_request, confirmed=False):
            self.staging.confirm_absent(self.fetcher.look_up(keys, on_listed))

    def look_up(self, keys: Iterable[int]) -> None:
        """Also asks for those that were absent earlier in the run."""
        self.candidates.reopen(keys)
        self.look_up_candidates()

    def updated(self, operator: str, moment: datetime) -> Conditions:
        """A condition on the update timestamp."""
        return (Condition(str(self.stream.replication_key), operator, (str(moment),)),)
