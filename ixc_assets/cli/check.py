"""`ixc-assets check`."""

import platform
import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from itertools import chain

from ixc_assets import webhooks
from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import complain, console, plain, say
from ixc_assets.config import ClientConfig
from ixc_assets.diagnostics.check.client_check import Finding, preflight

_STYLES = {"ok": "green", "note": "yellow", "failed": "bold red"}
_INDENT = " " * 9


def run_check(selection: Selection, as_report: bool, send_test: bool) -> int:
    failures = len(selection.config.broken)
    if as_report:
        say(
            f"ixc-assets {version('ixc-assets')}, Python {platform.python_version()}, {platform.system()}"
        )
        say(f"Clients whose config does not load: {failures}")
    else:
        for error in selection.config.broken.values():
            complain(error)
    tested: set[str] = set()
    for number, (client, streams) in enumerate(selection.clients(), start=1):
        say(f"Client {number}, by {client.api.method}" if as_report else client.name, "bold")
        alert = _test_alert(client, tested) if send_test else ()
        for finding in chain(preflight(replace(client, streams=tuple(streams))), alert):
            failures += finding.status == "failed"
            line = _for_report(finding) if as_report else _for_user(finding)
            status = plain(f"  {finding.status:6}", _STYLES[finding.status])
            console().print(status, plain(line), soft_wrap=True)
            for more in () if as_report else finding.lines:
                say(f"{_INDENT}{more}")
    say(f"Failed checks: {failures}." if failures else "Ready to sync.", "bold")
    return int(bool(failures))


def _test_alert(client: ClientConfig, tested: set[str]) -> Iterator[Finding]:
    """One for each address, however many clients share it."""
    if not (url := client.webhook_url):
        yield Finding(None, "alert", "failed", "There is no `webhook_url` to send it to. Set one.")
    elif url not in tested:
        tested.add(url)
        text = f"A test from ixc-assets check: alerts about {client.name} will arrive here."
        if fault := webhooks.send(url, {"event": "test", "text": text, "client": client.name}):
            detail = f"The test was not delivered ({fault}). Check `webhook_url`."
            yield Finding(None, "alert", "failed", detail, shareable=False)
        else:
            yield Finding(None, "alert", "ok", "The test was delivered.")


def _for_user(finding: Finding) -> str:
    stream = f"{finding.stream.name}, " if finding.stream else ""
    return f"{stream}{finding.topic}: {finding.detail}"


def _for_report(finding: Finding) -> str:
    endpoint = f"{finding.stream.api_endpoint}, " if finding.stream else ""
    # The one row value that our messages hold is the key at which paging stalled.
    detail = (
        re.sub(r"above \d+", "above a key", finding.detail) if finding.shareable else "(withheld)"
    )
    return f"{endpoint}{finding.topic}: {detail}"
