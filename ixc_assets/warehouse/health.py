"""The one rule of health, for `status`, the dashboard, alerts and retries. Reads only."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import due_after
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse import runs
from ixc_assets.warehouse.activity import Activity, read_activity
from ixc_assets.warehouse.database import Database, connect
from ixc_assets.warehouse.tables import Table

FAILED = "last run failed"
DIED = "last run died"
NEVER_SYNCED = "never synced"
DIFFERS = "differs from IXC"
DEAD_LETTERS = "dead letters"
OVERDUE = "overdue"
FULL_OWED = "full run owed"
NO_DATABASE = "no database"
CONFIG_ERROR = "config error"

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
    can_retry: bool | None = None
    strategy: str | None = None
    last_full_at: datetime | None = None
    full_asked_at: datetime | None = None
    full_owed: bool = False
    rechecked_at: datetime | None = None
    paused: bool = False
    loading: bool = False
    problems: list[str] = field(default_factory=list)

    @property
    def state(self) -> str:
        words = ["paused"] if self.paused else self.problems or ["healthy"]
        return ", ".join([*words, "loading"] if self.loading else words)


def read_health(client: ClientConfig) -> list[StreamHealth]:
    with closing(connect(client)) as db:
        refuse_if_unwritable(db, client)
        return judge(client, read_activity(db, client), datetime.now(UTC))


def refuse_if_unwritable(db: Database, client: ClientConfig) -> None:
    """A run would fail before it could record that it did."""
    if db.value(
        """SELECT current_setting('transaction_read_only')::bool
                  OR NOT has_table_privilege({log.oid}, 'INSERT')""",
        log=Table(client.etl_schema, "stream_runs"),
    ):
        raise WarehouseError(
            "The warehouse takes no writes from this role.", "`ixc-assets check` says why."
        )


def judge(client: ClientConfig, found: Mapping[str, Activity], now: datetime) -> list[StreamHealth]:
    report = []
    for stream in client.streams:
        activity = found[stream.name]
        owed = _is_full_owed(stream, activity, found.values(), client.timezone, now)
        problems = [*_problems(stream, activity, client.timezone, now), *[FULL_OWED] * owed]
        report.append(_describe(client, stream, activity, problems if stream.enabled else []))
    return report


def unreadable(client: str, problem: str, error: object) -> StreamHealth:
    """Stands for all the streams of a client about which nothing can be known."""
    return StreamHealth(client, EVERY_STREAM, error=str(error), problems=[problem])


def is_read_in_full(stream: StreamConfig, activity: Activity) -> bool:
    """By its config, or because IXC lacks the column that its default strategy needs."""
    return "full" in (stream.strategy, activity.strategy)


def shown(moment: datetime | None) -> str | None:
    return f"{moment:%Y-%m-%d %H:%M %z}".removesuffix("00") if moment else None


def _problems(
    stream: StreamConfig, activity: Activity, zone: ZoneInfo, now: datetime
) -> Iterator[str]:
    ended, success = activity.ended, activity.success
    if ended and ended.status != "success" and not activity.is_loading:
        yield DIED if ended.error == runs.DIED else FAILED
    elif not success:
        yield NEVER_SYNCED
    if success and success.matches_source is False:
        yield DIFFERS
    if activity.open_letters > stream.max_dead_letters:
        yield DEAD_LETTERS
    cron = stream.schedule or stream.full_schedule
    late = cron and success and now > due_after(cron, success.last_seen_at, zone)
    if late and not activity.is_loading:
        yield OVERDUE


def _is_full_owed(
    stream: StreamConfig,
    activity: Activity,
    all_: Collection[Activity],
    zone: ZoneInfo,
    now: datetime,
) -> bool:
    if is_read_in_full(stream, activity) or not activity.success:
        return False
    if activity.full_asked_at:
        return not _is_full_under_way(activity, all_, now)
    since = activity.last_full_at or activity.first_run_at
    late = stream.full_schedule and since and now > due_after(stream.full_schedule, since, zone)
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
    return StreamHealth(
        client=client.name,
        stream=stream.name,
        last_status=latest.figures["status"] if latest else None,
        last_run_at=latest.started_at if latest else None,
        last_success_at=success.finished_at if success else None,
        cursor=activity.cursor,
        table_rows=figures.get("table_rows"),
        source_rows=figures.get("source_rows"),
        matches_source=figures.get("matches_source"),
        open_dead_letters=activity.open_letters,
        new_dead_letters=figures.get("new_dead_letters"),
        rescued_values=figures.get("rescued_values"),
        error=ended.error if ended and {FAILED, DIED, DIFFERS} & set(problems) else None,
        can_retry=ended.can_retry if ended else None,
        strategy=activity.strategy or stream.strategy,
        last_full_at=activity.last_full_at,
        full_asked_at=activity.full_asked_at,
        full_owed=FULL_OWED in problems,
        rechecked_at=activity.rechecked_at,
        paused=not stream.enabled,
        loading=activity.is_loading,
        problems=problems,
    )
