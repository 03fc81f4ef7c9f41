"""The JSON of each kind of alert."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ixc_assets.monitoring.health import EVERY_STREAM
from ixc_assets.monitoring.problems import DEAD_LETTERS, Problem
from ixc_assets.shell_commands import for_any_shell

Payload = dict[str, Any]

_MOST_CAUSES = 5
_MOST_NAMES = 40


def alert(problems: Sequence[Problem]) -> Payload:
    by_text = defaultdict(list)
    for problem in problems:
        by_text[problem.text].append(problem.label)
    lines = [f"{name_streams(labels)}: {text}" for text, labels in by_text.items()][:_MOST_CAUSES]
    if rest := [label for labels in [*by_text.values()][_MOST_CAUSES:] for label in labels]:
        advice = for_any_shell("Run `ixc-assets status` to see why.", None)
        lines.append(f"Also affected: {name_streams(rest)}. {advice}")
    first = problems[0]
    payload = _payload(first.event, "\n".join(lines), [each.label for each in problems])
    if first.event == DEAD_LETTERS:
        payload |= {name: sum(each.counts[name] for each in problems) for name in first.counts}
    return payload | {"run_id": first.run_id}


def reminder(problems: Sequence[Problem], days: int) -> Payload:
    payload = alert(problems)
    lead = f"This problem continues after {days} {'day' if days == 1 else 'days'}."
    return payload | {"text": f"{lead} {payload['text']}", "reminder": True}


def recovery(event: str, labels: Sequence[str]) -> Payload:
    text = f"{name_streams(labels)}: The problem is over."
    return _payload("recovered", text, labels) | {"run_id": None, "from": event}


def client_removed(event: str, labels: Sequence[str]) -> Payload:
    text = (
        f"{name_streams(labels)}: This incident is closed, because the client was renamed or "
        "removed, or has another `webhook_url`. If the problem continues, it gets a new alert."
    )
    return recovery(event, labels) | {"text": text}


def name_streams(labels: Sequence[str]) -> str:
    """As in `a/x, y; b/z`."""
    by_client = defaultdict(list)
    for client, _, stream in (label.partition("/") for label in labels[:_MOST_NAMES]):
        by_client[client].append(stream)
    parts = (c if s == [EVERY_STREAM] else f"{c}/{', '.join(s)}" for c, s in by_client.items())
    more = len(labels) - _MOST_NAMES
    return "; ".join(parts) + (f" and {more} more" if more > 0 else "")


def _payload(event: str, text: str, labels: Sequence[str]) -> Payload:
    client, _, stream = labels[0].partition("/")
    return {"event": event, "text": text, "client": client, "stream": stream, "streams": [*labels]}
