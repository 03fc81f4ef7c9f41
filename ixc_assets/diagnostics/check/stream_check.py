"""One stream's trial: the survey and the plan of a real run, then the probes and the bill."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.diagnostics.check import contents
from ixc_assets.diagnostics.check.estimate import Bill, Biller
from ixc_assets.diagnostics.check.probes import Probes
from ixc_assets.diagnostics.check.results import Finding, attempt, failure
from ixc_assets.diagnostics.check.sample import take_sample
from ixc_assets.diagnostics.stored_state import peek_state
from ixc_assets.errors import AccessError, HeavyQueryError, IgnoredFilterError, IxcAssetsError
from ixc_assets.keys import EVERY_KEY
from ixc_assets.sources.api.listing import Listing
from ixc_assets.sources.api.outages import limiting_faults_to_the_endpoint
from ixc_assets.sync.connection_limiter import Turns
from ixc_assets.sync.extract.filter_checks import open_rows_left_out, prove_new_where
from ixc_assets.sync.load_locations import starting_over
from ixc_assets.sync.options import Options
from ixc_assets.sync.planning.erasure import refuse_unconfirmed
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.sync.planning.planner import make_plan
from ixc_assets.sync.planning.preconditions import refuse_early
from ixc_assets.sync.planning.retyping import retyping_losses
from ixc_assets.sync.planning.survey import Source, survey_source
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.target.inspection import StoredState, stream_tables


class Trial:
    def __init__(self, client: ClientConfig, stream: StreamConfig, turns: Turns | None) -> None:
        """With no `turns` the warehouse is out of reach, and the stream is taken to be new."""
        self.bill: Bill | None = None
        self._client = client
        self._stream = stream
        self._turns = turns
        self._topic = "settings"
        self._waited = timedelta()

    def findings(self) -> Iterator[Finding]:
        try:
            with ExitStack() as stack:
                yield from self._steps(stack)
        except AccessError:
            raise
        except IxcAssetsError as error:
            finding = failure(self._stream, self._topic, error)
            # The plan's refusals name the table, or print a command that names the client.
            yield replace(finding, shareable=False) if self._topic == "settings" else finding

    def _steps(self, stack: ExitStack) -> Iterator[Finding]:
        client, stream, state = self._client, self._stream, self._state()
        refuse_early(client, stream, state, Options())
        if self._turns and not state.table:
            with closing(connect(client)) as db:
                for warning in starting_over(db, client, stream):
                    yield Finding(stream, "first load", "note", warning, shareable=False)
        self._topic = "access"
        stack.enter_context(limiting_faults_to_the_endpoint(client, stream, self._timed_turn))
        listing = stack.enter_context(closing(Listing(client.api, stream, self._timed_turn)))
        listing, source = survey_source(listing, client, stream, state, EVERY_KEY)
        yield self._access(source)
        self._topic = "settings"
        plan = make_plan(client, stream, state, source, Options())
        if state.table:
            with closing(connect(client)) as db:
                losses = retyping_losses(
                    db, stream, plan.columns, stream_tables(client, stream, state)
                )
                refuse_unconfirmed(client, stream, Options(), losses)
        if plan.warnings:
            yield Finding(stream, "settings", "note", " ".join(plan.warnings))
        if listing.where:
            self._topic = "where"
            yield from self._left_out(listing, source, plan.mark.clock.date())
        if source.survey.total:
            yield from self._with_rows(listing, source, plan, is_loaded=bool(state.table))

    def _left_out(self, listing: Listing, source: Source, today: date) -> Iterator[Finding]:
        stream, notes = self._stream, prove_new_where(listing)
        # If IXC cannot count the open rows, the trial of `recheck` says so.
        with suppress(HeavyQueryError, IgnoredFilterError):
            whole = listing.within(())
            if rows := open_rows_left_out(stream, whole, listing, source.columns, today):
                notes.append(f"`where` leaves out rows that are still open: {rows:,}.")
        if notes:
            yield Finding(stream, "left out", "note", " ".join(notes))

    def _with_rows(
        self, listing: Listing, source: Source, plan: Plan, is_loaded: bool
    ) -> Iterator[Finding]:
        stream, self._topic = self._stream, "key"
        sample = take_sample(listing, stream, source.survey, self._time_taken)
        probes = Probes(self._client, stream, listing, source.survey, sample)
        yield Finding(stream, "key", *probes.key())
        self._topic = "grid_param"
        yield Finding(stream, "grid_param", *probes.grid_param())
        strategy = plan.strategy
        if source.newest:
            cursor = attempt(stream, "cursor filter", partial(probes.cursor, source.newest.stamp))
            if cursor.status != "ok":
                strategy = "full"
            is_needed = stream.strategy == "delta" and "strategy" in stream.chosen
            if cursor.status == "failed" and not is_needed:
                detail = f"{cursor.detail} Meanwhile a sync that meets this reads in full."
                yield replace(cursor, status="note", detail=detail)
            else:
                yield cursor
            if cursor.status == "ok":
                yield attempt(stream, "timezone", probes.timezone)
        recheck = plan.recheck if strategy != "full" else ()
        for topic, conditions in (("where", listing.where), ("recheck", recheck)):
            if conditions:
                finding = attempt(stream, topic, partial(probes.conditions, conditions))
                # A sync goes on without a default's filter.
                is_spared = finding.status == "failed" and topic not in stream.chosen
                yield replace(finding, status="note") if is_spared else finding
                if topic == "recheck" and finding.status == "failed":
                    recheck = ()
        yield from contents.findings(stream, plan.columns.columns(), sample.rows)
        self._topic = "bill"
        biller = Biller(stream, listing, source, plan.mark.clock, sample)
        self.bill = biller.bill(strategy, recheck)
        yield biller.finding(self.bill, self._client.api.max_concurrency, is_loaded)

    def _access(self, source: Source) -> Finding:
        stream, rows = self._stream, source.survey.total
        within = " within `where`" if stream.where else ""
        if rows:
            detail = f"{rows:,} rows{within}, of {len(source.columns)} columns."
            return Finding(stream, "access", "ok", detail)
        fix = "check its values" if stream.where else "widen the API user's view"
        detail = f"No rows{within}, so nothing else could be tried. If IXC has some, {fix}."
        return Finding(stream, "access", "note", detail)

    def _state(self) -> StoredState:
        if not self._turns:
            return StoredState()
        with closing(connect(self._client)) as db:
            return peek_state(db, self._client, self._stream)

    def _time_taken(self) -> timedelta:
        taken, self._waited = self._waited, timedelta()
        return taken

    @contextmanager
    def _timed_turn(self) -> Iterator[None]:
        """The wait for other runs is no part of IXC's speed."""
        with self._turns.take() if self._turns else nullcontext():
            started = time.perf_counter()
            yield
            self._waited += timedelta(seconds=time.perf_counter() - started)
