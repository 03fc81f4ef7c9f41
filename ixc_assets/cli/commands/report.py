from pathlib import Path
from typing import Annotated

import typer

from ixc_assets.cli.options import Client, ConfigFile
from ixc_assets.cli.terminal import print_error, print_warning, say


def report(
    output: Annotated[Path, typer.Option("--output", "-o", help="The HTML file to write.")],
    config: ConfigFile = None,
    client: Client = None,
) -> None:
    """Write an HTML report of the metrics, in Portuguese. Several clients are compared."""
    from ixc_assets.cli.selection import select
    from ixc_assets.metrics.report.document import write_report

    errors = write_report(select(config, client).config, output, print_warning)
    for error in errors:
        print_error(error)
    say(f"The report is in {output.resolve()}")
    raise typer.Exit(int(bool(errors)))
