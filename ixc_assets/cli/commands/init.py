from typing import Annotated

import typer

from ixc_assets.cli.options import ConfigFile
from ixc_assets.cli.terminal import say
from ixc_assets.errors import ConfigError


def init(
    config: ConfigFile = None,
    client: Annotated[
        str | None,
        typer.Option(
            help="A short name for the ISP. If the config exists, the ISP is added to it."
        ),
    ] = None,
    base_url: Annotated[str | None, typer.Option(help="The address of the IXC server.")] = None,
    mariadb: Annotated[
        bool, typer.Option("--mariadb", help="Read IXC's database, in place of its API.")
    ] = False,
) -> None:
    """Write a clients.yml and a private .env file for its secrets, or add an ISP to them."""
    from ixc_assets.config.new_project import write_project

    if mariadb and base_url is not None:
        raise ConfigError(
            "--base-url is the address of the API, and --mariadb writes a client without the API.",
            "Remove one of them. To use both sources, add a `mariadb` block to the config later.",
        )
    if not mariadb and base_url is None:
        base_url = "https://ixc.example.com"
    written = write_project(config, client, base_url)
    secret = "the address of IXC's database" if mariadb else "the API token"
    settings = "`timezone`" if mariadb else "`base_url` and `timezone`"
    if not written.is_new:
        only = f"--client {written.client}"
        say(f"Added `{written.client}` at the end of {written.config}. The next steps are:")
        say(f"  1. Put {secret} in {written.variable}, in {written.secrets}.")
        say(f"  2. Read its block in the config, and check {settings}.")
        say(f"  3. Run `ixc-assets check {only}`, and then `ixc-assets sync {only}`.")
        say("  4. If Dagster is running, open Deployment in its UI and click Reload.")
        return
    say(f"Wrote {written.config} and {written.secrets}. The next steps are:")
    say(f"  1. Put {secret} in .env, and check {settings} in the config.")
    say("  2. Run `ixc-assets check` to test IXC and the warehouse. It writes nothing.")
    say("  3. Run `ixc-assets sync` to load the tables.")
    say("  4. Run `ixc-assets dev` to start Dagster's UI and the schedules.")
