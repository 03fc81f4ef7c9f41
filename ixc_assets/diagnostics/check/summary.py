"""Shortens the results of `check`: one line for each stream, and each note or failure only once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ixc_assets.config import StreamConfig
from ixc_assets.diagnostics.check.results import CheckResult, Status

_SOURCES = {"api": "API", "mariadb": "MariaDB"}
_SEE_BELOW = "See below."


def overview(results: Iterable[CheckResult]) -> Iterator[tuple[Status, str]]:
    """Of one client, as its results arrive. A failure is only named, and notes are left out."""
    for stream, group in groupby(results, lambda result: result.stream):
        if stream:
            yield _of_a_stream(stream, list(group))
        else:
            yield from ((each.status, line(each)) for each in group if each.status != "note")


def line(result: CheckResult) -> str:
    """The detail of a note or a failure comes later, from `each_once`."""
    stream = f"{_name(result.stream)}, " if result.stream else ""
    return f"{stream}{result.topic}: {result.detail if result.status == 'ok' else _SEE_BELOW}"


def each_once(
    by_client: Mapping[str, Sequence[CheckResult]], status: Status
) -> Iterator[tuple[str, CheckResult]]:
    """Each different result of that status, after the clients and streams that it is about."""
    subjects: dict[CheckResult, dict[str, list[str]]] = {}
    for client, results in by_client.items():
        for result in (each for each in results if each.status == status):
            streams = subjects.setdefault(replace(result, stream=None), {}).setdefault(client, [])
            streams += [result.stream.name] if result.stream else []
    topics = [result.topic for result in subjects]
    for result in sorted(subjects, key=lambda result: topics.index(result.topic)):
        yield _subject(subjects[result], len(by_client)), result


def without_answered_doubts(results: Sequence[CheckResult]) -> list[CheckResult]:
    """A client has one time zone, so a result that shows it answers the notes of the other streams."""
    zones = [result for result in results if result.topic == "timezone"]
    doubts = [result for result in zones if result.status == "note" and result.stream]
    return [result for result in results if doubts == zones or result not in doubts]


def _name(stream: StreamConfig) -> str:
    return f"{stream.name} ({_SOURCES[stream.source]})"


def _of_a_stream(stream: StreamConfig, results: Sequence[CheckResult]) -> tuple[Status, str]:
    if failed := [result for result in results if result.status == "failed"]:
        return "failed", line(failed[0])
    passed = {result.topic: result.detail for result in results if result.status == "ok"}
    if "estimate" not in passed:
        return "note", line(next((r for r in reversed(results) if r.status == "note"), results[-1]))
    return "ok", f"{_name(stream)}: {passed['estimate']} {passed.get('both sources', '')}".strip()


def _subject(streams_by_client: Mapping[str, list[str]], all_clients: int) -> str:
    clients_by_streams: dict[str, list[str]] = {}
    for client, streams in streams_by_client.items():
        clients_by_streams.setdefault(", ".join(streams), []).append(client)
    parts = []
    for names, clients in clients_by_streams.items():
        owners = "every client" if len(clients) == all_clients else ", ".join(clients)
        parts.append(" of ".join(filter(None, [names, owners if all_clients > 1 else ""])))
    return "; ".join(parts)
