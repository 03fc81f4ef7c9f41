"""Which month's report is due, to whom, and what keeps it from being mailed. A month is its first day."""

from calendar import monthrange
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import (
    metrics_after,
    metrics_of,
    needed_streams,
    table_of,
    tables_read,
)
from ixc_assets.errors import quoted
from ixc_assets.warehouse.etl.activity import Activity

CLOSES = "memoria_fechamentos"

_SEND_AT = time(8)


@dataclass(frozen=True)
class CloseState:
    """What the table of closes has of one month."""

    has_rows: bool = False
    closed_on: date | None = None
    has_debt: bool = False


def next_month(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def send_time(client: ClientConfig, month: date) -> datetime:
    following = next_month(month)
    day = min(client.report.day, monthrange(following.year, following.month)[1])
    return datetime.combine(following.replace(day=day), _SEND_AT, client.timezone)


def due_month(client: ClientConfig, now: datetime) -> date:
    """The latest whose time has come. An older one is never sent by itself."""
    month = _last_month(client, now)
    return month if send_time(client, month) <= now else _month_before(month)


def first_months(
    client: ClientConfig, known: Mapping[str, date], delivered: Mapping[str, bool], month: date
) -> dict[str, date]:
    """The first month of each recipient, while `month` is the due one.

    A new recipient starts with the next month. But while `month` has not reached everyone, the new
    address may be the correction of a wrong one.
    """
    is_open = any(first <= month and not delivered.get(key) for key, first in known.items())
    start = month if is_open else next_month(month)
    # With a later `day`, the time of a month that had passed is still to come.
    return {key: min(known.get(key, start), next_month(month)) for key in client.report.recipients}


def config_fault(client: ClientConfig) -> str | None:
    """Why no month can be mailed. It names no address and no other client."""
    report = client.report
    if report.mistake:
        return f"The report is not mailed. {report.mistake}"
    if shared := [report.place_of(key) for key in report.recipients if key in report.other_owners]:
        return (
            f"The report is not mailed, because another client has {' and '.join(shared)} under its "
            "`to`, and an owner must not get another ISP's figures. Run `ixc-assets check` to see "
            "which. Put a person who may see several ISPs only under `copy_to`."
        )
    if not (client.metrics and table_of(client, CLOSES)):
        return (
            "The report is not mailed, because it needs `metrics: true` and the stream `contratos`. "
            "Add them and click Reload in Dagster's UI, or remove `to` from `report`."
        )
    return None


def can_close(client: ClientConfig, month: date, close: CloseState, now: datetime) -> bool:
    """Also if it has closed."""
    return bool(close.closed_on) or (close.has_rows and month == _last_month(client, now))


def why_not_ready(
    client: ClientConfig,
    month: date,
    close: CloseState,
    activity: Mapping[str, Activity],
    now: datetime,
) -> str | None:
    """For a month that can close."""
    if not close.closed_on:
        return "The month is waiting to close. It closes at the next sync of the contracts and their prices."
    today = now.astimezone(client.timezone).date()
    has_invoices = table_of(client, "fato_titulos")
    if has_invoices and not close.has_debt and today <= close.closed_on + timedelta(days=1):
        return (
            "The month's close is waiting for its debt, which the next sync of the invoices adds."
        )
    if behind := _tables_behind(client, month, activity):
        return (
            f"These tables do not have the closed month yet: {quoted(behind)}. Run "
            "`ixc-assets status` to see why."
        )
    return None


def _tables_behind(
    client: ClientConfig, month: date, activity: Mapping[str, Activity]
) -> list[str]:
    of_the_close = {CLOSES, *(each.name for each in metrics_after(client, [CLOSES]))}
    behind = []
    for metric in metrics_of(client):
        is_shown = metric.name.startswith("kpi_") or metric.name in of_the_close
        if not (is_shown and all(stream.enabled for stream in needed_streams(client, metric))):
            continue
        built = activity[metric.name].success
        parents = [activity[each].success for each in of_the_close & {*tables_read(client, metric)}]
        if (
            not (built and built.cursor_after)
            or built.cursor_after.date() < next_month(month)
            or any(parent and parent.last_seen_at > built.started_at for parent in parents)
        ):
            behind.append(metric.name)
    return behind


def _last_month(client: ClientConfig, now: datetime) -> date:
    return _month_before(now.astimezone(client.timezone).date())


def _month_before(day: date) -> date:
    return (day.replace(day=1) - timedelta(days=1)).replace(day=1)
