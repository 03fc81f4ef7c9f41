from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, tee
from typing import TYPE_CHECKING, Annotated

import typer

from ixc_assets.cli.options import Client, ConfigFile, Streams, flag
from ixc_assets.cli.terminal import console, plain, print_error, say

if TYPE_CHECKING:
    from ixc_assets.cli.selection import Selection
    from ixc_assets.config.addresses import SmtpServer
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
        bool,
        flag("--send-test", "Send a test alert to each webhook_url, and call each heartbeat_url."),
    ] = False,
    verbose: Annotated[bool, flag("--verbose", "Print one line for each test.")] = False,
) -> None:
    """Test IXC and the database, and estimate the load. It writes nothing."""
    from ixc_assets.cli.selection import select

    raise typer.Exit(run_check(select(config, client, stream), report, send_test, verbose))


def run_check(selection: Selection, as_report: bool, send_test: bool, verbose: bool = False) -> int:
    from ixc_assets.diagnostics.check import report, summary
    from ixc_assets.diagnostics.check.client_check import OUTSIDE_HOURS, check_client
    from ixc_assets.diagnostics.check.mail_check import check_mail
    from ixc_assets.diagnostics.check.webhook_check import send_test_alert

    if as_report:
        say(report.versions())
        say(f"Clients whose config does not load: {len(selection.config.broken)}")
    tested: set[str] = set()
    logins: dict[SmtpServer, CheckResult] = {}
    found: dict[str, list[CheckResult]] = {}
    for number, (client, streams) in enumerate(selection.clients(), start=1):
        say(report.heading(number, client) if as_report else client.name, "bold")
        alert = send_test_alert(client, tested) if send_test else ()
        selected = check_client(replace(client, streams=tuple(streams)))
        results, kept = tee(chain(selected, check_mail(client, logins), alert))
        if as_report or verbose:
            for result in results:
                _print_line(result.status, (report if as_report else summary).line(result))
        else:
            for status, line in summary.overview(results):
                _print_line(status, line)
        found[client.name] = list(kept) if verbose else summary.without_answered_doubts(list(kept))
    failures = len(selection.config.broken)
    failures += sum(result.status == "failed" for result in chain(*found.values()))
    if not as_report:
        _print_notes_and_failures(selection, found, failures)
    is_complete = all(result.topic != OUTSIDE_HOURS for result in chain(*found.values()))
    verdict = (
        "Ready to sync." if is_complete else "No check failed, but some streams were not tested."
    )
    say(f"Failed checks: {failures}." if failures else verdict, "bold")
    if as_report:
        say("To ask for help, attach this report to an issue in the repository.")
    return int(bool(failures))


def _print_notes_and_failures(
    selection: Selection, found: dict[str, list[CheckResult]], failures: int
) -> None:
    from ixc_assets.cli.instance_settings import missing_settings
    from ixc_assets.diagnostics.check.summary import each_once

    notes, advice = list(each_once(found, "note")), missing_settings()
    if notes or advice:
        say("Notes", "bold")
    _print_results(notes)
    if advice:
        _print_line("note", advice)
    if failures:
        say("Needs action", "bold")
    for error in selection.config.broken.values():
        print_error(error)
    _print_results(each_once(found, "failed"))


def _print_results(results: Iterable[tuple[str, CheckResult]]) -> None:
    for subject, result in results:
        _print_line(result.status, f"{result.topic}{subject and f' ({subject})'}: {result.detail}")
        for more in result.lines:
            say(f"{_INDENT}{more}")


def _print_line(status: str, line: str) -> None:
    console().print(plain(f"  {status:6}", _STYLES[status]), plain(line), soft_wrap=True)
