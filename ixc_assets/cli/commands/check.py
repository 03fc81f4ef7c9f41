from __future__ import annotations

from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from ixc_assets.cli.options import Client, ConfigFile, Streams, flag
from ixc_assets.cli.terminal import console, plain, print_error, say

if TYPE_CHECKING:
    from ixc_assets.cli.selection import Selection
    from ixc_assets.diagnostics.check.results import CheckResult

_STYLES = {"ok": "green", "note": "yellow", "failed": "bold red"}
_INDENT = " " * 9


def check(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    report: Annotated[
        bool,
        flag(
            "--report",
            "Print a report without hosts, names or row values, to attach to an issue in the repository.",
        ),
    ] = False,
    send_test: Annotated[
        bool, flag("--send-test", "Send a test alert to each webhook_url.")
    ] = False,
) -> None:
    """Test IXC and the database, and estimate the load. It writes nothing."""
    from ixc_assets.cli.selection import select

    raise typer.Exit(run_check(select(config, client, stream), report, send_test))


def run_check(selection: Selection, as_report: bool, send_test: bool) -> int:
    from ixc_assets.cli.instance_settings import missing_settings
    from ixc_assets.diagnostics.check import report
    from ixc_assets.diagnostics.check.client_check import check_client
    from ixc_assets.diagnostics.check.webhook_check import send_test_alert

    failures = len(selection.config.broken)
    if as_report:
        say(report.versions())
        say(f"Clients whose config does not load: {failures}")
    else:
        for error in selection.config.broken.values():
            print_error(error)
    tested: set[str] = set()
    for number, (client, streams) in enumerate(selection.clients(), start=1):
        say(report.heading(number, client) if as_report else client.name, "bold")
        alert = send_test_alert(client, tested) if send_test else ()
        for result in chain(check_client(replace(client, streams=tuple(streams))), alert):
            failures += result.status == "failed"
            line = report.line(result) if as_report else _line(result)
            status = plain(f"  {result.status:6}", _STYLES[result.status])
            console().print(status, plain(line), soft_wrap=True)
            for more in () if as_report else result.lines:
                say(f"{_INDENT}{more}")
    if not as_report and (advice := missing_settings()):
        say(advice, _STYLES["note"])
    say(f"Failed checks: {failures}." if failures else "Ready to sync.", "bold")
    if as_report:
        say("To ask for help, attach this report to an issue in the repository.")
    return int(bool(failures))


def _line(result: CheckResult) -> str:
    stream = f"{result.stream.name}, " if result.stream else ""
    return f"{stream}{result.topic}: {result.detail}"
