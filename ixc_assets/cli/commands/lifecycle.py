"""Renaming a client, and removing one."""

from typing import Annotated

import typer

from ixc_assets.cli.commands.options import ConfigFile, flag

app = typer.Typer()


@app.command()
def rename(
    old: Annotated[str, typer.Argument(help="The name that the client synced under.")],
    new: Annotated[str, typer.Argument(help="The name to give it.")],
    config: ConfigFile = None,
) -> None:
    """Rename a client in its database, keeping its tables, cursors and history."""
    from ixc_assets.cli.rename import run_rename

    run_rename(config, old, new)


@app.command()
def forget(
    client: Annotated[str, typer.Option(help="The client to remove, in the config or not.")],
    config: ConfigFile = None,
    stream: Annotated[list[str] | None, typer.Option(help="Remove only this stream.")] = None,
    dsn_variable: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Look only in the database that this variable names."),
    ] = None,
    yes: Annotated[bool, flag("--yes", "Do not ask.")] = False,
) -> None:
    """Remove a client's tables, history and records. Lists them first, and asks."""
    from ixc_assets.cli.forget import run_forget

    # Other commands take several. An empty one, from an unset variable, must not mean "all".
    if stream and (len(stream) > 1 or not stream[0]):
        raise typer.BadParameter("Name one stream.", param_hint="--stream")
    raise typer.Exit(run_forget(config, client, stream[0] if stream else None, dsn_variable, yes))
