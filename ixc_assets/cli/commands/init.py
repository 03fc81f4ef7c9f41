from typing import Annotated

import typer

from ixc_assets.cli.options import ConfigFile
from ixc_assets.cli.terminal import say


def init(
    config: ConfigFile = None,
    client: Annotated[str, typer.Option(help="A short name for the ISP.")] = "minha-empresa",
    base_url: Annotated[
        str, typer.Option(help="The address of the IXC server.")
    ] = "https://ixc.example.com",
) -> None:
    """Write a clients.yml with the main tables, and a private .env file for the token."""
    from ixc_assets.config.new_project import write_project

    path, secrets = write_project(config, client, base_url)
    say(f"Wrote {path} and {secrets}. The next steps are:")
    say("  1. Put the API token in .env, and check `base_url` in the config.")
    say("  2. Run `ixc-assets check` to test IXC and the database. It writes nothing.")
    say("  3. Run `ixc-assets sync` to load the tables.")
    say("  4. Run `ixc-assets dev` to start Dagster's UI and the schedules.")
