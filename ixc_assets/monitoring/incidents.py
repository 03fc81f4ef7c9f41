"""Which problems are one incident, and when an incident opens, is reminded of, and closes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta

import msgspec
from msgspec.structs import replace

from ixc_assets.monitoring import payloads
from ixc_assets.monitoring.payloads import Payload
from ixc_assets.monitoring.problems import LATE, STREAM_FAILED, Observation, Problem

_REMIND_EVERY = timedelta(days=1)
_RELAPSE_WINDOW = timedelta(hours=1)
_TIME_FOR_AN_OUTAGE_TO_SPREAD = timedelta(hours=1)
_TIME_TO_FIND_DEAD_RUNS = timedelta(minutes=5)
_EXPIRE_AFTER = timedelta(days=30)
"""For an incident whose clients nothing observes any more."""


class AffectedStream(msgspec.Struct, frozen=True):
    client: str
    stream: str
    since: datetime
    needs_a_success: bool
    healthy_since: datetime | None = None
    """Only in a relapse, which stays open for an hour of health."""

    @property
    def label(self) -> str:
        return f"{self.client}/{self.stream}"


class Incident(msgspec.Struct, frozen=True):
    """A stored format, which is why some fields have another name in JSON."""

    event: str
    scope: str
    """A client, or a cause that many share."""
    can_retry: bool = msgspec.field(name="heals")
    opened_at: datetime
    alerted_at: datetime = msgspec.field(name="told_at")
    affected: list[AffectedStream] = msgspec.field(name="members")
    labels: list[str]
    """The streams that its `recovered` will name, including those that are already healthy."""
    is_relapse: bool = False


class Recovery(msgspec.Struct, frozen=True):
    event: str
    labels: list[str]
    at: datetime


def advance(
    incidents: Iterable[Incident],
    recoveries: Iterable[Recovery],
    observations: Sequence[Observation],
    now: datetime,
) -> tuple[list[Incident], list[Recovery], list[Payload]]:
    """The open incidents and the recent recoveries after these observations, and what to send."""
    by_client = {each.client: each for each in observations}
    new = {(p.event, p.label): p for each in observations for p in each.problems}
    recent = [each for each in recoveries if now - each.at < _RELAPSE_WINDOW]
    still_open, to_send = [], []
    for before in incidents:
        incident, problems = _update(before, new, by_client, now)
        for problem in problems:
            del new[problem.event, problem.label]
        if not incident.affected and incident.labels:
            to_send.append(payloads.recovery(incident.event, incident.labels))
            recent.append(Recovery(incident.event, incident.labels, now))
        elif incident.affected and (problems or now - incident.alerted_at < _EXPIRE_AFTER):
            still_open.append((incident, problems))

    result = []
    for incident, problems in still_open:
        for key, problem in [*new.items()]:
            if _belongs(problem, incident, problems, now):
                incident = _add(incident, new.pop(key), now)
        if problems and now - incident.alerted_at >= _REMIND_EVERY:
            incident = replace(incident, alerted_at=now)
            to_send.append(payloads.reminder(problems, (now - incident.opened_at).days))
        result.append(incident)

    ready = (p for p in new.values() if p.cause_is_shared or not by_client[p.client].is_failing)
    for incident, problems in _open(ready, recent, now):
        result.append(incident)
        to_send.append(payloads.alert(problems))
    return result, recent, to_send


def remove_clients(
    incidents: Iterable[Incident], clients: Collection[str]
) -> tuple[list[Incident], list[Payload]]:
    """A client that was renamed or removed would never be seen to recover."""
    result, to_send = [], []
    for incident in incidents:
        if removed := [each for each in incident.labels if each.partition("/")[0] in clients]:
            to_send.append(payloads.client_removed(incident.event, removed))
        if labels := [each for each in incident.labels if each not in removed]:
            affected = [each for each in incident.affected if each.client not in clients]
            result.append(replace(incident, affected=affected, labels=labels))
    return result, to_send


def _update(
    incident: Incident,
    current: Mapping[tuple[str, str], Problem],
    observations: Mapping[str, Observation],
    now: datetime,
) -> tuple[Incident, list[Problem]]:
    """The incident without the streams that left it, and the problems that still belong to it."""
    problems, affected, labels = [], [], [*incident.labels]
    for stream in incident.affected:
        problem = current.get((incident.event, stream.label))
        if problem and incident.can_retry and not problem.can_retry:
            labels.remove(stream.label)  # It now needs a person, so it gets a new alert.
        elif problem:
            problems.append(problem)
            affected.append(_affected(problem, now) if stream.healthy_since else stream)
        elif not _is_healthy(incident.event, stream, observations.get(stream.client)):
            affected.append(stream)
        elif incident.is_relapse and now - (stream.healthy_since or now) < _RELAPSE_WINDOW:
            affected.append(replace(stream, healthy_since=stream.healthy_since or now))
    return replace(incident, affected=affected, labels=labels), problems


def _is_healthy(event: str, stream: AffectedStream, observation: Observation | None) -> bool:
    if not observation or observation.successes is None:
        return False
    if event != STREAM_FAILED or stream.stream not in observation.successes:
        return True
    success = observation.successes[stream.stream]
    return bool(success and (success > stream.since or not stream.needs_a_success))


def _belongs(
    problem: Problem, incident: Incident, others: Sequence[Problem], now: datetime
) -> bool:
    if problem.event != incident.event:
        return False
    if any(problem.cause == other.cause for other in others):
        return True
    age = now - incident.opened_at
    # The runs that one restart killed are found over several ticks.
    if problem.cause == incident.scope and age < _TIME_TO_FIND_DEAD_RUNS:
        return True
    if problem.cause == LATE:
        return any(other.client == problem.client and other.can_retry for other in others)
    # An outage reaches a client's streams one schedule at a time, and its error may change.
    has_client = any(stream.client == problem.client for stream in incident.affected)
    is_outage = problem.can_retry and incident.can_retry
    return has_client and is_outage and age < _TIME_FOR_AN_OUTAGE_TO_SPREAD


def _open(
    problems: Iterable[Problem], recent: Sequence[Recovery], now: datetime
) -> Iterator[tuple[Incident, list[Problem]]]:
    groups = defaultdict(list)
    for problem in problems:
        scope = problem.cause if problem.cause_is_shared else problem.client
        groups[problem.event, scope, problem.can_retry].append(problem)
    for (event, scope, can_retry), group in groups.items():
        affected, labels = [_affected(each, now) for each in group], [each.label for each in group]
        is_relapse = any(each.event == event and {*each.labels} & {*labels} for each in recent)
        yield Incident(event, scope, can_retry, now, now, affected, labels, is_relapse), group


def _add(incident: Incident, problem: Problem, now: datetime) -> Incident:
    labels = [*dict.fromkeys([*incident.labels, problem.label])]
    return replace(incident, affected=[*incident.affected, _affected(problem, now)], labels=labels)


def _affected(problem: Problem, now: datetime) -> AffectedStream:
    return AffectedStream(problem.client, problem.stream, now, problem.needs_a_success)
