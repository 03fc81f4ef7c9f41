"""Which of a client's problems are worth an alert, and what to say of each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from ixc_assets.config import StreamConfig
from ixc_assets.config.cron import due_after
from ixc_assets.defs import names
from ixc_assets.defs.reports import Report
from ixc_assets.defs.runs import OurRun
from ixc_assets.errors import ErrorCode
from ixc_assets.findings import MISMATCHES
from ixc_assets.monitoring import health as rule
from ixc_assets.monitoring.health import EVERY_STREAM, StreamHealth
from ixc_assets.warehouse.etl.activity import Activity
from ixc_assets.warehouse.etl.run_log import DIED

STREAM_FAILED, MISMATCH, DEAD_LETTERS = "stream_failed", "mismatch", "dead_letters"
LATE = "late"

_TIME_TO_FAIL_THE_REST = timedelta(seconds=30)
_TIME_TO_CATCH_UP = timedelta(hours=1)
_CLIENT_WIDE = (ErrorCode.ACCESS_DENIED, ErrorCode.UNREACHABLE, ErrorCode.WAREHOUSE_UNAVAILABLE)
_OVERDUE = "Overdue. Check that Dagster's daemon is up, and that the schedule is on."


@dataclass(frozen=True)
class Known:
    """What only the watch knows."""

    unfinished: Sequence[OurRun] = ()
    stopped: Sequence[OurRun] = ()
    dead: Sequence[OurRun] = ()
    first_seen: Mapping[str, datetime] = field(default_factory=dict)


@dataclass(frozen=True)
class Trouble:
    client: str
    stream: str
    event: str
    text: str
    cause: str
    """The same for troubles that are one incident."""
    heals: bool = False
    run_id: str | None = None
    counts: Mapping[str, int] = field(default_factory=dict)
    leaves_no_trace: bool = False

    @property
    def cause_is_shared(self) -> bool:
        """A restart, a stopped daemon or a warehouse that is down strikes many clients at once."""
        return self.cause in (ErrorCode.DIED, LATE) or self.stream == EVERY_STREAM

    @property
    def label(self) -> str:
        return f"{self.client}/{self.stream}"


@dataclass(frozen=True)
class Sighting:
    """One client, at one moment."""

    client: str
    troubles: Sequence[Trouble]
    successes: Mapping[str, datetime | None] | None
    """When each active stream last synced, or None if it is unsettled. None if none is known."""
    is_failing: bool = False
    """Whether a run is still failing its streams, so that an alert would name only some."""


def sight(report: Report, known: Known) -> Sighting:
    client = report.client
    if report.error:
        down = Trouble(client.name, EVERY_STREAM, STREAM_FAILED, report.error, report.error, True)
        return Sighting(client.name, [down] if report.health[0].problems else [], None)
    troubles = [trouble for health in report.health for trouble in _of_findings(report, health)]
    successes, is_failing = {}, False
    for stream, health in zip(client.streams, report.health, strict=False):
        if not stream.enabled:
            continue
        activity = report.activity[stream.name]
        troubles += _troubles(report, stream, health, known)
        ended = activity.ended
        is_settled = ended and ended.status == "success" and not health.loading
        # Its deltas may go well while the full run that failed is still to be made good.
        owes_a_full = activity.full_asked_at and not rule.is_read_in_full(stream, activity)
        successes[stream.name] = health.last_success_at if is_settled and not owes_a_full else None
        if ended and ended.went_wrong and ended.dagster_run_id in {r.id for r in known.unfinished}:
            is_failing |= report.taken_at - ended.last_seen_at < _TIME_TO_FAIL_THE_REST
    return Sighting(client.name, troubles, successes, is_failing)


def _of_findings(report: Report, health: StreamHealth) -> Iterator[Trouble]:
    ended = report.activity.get(health.stream, Activity()).ended
    for finding in health.findings:
        event = MISMATCH if finding.code in MISMATCHES else finding.code.value
        yield Trouble(
            health.client,
            health.stream,
            event,
            finding.message,
            cause=f"{health.client}/{health.stream}",
            run_id=ended.dagster_run_id if ended else None,
        )


def _troubles(
    report: Report, stream: StreamConfig, health: StreamHealth, known: Known
) -> Iterator[Trouble]:
    client, activity = report.client, report.activity[stream.name]
    ended = activity.ended
    label = f"{client.name}/{stream.name}"
    base = Trouble(client.name, stream.name, STREAM_FAILED, "", "")
    base = replace(base, run_id=ended.dagster_run_id if ended else None)
    if failure := _failure(report, stream, health, known, base):
        yield failure
    if rule.DEAD_LETTERS in health.problems:
        counts = {"new": health.new_dead_letters or 0, "open": health.open_dead_letters}
        text = f"{counts['new']:,} new dead letters, {counts['open']:,} open. To see why, run: "
        text += names.dead_letters_command(client, stream.name)
        yield replace(base, event=DEAD_LETTERS, text=text, cause=label, counts=counts)


def _failure(
    report: Report, stream: StreamConfig, health: StreamHealth, known: Known, base: Trouble
) -> Trouble | None:
    client, activity, now = report.client, report.activity[stream.name], report.taken_at
    ended = activity.ended
    gave_way = {run.id for run in known.stopped if run.gave_way}
    has_failed = {rule.FAILED, rule.DIED} & set(health.problems)
    if has_failed and ended and ended.dagster_run_id not in gave_way:
        code, text = ended.error_code, (ended.error or "It failed.").removeprefix(f"{base.label}: ")
        cause = f"{client.name if code in _CLIENT_WIDE else base.label}: {code}"
        if code in (ErrorCode.DIED, ErrorCode.INTERRUPTED):
            text, cause = DIED, ErrorCode.DIED
        return replace(base, text=text, cause=cause, heals=ended.can_retry is not False)
    for run in known.dead:
        if run.syncs(client.name, stream.name) and _was_left_undone(activity, run):
            return replace(
                base,
                text=DIED,
                cause=ErrorCode.DIED,
                heals=True,
                run_id=run.id,
                leaves_no_trace=True,
            )
    cron = stream.schedule or stream.full_schedule
    first_seen = None if activity.success or health.loading else known.first_seen.get(base.label)
    never_began = cron and first_seen and now > due_after(cron, first_seen, client.timezone)
    if rule.OVERDUE in health.problems or never_began:
        return replace(base, text=_OVERDUE, cause=LATE, heals=True)
    asked = activity.full_asked_at
    if health.full_owed and not (asked and now - asked < _TIME_TO_CATCH_UP):
        command = names.command(
            client, "sync", "--full", "--client", client.name, "--stream", stream.name
        )
        return replace(base, text=f"A full run is owed. Run: {command}", cause=LATE, heals=True)
    return None


def _was_left_undone(activity: Activity, run: OurRun) -> bool:
    has_synced = activity.success and activity.success.last_seen_at > run.created_at
    return not (has_synced or activity.is_loading or run.gave_way)
