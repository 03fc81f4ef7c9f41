"""Checks one stream. It surveys and plans as a real run does, then runs the probes and the estimate."""

import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.settings import SourceName
from ixc_assets.diagnostics.check.estimate import Estimate, Estimator
from ixc_assets.diagnostics.check.mariadb_speed import measure_speed
from ixc_assets.diagnostics.check.probes import Probes
from ixc_assets.diagnostics.check.results import CheckResult, failure, run_probe
from ixc_assets.diagnostics.check.sample import Sample, take_sample
from ixc_assets.diagnostics.check.sample_check import check_sample
from ixc_assets.diagnostics.check.source_comparison import compare_sources
from ixc_assets.diagnostics.stored_state import read_state_without_migrating
from ixc_assets.errors import (
    AccessError,
    HeavyQueryError,
    IgnoredFilterError,
    IxcAssetsError,
    OutsideHoursError,
)
from ixc_assets.keys import EVERY_KEY
from ixc_assets.rows import Rows
from ixc_assets.sources import open_source
from ixc_assets.sources.protocol import Source
from ixc_assets.sync.connection_limiter import ConnectionLimiter
from ixc_assets.sync.extract.filter_checks import open_rows_left_out, prove_new_where
from ixc_assets.sync.identity.decision import refuse_new_address
from ixc_assets.sync.load_locations import starting_over
from ixc_assets.sync.options import Options
from ixc_assets.sync.planning.erasure import refuse_unconfirmed
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.sync.planning.planner import make_plan
from ixc_assets.sync.planning.preconditions import check_preconditions
from ixc_assets.sync.planning.retyping import retyping_losses
from ixc_assets.sync.planning.survey import SourceState, survey_source
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl.versioning import HEAD, etl_version
from ixc_assets.warehouse.target.inspection import StoredState, stream_tables

Limiters = Mapping[SourceName, ConnectionLimiter]


class StreamCheck:
    def __init__(
        self, client: ClientConfig, stream: StreamConfig, limiters: Limiters, can_use_api: bool
    ) -> None:
        """With no `limiters`, the warehouse is not available and the stream is treated as new."""
        self.estimate: Estimate | None = None
        self.can_use_api = can_use_api
        """Whether a MariaDB stream can be compared with the API. False once the API refuses us."""
        self._client = client
        self._stream = stream
        self._limiter = limiters.get(stream.source)
        self._api_limiter = limiters.get("api")
        self._topic = "settings"
        self._time_in_ixc = timedelta()

    def results(self) -> Iterator[CheckResult]:
        try:
            with ExitStack() as stack:
                yield from self._steps(stack)
        except (AccessError, OutsideHoursError):
            raise
        except IxcAssetsError as error:
            result = failure(self._stream, self._topic, error)
            # Errors from planning contain the table's name, or a command with the client's name.
            yield replace(result, shareable=False) if self._topic == "settings" else result

    def _steps(self, stack: ExitStack) -> Iterator[CheckResult]:
        client, stream, state = self._client, self._stream, self._state()
        check_preconditions(client, stream, state, Options())
        if self._limiter and not state.table:
            with closing(connect(client)) as db:
                for warning in starting_over(db, client, stream):
                    yield CheckResult(stream, "first load", "note", warning, shareable=False)
        self._topic = "access"
        source = stack.enter_context(open_source(client, stream, self._timed_connection))
        source, surveyed = survey_source(source, client, stream, state, EVERY_KEY)
        yield self._access_result(surveyed)
        self._topic = "settings"
        plan = make_plan(client, stream, state, surveyed, Options())
        if state.table:
            with closing(connect(client)) as db:
                losses = retyping_losses(
                    db, stream, plan.columns, stream_tables(client, stream, state)
                )
                refuse_unconfirmed(client, stream, Options(), losses)
        for warning in plan.warnings:
            # A warning may contain a command with the client's name.
            yield CheckResult(stream, "settings", "note", warning, client.name not in warning)
        if source.where:
            self._topic = "where"
            yield from self._check_left_out_rows(source, surveyed, plan.position.clock.date())
        if surveyed.survey.total:
            check = self._check_listing if stream.source == "api" else self._check_table
            yield from check(source, surveyed, plan, is_loaded=bool(state.table))
        elif self._has_a_listing:
            yield self._compare_with_the_api(
                source, plan, Sample(Rows(surveyed.columns, []), [], 0)
            )

    def _check_left_out_rows(
        self, source: Source, surveyed: SourceState, today: date
    ) -> Iterator[CheckResult]:
        stream, notes = self._stream, prove_new_where(source)
        # If IXC cannot count the open rows, the probe of `recheck` reports it.
        with suppress(HeavyQueryError, IgnoredFilterError):
            unfiltered = source.within(())
            if rows := open_rows_left_out(stream, unfiltered, source, surveyed.columns, today):
                notes.append(f"`where` leaves out rows that are still open: {rows:,}.")
        if notes:
            yield CheckResult(stream, "left out", "note", " ".join(notes))

    def _check_listing(
        self, source: Source, surveyed: SourceState, plan: Plan, is_loaded: bool
    ) -> Iterator[CheckResult]:
        stream, self._topic = self._stream, "key"
        sample = take_sample(source, stream, surveyed.survey, self._time_taken)
        probes = Probes(self._client, stream, source, surveyed.survey, sample)
        yield CheckResult(stream, "key", *probes.key())
        self._topic = "grid_param"
        yield CheckResult(stream, "grid_param", *probes.grid_param())
        strategy = plan.strategy
        if surveyed.newest:
            cursor = run_probe(
                stream, "cursor filter", partial(probes.cursor, surveyed.newest.timestamp)
            )
            if cursor.status != "ok":
                strategy = "full"
            is_needed = stream.strategy == "delta" and "strategy" in stream.chosen
            if cursor.status == "failed" and not is_needed:
                detail = (
                    f"{cursor.detail} Until then, a sync that finds this problem reads all rows."
                )
                yield replace(cursor, status="note", detail=detail)
            else:
                yield cursor
            if cursor.status == "ok":
                yield run_probe(stream, "timezone", probes.timezone)
        recheck = plan.recheck if strategy != "full" else ()
        for topic, conditions in (("where", source.where), ("recheck", recheck)):
            if conditions:
                result = run_probe(stream, topic, partial(probes.conditions, conditions))
                # If the filter is only a default, a sync continues without it.
                is_optional = result.status == "failed" and topic not in stream.chosen
                yield replace(result, status="note") if is_optional else result
                if topic == "recheck" and result.status == "failed":
                    recheck = ()
        yield from check_sample(stream, plan.columns.columns(), sample.rows)
        self._topic = "estimate"
        estimator = Estimator(stream, source, surveyed, plan.position.clock, sample)
        self.estimate = estimator.estimate(strategy, recheck)
        yield estimator.result(self.estimate, source.info.max_concurrency, is_loaded)

    def _check_table(
        self, source: Source, surveyed: SourceState, plan: Plan, is_loaded: bool
    ) -> Iterator[CheckResult]:
        """The table's definition has shown that the key is unique, and SQL filters need no test."""
        client, stream, self._topic = self._client, self._stream, "sample"
        sample = take_sample(source, stream, surveyed.survey, self._time_taken)
        strategy = plan.strategy
        if surveyed.newest and not surveyed.newest.timestamp:
            strategy = "full"
            detail = f"No row has a `{stream.replication_key}`, so every run reads all rows."
            yield CheckResult(stream, "cursor", "note", detail)
        if surveyed.newest:
            probes = Probes(client, stream, source, surveyed.survey, sample)
            # The server's zone is known, so only timestamps in the future add anything.
            if (zone := run_probe(stream, "timezone", probes.timezone)).status == "failed":
                yield zone
        yield from check_sample(stream, plan.columns.columns(), sample.rows)
        if self._has_a_listing:
            yield self._compare_with_the_api(source, plan, sample)
        self._topic = "estimate"
        first_key = min((key for key in sample.keys if key is not None), default=0)
        speed = measure_speed(client, stream, source, plan, first_key, surveyed.survey.total)
        sample = replace(sample, rows_per_second=speed.rows_per_second)
        estimator = Estimator(stream, source, surveyed, plan.position.clock, sample)
        if plan.proves_values_daily and not speed.checksums:
            strategy = "full"
        self.estimate = estimator.estimate(strategy, plan.recheck, speed.checksums)
        yield estimator.result(self.estimate, 1, is_loaded)

    @property
    def _has_a_listing(self) -> bool:
        stream = self._stream
        return stream.source == "mariadb" and self.can_use_api and bool(stream.entry.columns)

    def _compare_with_the_api(self, source: Source, plan: Plan, sample: Sample) -> CheckResult:
        """A problem here is only a note, because a sync of this stream does not use the API."""
        listing = self._stream.model_copy(update={"source": "api", "table": None})
        connection = self._api_limiter.take if self._api_limiter else nullcontext
        try:
            with open_source(self._client, listing, connection) as api:
                found = compare_sources(
                    source, api.within(source.where), plan.columns.columns(), sample
                )
            return CheckResult(self._stream, "both sources", *found)
        except IxcAssetsError as error:
            self.can_use_api = not isinstance(error, AccessError | OutsideHoursError)
            result = failure(self._stream, "both sources", error)
            return replace(result, status="note", detail=f"They were not compared. {result.detail}")

    def _access_result(self, surveyed: SourceState) -> CheckResult:
        stream, rows = self._stream, surveyed.survey.total
        within = " within `where`" if stream.where else ""
        within += " that meet the catalog's rule" if stream.follows_table_rule else ""
        has, fix = "IXC lists", "check the API user's permissions"
        if stream.source == "mariadb":
            has, fix = "The table in MariaDB has", "check the database in `dsn`"
        if rows:
            detail = f"{has} {rows:,} rows{within}, with {len(surveyed.columns)} columns."
            return CheckResult(stream, "access", "ok", detail)
        fix = "check the values in `where`" if stream.where else fix
        detail = f"{has} no rows{within}, so nothing else was tested. If IXC has some, {fix}."
        return CheckResult(stream, "access", "note", detail)

    def _state(self) -> StoredState:
        if not self._limiter:
            return StoredState()
        with closing(connect(self._client)) as db:
            if etl_version(db, self._client) == HEAD:
                refuse_new_address(db, self._client, self._stream)
            return read_state_without_migrating(db, self._client, self._stream)

    def _time_taken(self) -> timedelta:
        taken, self._time_in_ixc = self._time_in_ixc, timedelta()
        return taken

    @contextmanager
    def _timed_connection(self) -> Iterator[None]:
        """Measures how long IXC takes to answer. Time spent waiting for other runs does not count."""
        with self._limiter.take() if self._limiter else nullcontext():
            started = time.perf_counter()
            yield
            self._time_in_ixc += timedelta(seconds=time.perf_counter() - started)
