"""The step after the extraction: compares counts, repairs what differs and judges the deletes."""

from dataclasses import dataclass, replace

from ixc_assets.config import ClientConfig
from ixc_assets.findings import Finding, FindingCode
from ixc_assets.keys import Span
from ixc_assets.sync.bisection import Tally
from ixc_assets.sync.extract.reader import Reader
from ixc_assets.sync.options import Options
from ixc_assets.sync.planning.erasure import overwritten_rows, refuse_unconfirmed
from ixc_assets.sync.planning.plan import FullLoad, SomeRows
from ixc_assets.sync.verify.delete_guard import BlockedDelete, Removals
from ixc_assets.sync.verify.judgement import Comparison, Verification, judge_counts
from ixc_assets.sync.verify.key_reuse import find_key_reuse
from ixc_assets.sync.verify.row_counts import Reconciler
from ixc_assets.warehouse.etl.checkpoints import write_checkpoint
from ixc_assets.warehouse.staging.known_keys import Holdings


def verify(reader: Reader, client: ClientConfig, options: Options) -> Verification:
    """Call it once the reader has read. A repair stages more rows."""
    reuse = find_key_reuse(reader)
    if reuse and reuse.is_many:
        in_doubt = replace(reader.state.checkpoint, top_key_fell=True)
        write_checkpoint(reader.fetcher.staging.db, reader.stream.name, in_doubt)
        # Only a full load can replace them all, so a reload of some rows cannot confirm it.
        given = Options() if options.only_some_rows else options
        loss = overwritten_rows(reuse.changed, str(reader.tables.reused))
        refuse_unconfirmed(client, reader.stream, given, [loss])
    found = _counts_and_deletes(reader)
    return replace(found, reused_after=reuse.after) if reuse else found


def _counts_and_deletes(reader: Reader) -> Verification:
    stream, plan, fetcher, absences = reader.stream, reader.plan, reader.fetcher, reader.absences
    removals = Removals(stream, plan, reader.tables, fetcher, absences)
    verifier = _Verifier(
        reader, Reconciler(stream, fetcher, reader.holdings, absences, plan.counted), removals
    )
    if isinstance(plan.reading, SomeRows):
        return verifier.with_deletes_judged(Verification())
    if isinstance(plan.reading, FullLoad):
        return verifier.after_a_full_load()
    return verifier.after_an_incremental_run()


@dataclass(frozen=True)
class _Verifier:
    reader: Reader
    reconciler: Reconciler
    removals: Removals

    def after_a_full_load(self) -> Verification:
        reader, staging = self.reader, self.reader.fetcher.staging
        # A long load's survey is too old to stand for a count.
        found = self._compare(tally := self.reconciler.tally())
        reader.absences.suspect_unstaged(Holdings.published(staging.db, reader.tables).as_sql)
        self.removals.excuse_aged_out(reader.held)
        if not found.mismatch and (blocked := self.removals.block_unseen(0, tally.source)):
            return self._blocked(blocked, found.comparison)
        extracted = staging.progress.extracted
        reader.refresher.confirm()
        if found.mismatch and staging.progress.extracted > extracted:
            found = self._compare(self.reconciler.tally())
        return self.with_deletes_judged(found)

    def after_an_incremental_run(self) -> Verification:
        tally = self.reconciler.tally(self.reader.surveyed_count)
        found = self._settle(tally)
        if (
            tally.span.after >= 0
            and not found.mismatch
            and self.removals.may_be_part_of_more(tally)
        ):
            self.reconciler.count_everything()
            found = self._settle(self.reconciler.tally())
        return found if found.blocked_deletes else self.with_deletes_judged(found)

    def with_deletes_judged(self, found: Verification) -> Verification:
        blocked = self.removals.block_confirmed()
        return self._blocked(blocked, found.comparison) if blocked else found

    def _settle(self, tally: Tally) -> Verification:
        reader = self.reader
        if reader.plan.reconciles or reader.absences.rows_at_stake():
            letters = reader.state.open_letters + reader.fetcher.staging.rejected_rows()
            unseen = tally.held - letters - tally.source
            if unseen > 0 and (blocked := self.removals.block_unseen(unseen, tally.source)):
                return self._blocked(blocked, self.reconciler.comparison(tally))
        return self._compare(tally)

    def _compare(self, tally: Tally) -> Verification:
        reader, plan = self.reader, self.reader.plan
        counts = (
            self.reconciler.repair(tally, reader.refresher.confirm)
            if plan.reconciles
            else self.reconciler.comparison(tally)
        )
        is_full = isinstance(plan.reading, FullLoad)
        return judge_counts(
            counts, reader.stream.pk_column, "full load" if is_full else "incremental run"
        )

    def _blocked(self, blocked: BlockedDelete, counts: Comparison | None) -> Verification:
        reader = self.reader
        reader.absences.forget()
        if counts:
            kept = Holdings.merged(reader.fetcher.staging, reader.tables)
            counts = replace(counts, held_rows=kept.count(Span(counts.span.after)))
        finding = Finding(FindingCode.DELETES_BLOCKED, blocked.message)
        return Verification(counts, (finding,), blocked.rows)
