"""The step after the extraction: compares checksums and counts, repairs, and judges the deletes."""

from dataclasses import dataclass, replace

from ixc_assets.config import ClientConfig
from ixc_assets.findings import Finding, FindingCode
from ixc_assets.keys import Span
from ixc_assets.sync.bisection import RangeCount
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.options import Options
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.sync.verify.checksums import ChecksumProof
from ixc_assets.sync.verify.delete_guard import DeleteGuard, DeleteObjection
from ixc_assets.sync.verify.judgement import (
    CountComparison,
    ValueComparison,
    Verification,
    judge_checksums,
    judge_counts,
)
from ixc_assets.sync.verify.key_reuse import check_key_reuse
from ixc_assets.sync.verify.row_counts import RowCounter
from ixc_assets.warehouse.staging.known_keys import KnownKeys


def verify(
    run: Extraction, client: ClientConfig, options: Options, staleness: Finding | None
) -> Verification:
    """Call it after the reading. A repair stages more rows."""
    differing = ChecksumProof(run).repair() if run.plan.compares_checksums else []
    reused_after = check_key_reuse(run, client, options)
    proved_at = run.state.last_done.values_proved_at
    found = _counts_and_deletes(run)
    return replace(
        found,
        reused_after=reused_after,
        findings=(
            *([staleness] if staleness else []),
            *found.findings,
            *judge_checksums(differing, run.stream.pk_column),
        ),
        values=_how_values_were_compared(run.plan),
        values_proved_before=proved_at and proved_at.astimezone(client.timezone),
    )


def _how_values_were_compared(plan: Plan) -> ValueComparison | None:
    if plan.compares_checksums:
        return "checksums"
    return "read" if plan.reading.is_full else None


def _counts_and_deletes(run: Extraction) -> Verification:
    plan, verifier = run.plan, _Verifier(run, RowCounter(run), DeleteGuard(run))
    if plan.reading.is_partial:
        return verifier.with_deletes_judged(Verification())
    if plan.reading.is_full:
        return verifier.after_a_full_load()
    return verifier.after_an_incremental_run()


@dataclass(frozen=True)
class _Verifier:
    run: Extraction
    counter: RowCounter
    guard: DeleteGuard

    def after_a_full_load(self) -> Verification:
        run, staging = self.run, self.run.staging
        # After a long load, the survey's count is too old to use.
        found = self._compare(range_count := self.counter.range_count())
        run.candidates.add_unstaged(KnownKeys.published(run.db, run.tables).as_sql)
        self.guard.allow_aged_out(run.stored)
        if not found.mismatch and (blocked := self.guard.block_unseen(0, range_count.source)):
            return self._blocked(blocked, found.comparison)
        extracted = staging.progress.extracted
        run.look_up_candidates()
        if found.mismatch and staging.progress.extracted > extracted:
            found = self._compare(self.counter.range_count())
        return self.with_deletes_judged(found)

    def after_an_incremental_run(self) -> Verification:
        range_count = self.counter.range_count(self.run.surveyed_count)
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
        run = self.run
        if run.plan.reconciles or run.candidates.rows_to_delete():
            rejected = run.state.open_dead_letters + run.staging.rejected_rows()
            unseen = range_count.held - rejected - range_count.source
            if unseen > 0 and (blocked := self.guard.block_unseen(unseen, range_count.source)):
                return self._blocked(blocked, self.counter.comparison(range_count))
        return self._compare(range_count)

    def _compare(self, range_count: RangeCount) -> Verification:
        run, plan = self.run, self.run.plan
        counts = (
            self.counter.repair(range_count)
            if plan.reconciles
            else self.counter.comparison(range_count)
        )
        is_full = plan.reading.is_full
        return judge_counts(
            counts, run.stream.pk_column, "full load" if is_full else "incremental run"
        )

    def _blocked(self, blocked: DeleteObjection, counts: CountComparison | None) -> Verification:
        run = self.run
        run.candidates.clear()
        if counts:
            kept = KnownKeys.merged(run.staging, run.tables)
            counts = replace(counts, held_rows=kept.count(Span(counts.span.after)))
        finding = Finding(FindingCode.DELETES_BLOCKED, blocked.message)
        return Verification(counts, (finding,), blocked.rows)
