from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from ixc_assets.cli.options import ConfigFile
from ixc_assets.cli.terminal import say

if TYPE_CHECKING:
    from ixc_assets.admin.rename_transaction import RenamePlan


def rename(
    old: Annotated[str, typer.Argument(help="The name that the client has in the database now.")],
    new: Annotated[str, typer.Argument(help="The new name.")],
    config: ConfigFile = None,
) -> None:
    """Rename a client in its database, keeping its tables, cursors and history."""
    from ixc_assets.admin.rename import changed_schedules, rename_client
    from ixc_assets.sync.events import Blocked

    client, plan = rename_client(config, old, new, lambda blocker: say(Blocked(blocker)))
    if plan.old.name == new:
        say(f"There is nothing left to rename: the tables of `{old}` already belong to `{new}`.")
    else:
        say(f"Renamed `{old}` to `{new}`, with its tables, cursors, history and dead letters.")
    if plan.moved:
        _print_move(plan)
    for setting, before, after in changed_schedules(client, old, new):
        say(
            f'The default `{setting}` depends on the name, so it changes from "{before}" to "{after}".'
        )
    say("Its readers, if it has any, keep their role names and passwords.")
    say("In Dagster's UI, past runs stay under the old name, and a stopped schedule starts again.")
    if client.name == old:
        say(
            f"Now change `{old}:` to `{new}:` in {client.config_file}. Until you do, a run would load "
            f"`{old}` again from the beginning.",
            "bold yellow",
        )


def _print_move(plan: RenamePlan) -> None:
    source, target = plan.old.schema_name, plan.new.schema_name
    say(
        f"The tables moved from the schema {source} to {target}. Views still work, but queries and BI "
        f"tools must use the new name. To keep the old one, set `schema_name: {source}` and run this "
        "command again."
    )
    if removed := sorted(set(plan.found.tables.values()) - plan.new.streams):
        say(
            f"These streams are not in the config, and will be read in full if you add them again: "
            f"{', '.join(removed)}."
        )
