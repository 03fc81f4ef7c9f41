"""Each configured stream's state, from the `etl.stream_health` view. Reads only."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.warehouse.database import connect
from ixc_assets.warehouse.etl_schema import etl_version
from ixc_assets.warehouse.locks import is_client_locked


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
    problems: list[str] = field(default_factory=list)


def read_health(client: ClientConfig) -> list[StreamHealth]:
    with closing(connect(client)) as db:
        query = "SELECT * FROM {etl}.stream_health WHERE client = {client}"
        db.run("SET timezone = {zone}", zone=client.timezone.key)
        was_running = is_client_locked(db, client.name)
        rows = db.rows(query) if etl_version(db, client) else []
        running = was_running or is_client_locked(db, client.name)
    known = {row.stream: StreamHealth(**row._asdict()) for row in rows}
    report = []
    for stream in client.streams:
        health = known.get(stream.name, StreamHealth(client.name, stream.name))
        report.append(replace(health, problems=_problems(health, stream, running)))
    return report


def _problems(health: StreamHealth, stream: StreamConfig, client_is_running: bool) -> list[str]:
    problems = []
    if health.last_status == "failed":
        problems.append("last run failed")
    elif health.last_status == "running" and not client_is_running:
        problems.append("last run died")
    elif not health.last_success_at:
        problems.append("never synced")
    if health.matches_source is False:
        problems.append("differs from IXC")
    if health.open_dead_letters > stream.max_dead_letters:
        problems.append("dead letters")
    allowed, success = stream.overdue_after, health.last_success_at
    if allowed and success and datetime.now(UTC) - success > allowed:
        problems.append("overdue")
    return problems
