"""The step after the extraction: compares checksums and counts, repairs, and judges the deletes."""

from dataclasses import dataclass, replace

from ixc_assets.config import ClientConfig
from ixc_assets.findings import Finding, FindingCode
from ixc_assets.keys import Span
from ixc_assets.sync.bisection import RangeCount
from ixc_assets.sync.extract.reader import Reader
from ixc_assets.sync.options import Options
from ixc_assets.sync.planning.erasure import overwritten_rows, refuse_unconfirmed
from ixc_assets.sync.planning.plan import FullLoad, Plan, SomeRows
from ixc_assets.sync.verify.checksums import read_rows_that_differ
from ixc_assets.sync.verify.delete_guard import DeleteGuard, DeleteObjection
from ixc_assets.sync.verify.judgement import Comparison, ValueComparison, Verification, judge_counts
from ixc_assets.sync.verify.key_reuse import find_key_reuse
from ixc_assets.sync.verify.row_counts import RowCounter
from ixc_assets.warehouse.etl.checkpoints import write_checkpoint
from ixc_assets.warehouse.staging.known_keys import KnownKeys


def verify(reader: Reader, client: ClientConfig, options: Options) -> Verification:
    """Call it once the reader has read. A repair stages more rows."""
    if reader.plan.compares_checksums:
        read_rows_that_differ(reader)
    reuse = find_key_reuse(reader)
    if reuse and reuse.is_many:
        in_doubt = replace(reader.state.checkpoint, top_key_fell=True)
        write_checkpoint(reader.fetcher.staging.db, reader.stream.name, in_doubt)
        # Only a full load can replace them all, so a reload of some rows cannot confirm it.
        given = Options() if options.only_some_rows else options
        loss = overwritten_rows(reuse.changed, str(reader.tables.reused))
        refuse_unconfirmed(client, reader.stream, given, [loss])
    proved_at = reader.state.last_done.values_proved_at
    found = replace(
        _counts_and_deletes(reader),
        values=_how_values_were_compared(reader.plan),
        values_proved_before=proved_at and proved_at.astimezone(client.timezone),
    )
    return replace(found, reused_after=reuse.after) if reuse else found


def _how_values_were_compared(plan: Plan) -> ValueComparison | None:
    if plan.compares_checksums:
        return "checksums"
    return "read" if isinstance(plan.reading, FullLoad) else None


def _counts_and_deletes(reader: Reader) -> Verification:
    stream, plan, fetcher, candidates = (
        reader.stream,
        reader.plan,
        reader.fetcher,
        reader.candidates,
    )
    guard = DeleteGuard(stream, plan, reader.tables, fetcher, candidates)
    verifier = _Verifier(
        reader, RowCounter(stream, fetcher, reader.known_keys, candidates, plan.counted), guard
    )
    if isinstance(plan.reading, SomeRows):
        return verifier.with_deletes_judged(Verification())
    if isinstance(plan.reading, FullLoad):
        return verifier.after_a_full_load()
    return verifier.after_an_incremental_run()


@dataclass(frozen=True)
class _Verifier:
    reader: Reader
    counter: RowCounter
    guard: DeleteGuard

    def after_a_full_load(self) -> Verification:
        reader, staging = self.reader, self.reader.fetcher.staging
        # After a long load, the survey's count is too old to use.
        found = self._compare(range_count := self.counter.range_count())
        reader.candidates.add_unstaged(KnownKeys.published(staging.db, reader.tables).as_sql)
        self.guard.allow_aged_out(reader.stored)
        if not found.mismatch and (blocked := self.guard.block_unseen(0, range_count.source)):
            return self._blocked(blocked, found.comparison)
        extracted = staging.progress.extracted
        reader.extraction.look_up_candidates()
        if found.mismatch and staging.progress.extracted > extracted:
            found = self._compare(self.counter.range_count())
        return self.with_deletes_judged(found)

    def after_an_incremental_run(self) -> Verification:
        range_count = self.counter.range_count(self.reader.surveyed_count)
        found = self._guard_and_compare(range_count)
        if (
            range_count.span.after >= 0
            and not found.mismatch
            and self.guard.may_be_part_of_more(range_count)
        ):
            self.counter.count_everything()
            found = self._guard_and_compare(self.counter.range_count())
        return found if found.blocked_deletes else self.with_deletes_judged(found)

    def with_deletes_judged(self, found: Verification) -> Verification:
        blocked = self.guard.block_confirmed()
        return self._blocked(blocked, found.comparison) if blocked else found

    def _guard_and_compare(self, range_count: RangeCount) -> Verification:
        reader = self.reader
        if reader.plan.reconciles or reader.candidates.rows_to_delete():
            rejected = reader.state.open_dead_letters + reader.fetcher.staging.rejected_rows()
            unseen = range_count.held - rejected - range_count.source
            if unseen > 0 and (blocked := self.guard.block_unseen(unseen, range_count.source)):
                return self._blocked(blocked, self.counter.comparison(range_count))
        return self._compare(range_count)

    def _compare(self, range_count: RangeCount) -> Verification:
        reader, plan = self.reader, self.reader.plan
        counts = (
            self.counter.repair(range_count, reader.extraction.look_up_candidates)
            if plan.reconciles
            else self.counter.comparison(range_count)
        )
        is_full = isinstance(plan.reading, FullLoad)
        return judge_counts(
            counts, reader.stream.pk_column, "full load" if is_full else "incremental run"
        )

    def _blocked(self, blocked: DeleteObjection, counts: Comparison | None) -> Verification:
        reader = self.reader
        reader.candidates.clear()
        if counts:
            kept = KnownKeys.merged(reader.fetcher.staging, reader.tables)
            counts = replace(counts, held_rows=kept.count(Span(counts.span.after)))
        finding = Finding(FindingCode.DELETES_BLOCKED, blocked.message)
        return Verification(counts, (finding,), blocked.rows)
