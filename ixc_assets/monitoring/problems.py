"""Which of a client's problems deserve an alert, and what the alert says about each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from ixc_assets.config import StreamConfig
from ixc_assets.errors import ErrorCode
from ixc_assets.findings import MISMATCHES
from ixc_assets.monitoring import explanations
from ixc_assets.monitoring import health as states
from ixc_assets.monitoring.health import EVERY_STREAM, StreamHealth
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.runs import RunFacts
from ixc_assets.warehouse.etl.activity import Activity
from ixc_assets.warehouse.etl.run_log import DIED

STREAM_FAILED, MISMATCH, DEAD_LETTERS = "stream_failed", "mismatch", "dead_letters"
LATE = "late"
"""The cause of an overdue stream and of a pending full run."""

_TIME_BETWEEN_FAILING_STREAMS = timedelta(seconds=30)
_TIME_TO_START_A_FULL_RUN = timedelta(hours=1)
_CLIENT_WIDE = (ErrorCode.ACCESS_DENIED, ErrorCode.UNREACHABLE, ErrorCode.WAREHOUSE_UNAVAILABLE)


@dataclass(frozen=True)
class RunContext:
    """What Dagster and the watch know about runs, and the warehouse does not."""

    unfinished: Sequence[RunFacts] = ()
    stopped: Sequence[RunFacts] = ()
    dead: Sequence[RunFacts] = ()
    first_seen: Mapping[str, datetime] = field(default_factory=dict)


@dataclass(frozen=True)
class Problem:
    client: str
    stream: str
    event: str
    text: str
    cause: str
    """Problems with the same cause are one incident."""
    can_retry: bool = False
    run_id: str | None = None
    counts: Mapping[str, int] = field(default_factory=dict)
    needs_a_success: bool = False
    """A run that died early left no record, so only a later success shows that this is over."""

    @property
    def cause_is_shared(self) -> bool:
        """A restart, a stopped daemon or a warehouse that is down affects many clients at once."""
        return self.cause in (ErrorCode.DIED, LATE) or self.stream == EVERY_STREAM

    @property
    def label(self) -> str:
        return f"{self.client}/{self.stream}"


@dataclass(frozen=True)
class Observation:
    """One client, at one moment."""

    client: str
    problems: Sequence[Problem]
    successes: Mapping[str, datetime | None] | None
    """When each enabled stream last synced, or None if it has work pending. None if unknown."""
    is_failing: bool = False
    """Whether a run is still failing its streams, so that an alert would name only some."""


def observe(report: Report, runs: RunContext) -> Observation:
    client = report.client
    if error := report.error:
        can_retry = not report.is_config_error
        down = Problem(client.name, EVERY_STREAM, STREAM_FAILED, error, error, can_retry)
        return Observation(client.name, [down] if report.health[0].problems else [], None)
    problems = [problem for health in report.health for problem in _of_findings(report, health)]
    successes, is_failing = {}, False
    for stream, health in zip(client.streams, report.health, strict=False):
        if not stream.enabled:
            continue
        activity = report.activity[stream.name]
        problems += _of_stream(report, stream, health, runs)
        ended = activity.ended
        succeeded = ended and ended.status == "success" and not health.loading
        # Its deltas may succeed while a full run that failed is still pending.
        full_is_pending = activity.full_asked_at and not states.is_read_in_full(stream, activity)
        is_done = succeeded and not full_is_pending
        successes[stream.name] = health.last_success_at if is_done else None
        if ended and ended.went_wrong and ended.dagster_run_id in {r.id for r in runs.unfinished}:
            is_failing |= report.taken_at - ended.last_seen_at < _TIME_BETWEEN_FAILING_STREAMS
    return Observation(client.name, problems, successes, is_failing)


def _of_findings(report: Report, health: StreamHealth) -> Iterator[Problem]:
    ended = report.activity.get(health.stream, Activity()).ended
    for finding in health.findings:
        event = MISMATCH if finding.code in MISMATCHES else finding.code.value
        yield Problem(
            health.client,
            health.stream,
            event,
            finding.message,
            cause=f"{health.client}/{health.stream}",
            run_id=ended.dagster_run_id if ended else None,
        )


def _of_stream(
    report: Report, stream: StreamConfig, health: StreamHealth, runs: RunContext
) -> Iterator[Problem]:
    client, ended = report.client, report.activity[stream.name].ended
    run_id = ended.dagster_run_id if ended else None
    base = Problem(client.name, stream.name, STREAM_FAILED, text="", cause="", run_id=run_id)
    if failure := _failure(report, health, runs, base) or _delay(
        report, stream, health, runs, base
    ):
        yield failure
    if states.DEAD_LETTERS in health.problems:
        counts = {"new": health.new_dead_letters or 0, "open": health.open_dead_letters}
        text = explanations.dead_letters(client, stream.name, health.open_dead_letters)
        yield replace(base, event=DEAD_LETTERS, text=text, cause=base.label, counts=counts)


def _failure(
    report: Report, health: StreamHealth, runs: RunContext, base: Problem
) -> Problem | None:
    activity = report.activity[base.stream]
    ended = activity.ended
    preempted = {run.id for run in runs.stopped if run.was_preempted}
    has_failed = {states.FAILED, states.DIED} & set(health.problems)
    # A restart interrupts some runs and kills others, and is one incident.
    died = replace(base, text=DIED, cause=ErrorCode.DIED, can_retry=True)
    if has_failed and ended and ended.dagster_run_id not in preempted:
        if (code := ended.error_code) in (ErrorCode.DIED, ErrorCode.INTERRUPTED):
            return died
        cause = f"{base.client if code in _CLIENT_WIDE else base.label}: {code}"
        text = explanations.failure(health)
        return replace(base, text=text, cause=cause, can_retry=ended.can_retry is not False)
    for run in runs.dead:
        has_synced = activity.success and activity.success.last_seen_at > run.created_at
        is_excused = has_synced or activity.is_loading or run.was_preempted
        if run.syncs(base.client, base.stream) and not is_excused:
            return replace(died, run_id=run.id, needs_a_success=True)
    return None


def _delay(
    report: Report, stream: StreamConfig, health: StreamHealth, runs: RunContext, base: Problem
) -> Problem | None:
    client, activity, now = report.client, report.activity[stream.name], report.taken_at
    late = replace(base, cause=LATE, can_retry=True)
    cron = stream.schedule or stream.full_schedule
    has_begun = activity.success or health.loading or (health.waiting and activity.postponed)
    first_seen = None if has_begun else runs.first_seen.get(base.label)
    never_began = first_seen and states.has_missed_a_tick(client, stream, cron, first_seen, now)
    if states.OVERDUE in health.problems or never_began:
        return replace(late, text=explanations.OVERDUE)
    asked = activity.full_asked_at
    if health.full_owed and not (asked and now - asked < _TIME_TO_START_A_FULL_RUN):
        return replace(late, text=explanations.pending_full_run(client, stream.name))
    return None
