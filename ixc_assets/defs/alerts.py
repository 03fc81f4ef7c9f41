"""Sends alerts and heartbeats.

The alerts' state is in Dagster's storage, which works while the warehouse is down.
"""

import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import dagster as dg
import msgspec

from ixc_assets import webhooks
from ixc_assets.config import ClientConfig, load_config
from ixc_assets.defs.internals.storage import read_value, swap_value
from ixc_assets.errors import ConfigError
from ixc_assets.monitoring import alert_state
from ixc_assets.monitoring.alert_state import AlertState
from ixc_assets.monitoring.payloads import Payload, name_streams
from ixc_assets.monitoring.problems import RunContext
from ixc_assets.monitoring.report import Report

_MOST_AT_ONCE = 32


@dataclass(frozen=True)
class Delivery:
    """It reads as a sentence."""

    subject: str
    failure: str | None = None

    def __str__(self) -> str:
        if not self.failure:
            return f"Sent {self.subject}."
        return (
            f"Could not send {self.subject} ({self.failure}). It will be tried again. If this "
            "continues, check `webhook_url`."
        )


def send_alerts(
    instance: dg.DagsterInstance, reports: Iterable[Report], runs: RunContext, time_limit_s: float
) -> list[Delivery]:
    """What was not delivered stays in the outbox for the next call."""
    by_url = defaultdict(list)
    for report in reports:
        if report.client.webhook_url:
            by_url[report.client.webhook_url].append(report)
    deadline = time.monotonic() + time_limit_s
    deliveries: list[Delivery] = []

    def alert(url: str, reports: Sequence[Report]) -> None:
        webhook, now = _Webhook(instance, url), max(report.taken_at for report in reports)
        webhook.record(reports, runs, now)
        while time.monotonic() < deadline and (delivery := webhook.deliver_next(now)):
            deliveries.append(delivery)
            if delivery.failure:
                break

    pool = ThreadPoolExecutor(_MOST_AT_ONCE)
    futures = {pool.submit(alert, url, each): each[0].client.name for url, each in by_url.items()}
    done, late = wait(futures, time_limit_s)
    # A post that is still under way records its own result.
    pool.shutdown(wait=False)
    for future in done:
        future.result()
    slow = (Delivery(f"the alerts of {futures[each]}", "no answer in time") for each in late)
    return [*deliveries, *slow]


def send_heartbeats(clients: Iterable[ClientConfig], time_limit_s: float) -> list[str]:
    """Returns a sentence for each that was not delivered. The next tick sends another."""
    addresses = {client.heartbeat_url: client.name for client in clients if client.heartbeat_url}
    pool = ThreadPoolExecutor(_MOST_AT_ONCE)
    futures = {pool.submit(webhooks.ping, url): name for url, name in addresses.items()}
    done, _ = wait(futures, time_limit_s)
    pool.shutdown(wait=False, cancel_futures=True)
    return [
        f"Could not send the heartbeat of {name} ({why}). If this continues, check `heartbeat_url`."
        for future, name in futures.items()
        if (why := future.result() if future in done else "no answer in time")
    ]


class _Webhook:
    def __init__(self, instance: dg.DagsterInstance, url: str) -> None:
        self._instance = instance
        self._url = url
        self._key = f"ixc_alerts_{hashlib.sha256(url.encode()).hexdigest()[:32]}"

    def record(self, reports: Sequence[Report], runs: RunContext, now: datetime) -> None:
        self._change(
            lambda state: alert_state.with_reports(
                state, reports, runs, self._removed_clients(state, reports), now
            )
        )

    def deliver_next(self, now: datetime) -> Delivery | None:
        """None if nothing is due, or if another process is delivering it."""

        def start(state: AlertState) -> AlertState:
            is_due = alert_state.is_delivery_due(state, now)
            return alert_state.before_delivery(state, now) if is_due else state

        if not (started := self._change(start)):
            return None
        _, payload = first = started.outbox[0]
        if failure := webhooks.send(self._url, payload):
            self._change(lambda state: alert_state.after_failure(state, now))
        else:
            self._change(lambda state: alert_state.after_success(state, first))
        return Delivery(_subject(payload), failure)

    def _change(self, change: Callable[[AlertState], AlertState]) -> AlertState | None:
        """The new state, or None if nothing changed. Starts again if another process wrote first."""
        while True:
            stored = read_value(self._instance, self._key)
            old = msgspec.json.decode(stored or "{}", type=AlertState)
            if (new := change(old)) == old:
                return None
            if swap_value(self._instance, self._key, stored, msgspec.json.encode(new).decode()):
                return new

    def _removed_clients(self, state: AlertState, reports: Sequence[Report]) -> set[str]:
        """Those that their config no longer sends here. `reports` may cover only part of a config."""
        reported, removed = {report.client.name for report in reports}, set()
        for file in {report.client.config_file for report in reports}:
            if missing := {c for c, f in state.config_files.items() if f == str(file)} - reported:
                with suppress(ConfigError):
                    config = load_config(file)
                    here = {n for n, c in config.clients.items() if c.webhook_url == self._url}
                    removed |= missing - here - config.broken.keys()
        return removed


def _subject(payload: Payload) -> str:
    return f"the `{payload['event']}` alert for {name_streams(payload['streams'])}"
