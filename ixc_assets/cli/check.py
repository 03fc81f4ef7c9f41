import platform
import re
from dataclasses import replace
from importlib.metadata import version

from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import complain, console, plain, say
from ixc_assets.sync.preflight import Finding, preflight

_STYLES = {"ok": "green", "note": "yellow", "failed": "bold red"}


def run_check(selection: Selection, as_report: bool) -> int:
    failures = len(selection.config.broken)
    if as_report:
        say(
            f"ixc-assets {version('ixc-assets')}, Python {platform.python_version()}, {platform.system()}"
        )
        say(f"Clients whose config does not load: {failures}")
    else:
        for error in selection.config.broken.values():
            complain(error)
    for number, (client, streams) in enumerate(selection.clients(), start=1):
        say(f"Client {number}, by {client.api.method}" if as_report else client.name, "bold")
        for finding in preflight(replace(client, streams=tuple(streams))):
            failures += finding.status == "failed"
            line = _for_report(finding) if as_report else _for_user(finding)
            status = plain(f"  {finding.status:6}", _STYLES[finding.status])
            console().print(status, plain(line), soft_wrap=True)
    say(f"Failed checks: {failures}." if failures else "Ready to sync.", "bold")
    return int(bool(failures))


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
