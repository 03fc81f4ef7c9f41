from typing import Annotated

import typer

from ixc_assets.cli.options import Port, flag


def demo(
    no_ui: Annotated[
        bool, flag("--no-ui", "Exit after the summary, without starting the UI.")
    ] = False,
    port: Port = 3000,
) -> None:
    """Sync a simulated IXC, write its report to demo-report.html, and show the runs in Dagster's UI."""
    from ixc_assets.cli.demo.run import run_demo

    raise typer.Exit(run_demo(None if no_ui else port))
