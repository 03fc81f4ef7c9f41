"""The one rule of health. `status`, the view, the checks, the alerts and the metrics read its answer."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, fields
from datetime import datetime, timedelta
from typing import Any

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import due_after
from ixc_assets.errors import ErrorCode
from ixc_assets.findings import Finding, FindingCode, Severity, at_least, message_of
from ixc_assets.shell_commands import command
from ixc_assets.warehouse.etl.activity import Activity, Summary, UnfinishedLoad
from ixc_assets.warehouse.target.layout import METRIC

FAILED = "last run failed"
DIED = "last run died"
NEVER_SYNCED = "never synced"
DEAD_LETTERS = "dead letters"
OVERDUE = "overdue"
FULL_PENDING = "full run owed"
NO_DATABASE = "no database"
CONFIG_ERROR = "config error"

EVERY_STREAM = "*"
_MOST_TIME_TO_CONTINUE = timedelta(hours=4)


@dataclass(frozen=True, kw_only=True)
class Health(Summary):
    """Of a stream or a metric."""

    client: str
    stream: str
    error: str | None = None
    error_code: str | None = None
    full_owed: bool = False
    load: UnfinishedLoad | None = None
    paused: bool = False
    loading: bool = False
    waiting: bool = False
    """A stream waits for `allowed_hours`, and a metric for its streams."""
    problems: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """Those that make it unhealthy."""

    @property
    def state(self) -> str:
        if self.waiting and self.last_status != "running":
            awaited = "its streams" if self.source == METRIC else "allowed hours"
            return ", ".join([*self.problems, f"waiting for {awaited}"])
        words = ["paused"] if self.paused else self.problems or ["healthy"]
        return ", ".join([*words, "loading"] if self.loading else words)

    @property
    def has_failed(self) -> bool:
        return FAILED in self.problems or DIED in self.problems


def health_from(
    client: ClientConfig,
    name: str,
    activity: Activity,
    states: Collection[str] = (),
    more_findings: Collection[Finding] = (),
    **facts: Any,
) -> Health:
    """A table is unhealthy in any of `states`, and with any finding that is more than a warning."""
    findings = at_least(Severity.UNHEALTHY, [*more_findings, *activity.findings])
    if facts.get("paused"):
        states, findings = (), []
    # The order is that of the manual.
    first = [each for each in states if each in (FAILED, DIED, NEVER_SYNCED)]
    problems = [*dict.fromkeys([*first, *(each.code.state for each in findings), *states])]
    error, code = message_of(findings), findings[0].code.value if findings else None
    if activity.ended and {FAILED, DIED} & set(problems):
        error, code = activity.ended.error, activity.ended.error_code
    return Health(
        **{each.name: getattr(activity, each.name) for each in fields(Summary)} | facts,
        client=client.name,
        stream=name,
        error=error,
        error_code=code,
        full_owed=FULL_PENDING in problems,
        problems=problems,
        findings=findings,
    )


def judge_stream(
    client: ClientConfig,
    stream: StreamConfig,
    activity: Activity,
    is_any_loading: bool,
    now: datetime,
) -> Health:
    waiting = stream.enabled and _is_waiting(client, stream, activity, is_any_loading, now)
    return health_from(
        client,
        stream.name,
        activity,
        [
            state
            for state in _states(client, stream, activity, now)
            if not (waiting and state in (NEVER_SYNCED, OVERDUE, FULL_PENDING))
        ],
        strategy=activity.strategy or stream.strategy,
        source=activity.source or stream.source,
        load=activity.load,
        paused=not stream.enabled,
        loading=activity.is_loading,
        waiting=waiting,
    )


def left_in_a_union(client: ClientConfig, stream: str) -> Health:
    finding = Finding(
        FindingCode.UNION_MEMBER_NOT_SYNCED,
        "This stream is no longer in the client's `endpoints`, but the union view still shows its "
        "old rows. To keep those rows, add the stream again with `enabled: false`. To remove "
        f"them, run `{command(client, 'forget', '--client', client.name, '--stream', stream)}`.",
    )
    return health_from(client, stream, Activity(), more_findings=[finding])


def unreadable(client: str, problem: str, error: object) -> Health:
    """Stands for all the streams of a client about which nothing can be known."""
    return Health(client=client, stream=EVERY_STREAM, error=str(error), problems=[problem])


def is_read_in_full(stream: StreamConfig, activity: Activity) -> bool:
    """By its config, or because IXC lacks the column that its default strategy needs."""
    return "full" in (stream.strategy, activity.strategy)


def has_too_many_dead_letters(stream: StreamConfig, count: int) -> bool:
    return count > stream.max_dead_letters


def has_missed_a_tick(
    client: ClientConfig, stream: StreamConfig, cron: str | None, since: datetime, now: datetime
) -> bool:
    return bool(cron and now > due_after(cron, since, client.timezone, client.hours_of(stream)))


def _states(
    client: ClientConfig, stream: StreamConfig, activity: Activity, now: datetime
) -> Iterator[str]:
    ended, success = activity.ended, activity.success
    if ended and ended.has_failed and not activity.is_loading:
        yield DIED if ended.error_code == ErrorCode.DIED else FAILED
    elif not success:
        yield NEVER_SYNCED
    if has_too_many_dead_letters(stream, activity.open_dead_letters):
        yield DEAD_LETTERS
    cron = stream.schedule or stream.full_schedule
    late = success and has_missed_a_tick(client, stream, cron, success.last_seen_at, now)
    if late and not activity.is_loading:
        yield OVERDUE
    if (
        success
        and not is_read_in_full(stream, activity)
        and _lacks_full_run(client, stream, activity, now)
    ):
        yield FULL_PENDING


def _lacks_full_run(
    client: ClientConfig, stream: StreamConfig, activity: Activity, now: datetime
) -> bool:
    if activity.full_asked_at:
        is_running = activity.is_running and activity.latest and activity.latest.mode == "full"
        return not (is_running or any(run.is_full for run in activity.live_runs))
    since = activity.last_full_at or activity.first_run_at
    late = since and has_missed_a_tick(client, stream, stream.full_schedule, since, now)
    return bool(late) and not activity.is_loading


def _is_waiting(
    client: ClientConfig,
    stream: StreamConfig,
    activity: Activity,
    is_any_loading: bool,
    now: datetime,
) -> bool:
    """Whether `allowed_hours` explain why its work is not done."""
    hours = client.hours_of(stream)
    if not activity.postponed:
        return not activity.latest and not hours.is_open(now)
    # Less than one night, so that a run which is postponed again every night is still noticed.
    allowance = min(hours.length / 2, _MOST_TIME_TO_CONTINUE)
    # A run takes its streams in turn.
    return now < hours.after(activity.postponed.last_seen_at, allowance) or is_any_loading
