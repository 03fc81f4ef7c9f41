"""Keeps each webhook's incidents in Dagster's storage, which outlives restarts and the warehouse."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import partial

import dagster as dg
import msgspec

from ixc_assets.defs.alerts.incidents import Incident, Payload, advance
from ixc_assets.defs.alerts.troubles import Known, sight
from ixc_assets.defs.internals.storage import read_value, swap_value
from ixc_assets.defs.reports import Report
from ixc_assets.webhooks import send

_GIVE_UP_AFTER = timedelta(days=1)
_SECONDS_OF_A_LEASE = 60
_SECONDS_TO_SEND = 8
_MOST_AT_ONCE = 32
_TRIES_WITH_NO_WAIT = 3
_MOST_DOUBLINGS = 7


class Ledger(msgspec.Struct):
    incidents: list[Incident] = []
    outbox: list[tuple[datetime, Payload]] = []
    changed_at: dict[str, datetime] = {}
    """The report that last changed it, for each client. An older one would undo that."""
    failed_tries: int = 0
    next_try_at: datetime | None = None
    """A receiver may act on a post and still answer badly, so tries grow ever rarer."""
    leased_until: float = 0
    """While one process sends, no other touches the ledger."""


class Busy(Exception):
    """Another process has the ledger."""


def tell(
    instance: dg.DagsterInstance, reports: Iterable[Report], known: Known, patience_s: float = 0
) -> list[str]:
    """Returns what went wrong with the deliveries. What was not delivered goes at the next call."""
    by_url = defaultdict(list)
    for report in reports:
        if report.client.webhook_url:
            by_url[report.client.webhook_url].append(report)
    tell_one = partial(_tell_in_turn, instance, known, time.monotonic() + patience_s)
    with ThreadPoolExecutor(_MOST_AT_ONCE) as pool:
        return [fault for fault in pool.map(tell_one, by_url, by_url.values()) if fault]


def _tell_in_turn(
    instance: dg.DagsterInstance, known: Known, deadline: float, url: str, reports: Sequence[Report]
) -> str | None:
    while True:
        try:
            fault = _tell(instance, known, url, reports)
        except Busy:
            if time.monotonic() >= deadline:
                return None
            time.sleep(0.2)
        else:
            advice = "It will be tried again. Check `webhook_url`."
            return (
                fault
                and f"The webhook of {reports[0].client.name} was not told ({fault}). {advice}"
            )


def _tell(
    instance: dg.DagsterInstance, known: Known, url: str, reports: Sequence[Report]
) -> str | None:
    key = f"ixc_alerts_{hashlib.sha256(url.encode()).hexdigest()[:32]}"
    stored = read_value(instance, key)
    ledger = msgspec.json.decode(stored or "{}", type=Ledger)
    if time.time() < ledger.leased_until:
        raise Busy

    def save(*, leased: bool) -> None:
        nonlocal stored
        ledger.leased_until = time.time() + _SECONDS_OF_A_LEASE if leased else 0
        text = msgspec.json.encode(ledger).decode()
        if not swap_value(instance, key, stored, text):
            raise Busy
        stored = text

    now = max(report.taken_at for report in reports)
    fresh = [r for r in reports if r.taken_at >= ledger.changed_at.get(r.client.name, r.taken_at)]
    incidents, payloads = advance(ledger.incidents, [sight(r, known) for r in fresh], now)
    if incidents == ledger.incidents and not ledger.outbox:
        return None
    ledger.incidents = incidents
    ledger.changed_at |= {report.client.name: report.taken_at for report in fresh}
    ledger.outbox = [item for item in ledger.outbox if now - item[0] < _GIVE_UP_AFTER]
    ledger.outbox += [(now, payload) for payload in payloads]
    deadline, fault = time.monotonic() + _SECONDS_TO_SEND, None
    is_due = now >= (ledger.next_try_at or now)
    while is_due and ledger.outbox and not fault and time.monotonic() < deadline:
        save(leased=True)
        if not (fault := send(url, ledger.outbox[0][1])):
            del ledger.outbox[0]
        ledger.failed_tries = min(ledger.failed_tries + 1, _MOST_DOUBLINGS) if fault else 0
        wait = timedelta(minutes=2**ledger.failed_tries - 2**_TRIES_WITH_NO_WAIT)
        ledger.next_try_at = now + wait if fault else None
    save(leased=False)
    return fault
