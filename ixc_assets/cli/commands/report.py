import re
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from ixc_assets.cli.options import Client, ConfigFile, Send, To
from ixc_assets.cli.terminal import print_error, print_warning, say


def _month(text: str) -> date:
    if not re.fullmatch(r"(19|20)\d\d-(0[1-9]|1[0-2])", text, re.ASCII):
        raise typer.BadParameter("Write the year and the month, as in 2026-11.")
    return date.fromisoformat(f"{text}-01")


def report(
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="The file to write: a PDF if it ends in .pdf, or HTML."
        ),
    ] = None,
    config: ConfigFile = None,
    client: Client = None,
    month: Annotated[
        date | None,
        typer.Option(
            parser=_month, metavar="YYYY-MM", help="The month. The default is the one in progress."
        ),
    ] = None,
    branch: Annotated[
        int | None, typer.Option(metavar="ID", min=1, help="Report only this branch of the ISP.")
    ] = None,
    send: Send = False,
    to: To = None,
) -> None:
    """Write a month's report for an ISP's owner, in Portuguese. Several clients are compared."""
    from ixc_assets.cli.selection import select
    from ixc_assets.metrics.report.document import write_report

    if send or to is not None:
        from ixc_assets.cli.report_mail import mail_report

        raise typer.Exit(mail_report(select(config, client), month, send, to, branch, output))
    if not output:
        raise typer.BadParameter("Name the file to write, or use --send.", param_hint="--output")
    errors = write_report(select(config, client).config, output, print_warning, month, branch)
    for error in errors:
        print_error(error)
    say(f"The report is in {output.resolve()}")
    raise typer.Exit(int(bool(errors)))
