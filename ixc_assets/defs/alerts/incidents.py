"""Pure rules: which troubles are one incident, and when it begins, is recalled and ends."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

import msgspec

from ixc_assets.defs.alerts.troubles import DEAD_LETTERS, LATE, STREAM_FAILED, Sighting, Trouble
from ixc_assets.monitoring.health import EVERY_STREAM

Payload = dict[str, Any]

_REMIND_EVERY = timedelta(days=1)
_STILL_SPREADING = timedelta(hours=1)
_STILL_BEING_FOUND = timedelta(minutes=5)
_FORGET_AFTER = timedelta(days=30)
"""A client that left the config neither fails nor recovers."""
_MOST_CAUSES = 5
_MOST_NAMES = 40


class Member(msgspec.Struct, frozen=True):
    client: str
    stream: str
    since: datetime
    needs_a_success: bool
    """A run that died early leaves no trace, so a clean record does not show that it is over."""


class Incident(msgspec.Struct):
    event: str
    scope: str
    """A client, or a cause that many share."""
    heals: bool
    opened_at: datetime
    told_at: datetime
    members: list[Member]
    """Those still in trouble."""
    labels: list[str]
    """All that it ever took in."""


def advance(
    incidents: Iterable[Incident], sightings: Sequence[Sighting], now: datetime
) -> tuple[list[Incident], list[Payload]]:
    """The incidents that stand after these sightings, and what to send."""
    seen = {sighting.client: sighting for sighting in sightings}
    loose = {(t.event, t.client, t.stream): t for s in sightings for t in s.troubles}
    standing: list[tuple[Incident, list[Trouble]]] = []
    payloads = []
    for incident in (msgspec.structs.replace(each) for each in incidents):
        troubles, members, moved = [], [], False
        for member in incident.members:
            key = (incident.event, member.client, member.stream)
            if key in loose and incident.heals and not loose[key].heals:
                moved = True  # It needs a person now, which is news.
            elif key in loose:
                troubles.append(loose.pop(key))
                members.append(member)
            elif not _is_over(incident, member, seen.get(member.client)):
                members.append(member)
        incident.members = members
        if not members and not moved:
            payloads.append(_recovery(incident))
        elif members and (troubles or now - incident.told_at < _FORGET_AFTER):
            standing.append((incident, troubles))

    opening = defaultdict(list)
    for trouble in loose.values():
        for incident, troubles in standing:
            if _belongs(trouble, incident, troubles, now):
                incident.members = [*incident.members, _member(trouble, now)]
                incident.labels = [*dict.fromkeys([*incident.labels, trouble.label])]
                break
        else:
            if not seen[trouble.client].is_failing or trouble.cause_is_shared:
                scope = trouble.cause if trouble.cause_is_shared else trouble.client
                opening[trouble.event, trouble.heals, scope].append(trouble)

    for incident, troubles in standing:
        if troubles and now - incident.told_at >= _REMIND_EVERY:
            incident.told_at = now
            days = (now - incident.opened_at).days
            lead = f"Still wrong after {days} day{'s' * (days != 1)}. "
            payloads.append(_alert(troubles, lead) | {"reminder": True})
    for (event, heals, scope), troubles in opening.items():
        members, labels = [_member(t, now) for t in troubles], [t.label for t in troubles]
        standing.append((Incident(event, scope, heals, now, now, members, labels), troubles))
        payloads.append(_alert(troubles))
    return [incident for incident, _ in standing], payloads


def _member(trouble: Trouble, now: datetime) -> Member:
    return Member(trouble.client, trouble.stream, now, trouble.leaves_no_trace)


def _is_over(incident: Incident, member: Member, sighting: Sighting | None) -> bool:
    if not sighting or sighting.successes is None:
        return False
    if incident.event != STREAM_FAILED or member.stream not in sighting.successes:
        return True
    success = sighting.successes[member.stream]
    return bool(success and (success > member.since or not member.needs_a_success))


def _belongs(
    trouble: Trouble, incident: Incident, others: Sequence[Trouble], now: datetime
) -> bool:
    if trouble.event != incident.event:
        return False
    if any(trouble.cause == other.cause for other in others):
        return True
    # The runs that one restart killed are found dead over several ticks.
    if trouble.cause == incident.scope and now - incident.opened_at < _STILL_BEING_FOUND:
        return True
    # An outage reaches a client's streams one schedule at a time, in changing words.
    if trouble.cause == LATE:
        return any(other.client == trouble.client and other.heals for other in others)
    is_near = any(member.client == trouble.client for member in incident.members)
    is_young = now - incident.opened_at < _STILL_SPREADING
    return is_near and is_young and trouble.heals and incident.heals


def _alert(troubles: Sequence[Trouble], lead: str = "") -> Payload:
    by_text = defaultdict(list)
    for trouble in troubles:
        by_text[trouble.text].append(trouble.label)
    lines = [f"{_named(labels)}: {text}" for text, labels in by_text.items()][:_MOST_CAUSES]
    if rest := [label for labels in [*by_text.values()][_MOST_CAUSES:] for label in labels]:
        lines.append(f"Also {_named(rest)}. `ixc-assets status` says why.")
    first = troubles[0]
    payload = _payload(first.event, lead + "\n".join(lines), [t.label for t in troubles])
    if first.event == DEAD_LETTERS:
        payload |= {name: sum(t.counts[name] for t in troubles) for name in first.counts}
    return payload | {"run_id": first.run_id}


def _recovery(incident: Incident) -> Payload:
    text = f"{_named(incident.labels)}: recovered."
    return _payload("recovered", text, incident.labels) | {"run_id": None, "from": incident.event}


def _payload(event: str, text: str, labels: Sequence[str]) -> Payload:
    client, _, stream = labels[0].partition("/")
    return {"event": event, "text": text, "client": client, "stream": stream, "streams": [*labels]}


def _named(labels: Sequence[str]) -> str:
    """As in `a/x, y; b/z`."""
    by_client: Mapping[str, list[str]] = defaultdict(list)
    for client, _, stream in (label.partition("/") for label in labels[:_MOST_NAMES]):
        by_client[client].append(stream)
    parts = (c if s == [EVERY_STREAM] else f"{c}/{', '.join(s)}" for c, s in by_client.items())
    more = len(labels) - _MOST_NAMES
    return "; ".join(parts) + (f" and {more} more" if more > 0 else "")
