"""The one rule of health, for `status`, the dashboard, alerts and retries."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import due_after
from ixc_assets.errors import ErrorCode
from ixc_assets.findings import MISMATCHES, WARNINGS, Finding, FindingCode
from ixc_assets.monitoring.waiting import is_waiting
from ixc_assets.shell_commands import command
from ixc_assets.warehouse.etl.activity import Activity, UnfinishedLoad

FAILED = "last run failed"
DIED = "last run died"
NEVER_SYNCED = "never synced"
DIFFERS = "differs from IXC"
DEAD_LETTERS = "dead letters"
OVERDUE = "overdue"
FULL_PENDING = "full run owed"
NO_DATABASE = "no database"
CONFIG_ERROR = "config error"
WAITING = "waiting for allowed hours"

_STATES = dict.fromkeys(MISMATCHES, DIFFERS) | {
    FindingCode.UNION_BEHIND: "union view behind",
    FindingCode.COLUMN_UNLISTED: "column no longer listed",
    FindingCode.VALUES_DO_NOT_FIT: "values do not fit",
    FindingCode.POLICY_NOT_ENFORCED: "policy not enforced",
    FindingCode.UNION_MEMBER_NOT_SYNCED: "no longer synced",
    FindingCode.METRIC_BEHIND: "metric behind",
}

_OF_A_DELAY = (NEVER_SYNCED, OVERDUE, FULL_PENDING)

EVERY_STREAM = "*"
_BETWEEN_TWO_STREAMS = timedelta(seconds=10)


@dataclass(frozen=True)
class StreamHealth:
    client: str
    stream: str
    last_status: str | None = None
    last_run_at: datetime | None = None
    last_success_at: datetime | None = None
    cursor: str | None = None
    table_rows: int | None = None
    source_rows: int | None = None
    matches_source: bool | None = None
    open_dead_letters: int = 0
    new_dead_letters: int | None = None
    rescued_values: int | None = None
    error: str | None = None
    error_code: str | None = None
    can_retry: bool | None = None
    strategy: str | None = None
    last_full_at: datetime | None = None
    full_asked_at: datetime | None = None
    full_owed: bool = False
    rechecked_at: datetime | None = None
    source: str | None = None
    proof: str | None = None
    """What the last successful run showed to agree with IXC: `values`, `counts` or nothing."""
    values_proved_at: datetime | None = None
    load: UnfinishedLoad | None = None
    paused: bool = False
    loading: bool = False
    waiting: bool = False
    """Whether `allowed_hours` explain why its work is not done."""
    problems: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """Those that make it unhealthy."""

    @property
    def state(self) -> str:
        if self.waiting and self.last_status != "running":
            return ", ".join([*self.problems, WAITING])
        words = ["paused"] if self.paused else self.problems or ["healthy"]
        return ", ".join([*words, "loading"] if self.loading else words)


def judge(
    client: ClientConfig, found: Mapping[str, Activity], unsynced: Collection[str], now: datetime
) -> list[StreamHealth]:
    """One for each of the client's streams, in their order, and then one for each of `unsynced`."""
    report = []
    for stream in client.streams:
        activity = found[stream.name]
        pending = _is_full_pending(client, stream, activity, found.values(), now)
        problems = [*_problems(client, stream, activity, now), *[FULL_PENDING] * pending]
        waiting = is_waiting(activity, found.values(), client.hours_of(stream), now)
        problems = [each for each in problems if not (waiting and each in _OF_A_DELAY)]
        health = _describe(client, stream, activity, problems if stream.enabled else [])
        report.append(replace(health, waiting=waiting and stream.enabled))
    if any(stream.enabled for stream in client.streams):
        report += [_left_in_a_union(client, name) for name in unsynced]
    return report


def unreadable(client: str, problem: str, error: object) -> StreamHealth:
    """Stands for all the streams of a client about which nothing can be known."""
    return StreamHealth(client, EVERY_STREAM, error=str(error), problems=[problem])


def is_read_in_full(stream: StreamConfig, activity: Activity) -> bool:
    """By its config, or because IXC lacks the column that its default strategy needs."""
    return "full" in (stream.strategy, activity.strategy)


def has_missed_a_tick(
    client: ClientConfig, stream: StreamConfig, cron: str | None, since: datetime, now: datetime
) -> bool:
    return bool(cron and now > due_after(cron, since, client.timezone, client.hours_of(stream)))


def shown(moment: datetime | None) -> str | None:
    return f"{moment:%Y-%m-%d %H:%M %z}".removesuffix("00") if moment else None


def shown_proof(proof: str | None) -> str:
    return {"values": "every value", "counts": "only the counts"}.get(proof or "", "nothing")


def _left_in_a_union(client: ClientConfig, stream: str) -> StreamHealth:
    finding = Finding(
        FindingCode.UNION_MEMBER_NOT_SYNCED,
        "This stream is no longer in the client's `endpoints`, but the union view still shows its "
        "old rows. To keep those rows, add the stream again with `enabled: false`. To remove "
        f"them, run `{command(client, 'forget', '--client', client.name, '--stream', stream)}`.",
    )
    return StreamHealth(
        client.name,
        stream,
        error=finding.message,
        error_code=finding.code,
        problems=[_STATES[finding.code]],
        findings=[finding],
    )


def _unhealthy_findings(activity: Activity) -> list[Finding]:
    return [finding for finding in activity.findings if finding.code not in WARNINGS]


def _problems(
    client: ClientConfig, stream: StreamConfig, activity: Activity, now: datetime
) -> Iterator[str]:
    ended, success = activity.ended, activity.success
    if ended and ended.has_failed and not activity.is_loading:
        yield DIED if ended.error_code == ErrorCode.DIED else FAILED
    elif not success:
        yield NEVER_SYNCED
    yield from dict.fromkeys(_STATES[finding.code] for finding in _unhealthy_findings(activity))
    if activity.open_dead_letters > stream.max_dead_letters:
        yield DEAD_LETTERS
    cron = stream.schedule or stream.full_schedule
    late = success and has_missed_a_tick(client, stream, cron, success.last_seen_at, now)
    if late and not activity.is_loading:
        yield OVERDUE


def _is_full_pending(
    client: ClientConfig,
    stream: StreamConfig,
    activity: Activity,
    all_: Collection[Activity],
    now: datetime,
) -> bool:
    if is_read_in_full(stream, activity) or not activity.success:
        return False
    if activity.full_asked_at:
        return not _is_full_under_way(activity, all_, now)
    since = activity.last_full_at or activity.first_run_at
    late = since and has_missed_a_tick(client, stream, stream.full_schedule, since, now)
    return bool(late) and not activity.is_loading


def _is_full_under_way(asked: Activity, all_: Collection[Activity], now: datetime) -> bool:
    """A full run asks for all its streams as it starts, and then takes them in turn."""
    if (
        asked.full_asked_at
        and now - asked.full_asked_at < _BETWEEN_TWO_STREAMS
        and not asked.latest_full
    ):
        return any(other.is_running for other in all_)
    if asked.is_running and asked.latest and asked.latest.mode == "full":
        return True
    attempts = [other.latest for other in all_ if other.latest]
    live_runs = {
        attempt.dagster_run_id
        for attempt in attempts
        if attempt.status == "running"
        or (
            attempt.figures["run_status"] == "running"
            and attempt.finished_at
            and now - attempt.finished_at < _BETWEEN_TWO_STREAMS
        )
    }
    # Streams that are always read in full do not show what kind of run they are in.
    full_runs = {
        other.latest.dagster_run_id
        for other in all_
        if other.latest
        and other.latest.mode == "full"
        and (other.strategy != "full" or other.full_asked_at)
    }
    tried_by = {asked.latest_full.dagster_run_id} if asked.latest_full else set()
    return bool(live_runs & full_runs - tried_by)


def _describe(
    client: ClientConfig, stream: StreamConfig, activity: Activity, problems: list[str]
) -> StreamHealth:
    latest, ended, success = activity.latest, activity.ended, activity.success
    figures = success.figures if success else {}
    # Until `etl` is migrated, it records only whether the counts agreed.
    proof = figures.get("proof", "counts" if figures.get("matches_source") else None)
    findings = _unhealthy_findings(activity) if stream.enabled else []
    causes: list[tuple[str | None, str | None]] = [(each.code, each.message) for each in findings]
    if ended and {FAILED, DIED} & set(problems):
        causes = [(ended.error_code, ended.error)]
    return StreamHealth(
        client=client.name,
        stream=stream.name,
        last_status=latest.figures["status"] if latest else None,
        last_run_at=latest.started_at if latest else None,
        last_success_at=success.finished_at if success else None,
        cursor=activity.cursor,
        table_rows=figures.get("table_rows"),
        source_rows=figures.get("source_rows"),
        matches_source=False if activity.check_findings else figures.get("matches_source"),
        open_dead_letters=activity.open_dead_letters,
        new_dead_letters=figures.get("new_dead_letters"),
        rescued_values=figures.get("rescued_values"),
        error=" ".join(message or "" for _, message in causes) or None,
        error_code=causes[0][0] if causes else None,
        can_retry=ended.can_retry if ended else None,
        strategy=activity.strategy or stream.strategy,
        last_full_at=activity.last_full_at,
        full_asked_at=activity.full_asked_at,
        full_owed=FULL_PENDING in problems,
        rechecked_at=activity.rechecked_at,
        source=latest.figures.get("source", "api") if latest else stream.source,
        proof=None if activity.check_findings else proof,
        values_proved_at=activity.values_proved_at,
        load=activity.load,
        paused=not stream.enabled,
        loading=activity.is_loading,
        problems=problems,
        findings=findings,
    )
