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
from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.diagnostics.check.results import CheckResult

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
        for result in chain(check_client(replace(client, streams=tuple(streams))), alert):
            failures += result.status == "failed"
            line = _for_report(result) if as_report else _for_user(result)
            status = plain(f"  {result.status:6}", _STYLES[result.status])
            console().print(status, plain(line), soft_wrap=True)
            for more in () if as_report else result.lines:
                say(f"{_INDENT}{more}")
    say(f"Failed checks: {failures}." if failures else "Ready to sync.", "bold")
    return int(bool(failures))


def _test_alert(client: ClientConfig, tested: set[str]) -> Iterator[CheckResult]:
    """One for each address, however many clients share it."""
    if not (url := client.webhook_url):
        yield CheckResult(
            None, "alert", "failed", "There is no `webhook_url` to send it to. Set one."
        )
    elif url not in tested:
        tested.add(url)
        text = f"A test from ixc-assets check: alerts about {client.name} will arrive here."
        if fault := webhooks.send(url, {"event": "test", "text": text, "client": client.name}):
            detail = f"The test was not delivered ({fault}). Check `webhook_url`."
            yield CheckResult(None, "alert", "failed", detail, shareable=False)
        else:
            yield CheckResult(None, "alert", "ok", "The test was delivered.")


def _for_user(result: CheckResult) -> str:
    stream = f"{result.stream.name}, " if result.stream else ""
    return f"{stream}{result.topic}: {result.detail}"


def _for_report(result: CheckResult) -> str:
    endpoint = f"{result.stream.api_endpoint}, " if result.stream else ""
    # The one row value that our messages hold is the key at which paging stalled.
    detail = (
        re.sub(r"above \d+", "above a key", result.detail) if result.shareable else "(withheld)"
    )
    return f"{endpoint}{result.topic}: {detail}"
