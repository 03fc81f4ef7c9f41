import typer

from ixc_assets.cli.options import ConfigFile, Port


def dev(config: ConfigFile = None, port: Port = 3000) -> None:
    """Start Dagster's UI and run the schedules, until you press Ctrl-C."""
    from ixc_assets.cli.dagster_server import serve
    from ixc_assets.defs.config.last_loaded import load_or_recall

    raise typer.Exit(serve(load_or_recall(config), port))
