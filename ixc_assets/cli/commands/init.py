from typing import Annotated

import typer

from ixc_assets.cli.options import ConfigFile
from ixc_assets.cli.terminal import say


def init(
    config: ConfigFile = None,
    client: Annotated[
        str | None,
        typer.Option(
            help="A short name for the ISP. If the config exists, the ISP is added to it."
        ),
    ] = None,
    base_url: Annotated[
        str, typer.Option(help="The address of the IXC server.")
    ] = "https://ixc.example.com",
) -> None:
    """Write a clients.yml and a private .env file for the token, or add an ISP to them."""
    from ixc_assets.config.new_project import write_project

    written = write_project(config, client, base_url)
    if not written.is_new:
        only = f"--client {written.client}"
        say(f"Added `{written.client}` at the end of {written.config}. The next steps are:")
        say(f"  1. Put its API token in {written.token_variable}, in {written.secrets}.")
        say("  2. Read its block in the config, and check `base_url` and `timezone`.")
        say(f"  3. Run `ixc-assets check {only}`, and then `ixc-assets sync {only}`.")
        say("  4. If Dagster is running, open Deployment in its UI and click Reload.")
        return
    say(f"Wrote {written.config} and {written.secrets}. The next steps are:")
    say("  1. Put the API token in .env, and check `base_url` in the config.")
    say("  2. Run `ixc-assets check` to test IXC and the database. It writes nothing.")
    say("  3. Run `ixc-assets sync` to load the tables.")
    say("  4. Run `ixc-assets dev` to start Dagster's UI and the schedules.")
