"""Which of a client's problems deserve an alert, and what the alert says about each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from ixc_assets.config import StreamConfig
from ixc_assets.config.metrics import metrics_of, needed_streams
from ixc_assets.errors import ErrorCode
from ixc_assets.findings import FindingCode
from ixc_assets.monitoring import explanations
from ixc_assets.monitoring import health as states
from ixc_assets.monitoring.health import EVERY_STREAM, Health
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.runs import RunFacts
from ixc_assets.shell_commands import for_any_shell
from ixc_assets.warehouse.etl.activity import Activity
from ixc_assets.warehouse.etl.liveness import DIED

STREAM_FAILED, DEAD_LETTERS = "stream_failed", "dead_letters"
LATE = "late"
"""The cause of an overdue stream and of a pending full run."""

_TIME_BETWEEN_FAILING_STREAMS = timedelta(seconds=30)
_TIME_TO_START_A_FULL_RUN = timedelta(hours=1)
_Texts = Mapping[tuple[str, str], str]
_CLIENT_WIDE = (ErrorCode.ACCESS_DENIED, ErrorCode.UNREACHABLE, ErrorCode.WAREHOUSE_UNAVAILABLE)


@dataclass(frozen=True)
class RunContext:
    """What Dagster and the watch know about runs, and the warehouse does not."""

    unfinished: Sequence[RunFacts] = ()
    stopped: Sequence[RunFacts] = ()
    dead: Sequence[RunFacts] = ()
    first_seen: Mapping[str, datetime] = field(default_factory=dict)

    def was_preempted(self, activity: Activity) -> bool:
        ended, preempted = activity.ended, (run.id for run in self.stopped if run.was_preempted)
        return bool(ended and ended.has_failed and ended.dagster_run_id in preempted)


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
        text = for_any_shell(error, None)  # Several clients may share it.
        down = Problem(client.name, EVERY_STREAM, STREAM_FAILED, text, error, can_retry)
        return Observation(client.name, [down] if report.health[0].problems else [], None)
    texts = explanations.explain(client, report.health)
    problems = [
        problem for health in report.health for problem in _of_findings(report, health, runs)
    ]
    successes, is_failing = {}, False
    for stream in (each for each in client.streams if each.enabled):
        health, activity = report.streams[stream.name], report.activity[stream.name]
        problems += _of_stream(report, stream, health, runs, texts)
        ended = activity.ended
        succeeded = ended and ended.status == "success" and not health.loading
        # Its deltas may succeed while a full run that failed is still pending.
        full_is_pending = activity.full_asked_at and not states.is_read_in_full(stream, activity)
        is_done = succeeded and not full_is_pending
        successes[stream.name] = health.last_success_at if is_done else None
        if ended and ended.went_wrong and ended.dagster_run_id in {r.id for r in runs.unfinished}:
            is_failing |= report.taken_at - ended.last_seen_at < _TIME_BETWEEN_FAILING_STREAMS
    problems = [replace(each, text=for_any_shell(each.text, client)) for each in problems]
    return Observation(client.name, problems, successes, is_failing)


def _of_findings(report: Report, health: Health, runs: RunContext) -> Iterator[Problem]:
    client, ended = report.client, report.activity.get(health.stream, Activity()).ended
    metric = next((each for each in metrics_of(client) if each.name == health.stream), None)
    involved = [health.stream, *(s.name for s in needed_streams(client, metric))] if metric else []
    # A preempted run waits in the queue again, so its metrics are not lost.
    if any(runs.was_preempted(report.activity[name]) for name in involved):
        return
    shared_cause = next(filter(None, (_shared_cause(report, name) for name in involved)), None)
    for finding in health.findings:
        # One stream often holds back several metrics.
        cause = f"{client.name}: {finding.message}" if metric else f"{client.name}/{health.stream}"
        if ended and ended.error_code == ErrorCode.MAIL_SERVER and finding.can_retry:
            cause = finding.message  # Clients often share one mail server.
        yield Problem(
            client.name,
            health.stream,
            finding.code.event,
            finding.message,
            cause=(finding.code is FindingCode.METRIC_BEHIND and shared_cause) or cause,
            run_id=ended.dagster_run_id if ended else None,
        )


def _shared_cause(report: Report, table: str) -> str | None:
    """One restart holds back the metrics of every client."""
    ended, stream = report.activity[table].ended, report.streams.get(table)
    if ended and ended.error_code in (ErrorCode.DIED, ErrorCode.INTERRUPTED):
        return ErrorCode.DIED
    return LATE if stream and stream.problems == [states.OVERDUE] else None


def _of_stream(
    report: Report, stream: StreamConfig, health: Health, runs: RunContext, texts: _Texts
) -> Iterator[Problem]:
    client, ended = report.client, report.activity[stream.name].ended
    run_id = ended.dagster_run_id if ended else None
    base = Problem(client.name, stream.name, STREAM_FAILED, text="", cause="", run_id=run_id)
    failure = _failure(report, health, runs, base, texts)
    if failure := failure or _delay(report, stream, health, runs, base, texts):
        yield failure
    if text := texts.get((stream.name, states.DEAD_LETTERS)):
        counts = {"new": health.new_dead_letters or 0, "open": health.open_dead_letters}
        yield replace(base, event=DEAD_LETTERS, text=text, cause=base.label, counts=counts)


def _failure(
    report: Report, health: Health, runs: RunContext, base: Problem, texts: _Texts
) -> Problem | None:
    activity = report.activity[base.stream]
    ended = activity.ended
    # A restart interrupts some runs and kills others, and is one incident.
    died = replace(base, text=DIED, cause=ErrorCode.DIED, can_retry=True)
    if health.has_failed and ended and not runs.was_preempted(activity):
        if (code := ended.error_code) in (ErrorCode.DIED, ErrorCode.INTERRUPTED):
            return died
        cause = f"{base.client if code in _CLIENT_WIDE else base.label}: {code}"
        text = texts[base.stream, states.FAILED]
        return replace(base, text=text, cause=cause, can_retry=bool(ended.can_retry))
    for run in runs.dead:
        has_synced = activity.success and activity.success.last_seen_at > run.created_at
        is_excused = has_synced or activity.is_loading or run.was_preempted
        if run.syncs(base.client, base.stream) and not is_excused:
            return replace(died, run_id=run.id, needs_a_success=True)
    return None


def _delay(
    report: Report,
    stream: StreamConfig,
    health: Health,
    runs: RunContext,
    base: Problem,
    texts: _Texts,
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
        return replace(late, text=texts[stream.name, states.FULL_PENDING])
    return None
