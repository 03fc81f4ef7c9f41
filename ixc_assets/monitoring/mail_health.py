"""The health of a client's mail, which follows from the config, the deliveries and the month's close."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from ixc_assets.config import ClientConfig
from ixc_assets.config.endpoints import REPORT_MAIL
from ixc_assets.findings import Finding, FindingCode
from ixc_assets.monitoring import mail_rules as rules
from ixc_assets.monitoring.explanations import failure
from ixc_assets.monitoring.health import Health, health_from
from ixc_assets.shell_commands import command
from ixc_assets.warehouse.etl.activity import Activity
from ixc_assets.warehouse.target.layout import METRIC

_GRACE = timedelta(hours=2)
"""Many clients are due at once, and they take turns."""
_NOT_STARTED = "Check that Dagster's daemon is running, and that the watch is on."


@dataclass(frozen=True)
class MailState:
    """Of the due month."""

    unsent: Sequence[str] = field(default=(), repr=False)
    unconfirmed: Sequence[str] = field(default=(), repr=False)
    close: rules.CloseState = field(default_factory=rules.CloseState)


@dataclass(frozen=True)
class MailHealth:
    health: Health
    late_at: datetime
    """When it would next be unhealthy, if nothing were sent."""
    due_since: datetime | None = None
    """Set if the due month should be sent now."""


def judge_mail(
    client: ClientConfig, state: MailState, activities: Mapping[str, Activity], now: datetime
) -> MailHealth:
    own, month = activities.get(REPORT_MAIL, Activity()), rules.due_month(client, now)
    due_at = rules.send_time(client, month)
    # A delivery is also unconfirmed for a moment while it is being sent.
    lacking = state.unsent or (own.is_running and state.unconfirmed)
    is_owed = bool(lacking) and rules.can_close(client, month, state.close, now)
    late_at = (due_at if is_owed else rules.send_time(client, rules.next_month(month))) + _GRACE

    def result(*faults: str | None, due: datetime | None = None, **facts: bool) -> MailHealth:
        text = " ".join(filter(None, faults))
        found = [Finding(FindingCode.REPORT_NOT_DELIVERED, text, bool(due))] if text else []
        health = health_from(client, REPORT_MAIL, own, (), found, source=METRIC, **facts)
        return MailHealth(health, late_at, due)

    if not any(stream.enabled for stream in client.streams):
        return result(paused=True)
    if fault := rules.config_fault(client):
        return result(fault)
    failed = own.ended if own.ended and own.ended.has_failed else None
    is_in_doubt = state.unconfirmed and not own.is_running
    doubt = unconfirmed(client, month, state.unconfirmed) if is_in_doubt else None
    if not is_owed:
        return result(doubt)
    waits_for = rules.why_not_ready(client, month, state.close, activities, now)
    due = None if waits_for else max(due_at, own.ended.last_seen_at if own.ended else due_at)
    cause = (waits_for or _NOT_STARTED) if now >= late_at else None
    if failed and failed.last_seen_at >= due_at:
        cause = waits_for or failure(
            f"{client.name}/{REPORT_MAIL}", failed.error, failed.error_code
        )
    late = (
        f"The report of {month:%Y-%m} was not delivered. {cause}"
        if cause not in (None, doubt)
        else None
    )
    return result(late, doubt, due=due, waiting=bool(waits_for and not late))


def unconfirmed(client: ClientConfig, month: date, keys: Sequence[str]) -> str:
    again = command(
        client, "report", "--client", client.name, "--month", f"{month:%Y-%m}", "--send"
    )
    return (
        f"The report of {month:%Y-%m} was sent to {' and '.join(map(client.report.place_of, keys))}, "
        "but the connection ended before the mail server confirmed it. It may have arrived, so it "
        f"is not sent again by itself. To send it again, run `{again}`."
    )
