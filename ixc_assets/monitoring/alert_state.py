"""What is stored for one webhook: its incidents, and the alerts that wait for delivery."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

import msgspec
from msgspec.structs import replace

from ixc_assets.monitoring.incidents import Incident, Recovery, advance, remove_clients
from ixc_assets.monitoring.payloads import Payload
from ixc_assets.monitoring.problems import RunContext, observe
from ixc_assets.monitoring.report import Report

_GIVE_UP_AFTER = timedelta(days=1)
_LONGEST_DELIVERY = timedelta(minutes=2)
_TRIES_WITH_NO_WAIT = 3
_MOST_DOUBLINGS = 7


class AlertState(msgspec.Struct, frozen=True):
    """A stored format."""

    incidents: list[Incident] = []
    recoveries: list[Recovery] = []
    outbox: list[tuple[datetime, Payload]] = []
    changed_at: dict[str, datetime] = {}
    """For each client, the report that last changed the incidents. An older one would undo that."""
    config_files: dict[str, str] = {}
    """For each client in an incident. Several configs can share a webhook."""
    failed_tries: int = 0
    next_try_at: datetime | None = None


def with_reports(
    state: AlertState,
    reports: Sequence[Report],
    runs: RunContext,
    removed_clients: Collection[str],
    now: datetime,
) -> AlertState:
    fresh = [r for r in reports if r.taken_at >= state.changed_at.get(r.client.name, r.taken_at)]
    observations = [observe(report, runs) for report in fresh]
    incidents, closing = remove_clients(state.incidents, removed_clients)
    incidents, recoveries, new = advance(incidents, state.recoveries, observations, now)
    changed_at = {r.client.name: r.taken_at for r in fresh if incidents != state.incidents}
    files = state.config_files | {r.client.name: str(r.client.config_file) for r in reports}
    affected = {stream.client for incident in incidents for stream in incident.affected}
    outbox = [(at, payload) for at, payload in state.outbox if now - at < _GIVE_UP_AFTER]
    return replace(
        state,
        incidents=incidents,
        recoveries=recoveries,
        outbox=outbox + [(now, payload) for payload in closing + new],
        changed_at=state.changed_at | changed_at,
        config_files={client: file for client, file in files.items() if client in affected},
    )


def is_delivery_due(state: AlertState, now: datetime) -> bool:
    return bool(state.outbox) and now >= (state.next_try_at or now)


def before_delivery(state: AlertState, now: datetime) -> AlertState:
    """Postpones the next try, so that another process repeats this one only if it never ends."""
    return replace(state, next_try_at=now + _LONGEST_DELIVERY)


def after_success(state: AlertState, sent: tuple[datetime, Payload]) -> AlertState:
    outbox = [each for each in state.outbox if each != sent]
    return replace(state, outbox=outbox, failed_tries=0, next_try_at=None)


def after_failure(state: AlertState, now: datetime) -> AlertState:
    """A receiver may act on a post and still answer with an error, so the waits grow."""
    tries = min(state.failed_tries + 1, _MOST_DOUBLINGS)
    wait = timedelta(minutes=2**tries - 2**_TRIES_WITH_NO_WAIT)
    return replace(state, failed_tries=tries, next_try_at=now + wait)
