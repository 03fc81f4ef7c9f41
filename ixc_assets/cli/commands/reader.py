from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from ixc_assets.cli.options import ConfigFile, flag
from ixc_assets.cli.terminal import print_warning, say
from ixc_assets.errors import ConfigError

if TYPE_CHECKING:
    from ixc_assets.admin.readers import Installation, ReaderAccess


def reader(
    config: ConfigFile = None,
    client: Annotated[str | None, typer.Option(help="The one client that it may read.")] = None,
    every: Annotated[bool, flag("--all", "It may read every client, and the union views.")] = False,
    role: Annotated[
        str | None, typer.Option(help="Use this existing role instead of creating one.")
    ] = None,
    new_password: Annotated[bool, flag("--new-password", "Replace its password.")] = False,
    remove: Annotated[bool, flag("--remove", "Remove the reader.")] = False,
) -> None:
    """Create a read-only role for a BI tool, and print its URL."""
    from ixc_assets.admin.readers import give_access, installations
    from ixc_assets.config import load_config
    from ixc_assets.sync.events import Blocked

    # An empty value, from an unset variable, must not mean "all" or "the default role".
    if (client is None) != every or "" in (client, role):
        raise ConfigError(
            "It is not clear which reader you mean.", "Use either --client NAME or --all."
        )
    if remove and new_password:
        raise ConfigError("--remove and --new-password cannot be used together.", "Use only one.")
    loaded = load_config(config)
    found = installations(loaded, client)
    for name, error in loaded.only(client).broken.items():
        print_warning(error, f"Skipped {name}")
    if remove:
        _remove(found, role)
        return
    for each in found:
        access = give_access(each, role, new_password, lambda by: print_warning(Blocked(by)))
        print(access.url, flush=True)
        print_warning(_summary(each, access), "Note")
        for warning in access.warnings:
            print_warning(warning)


def _summary(installation: Installation, access: ReaderAccess) -> str:
    names = ", ".join(client.name for client in installation.clients)
    later = "tables" if installation.client else "clients and tables"
    if access.has_password:
        password = "Save this URL now, because its password is not stored."
    elif access.reader.is_managed:
        password = "Its password has not changed. If you have lost it, add --new-password."
    else:
        password = "Add the role's own password to this URL."
    return f"This role can read {names} in {installation.database}, and {later} added later. {password}"


def _remove(found: list[Installation], role: str | None) -> None:
    from ixc_assets.admin.readers import remove_access

    removed = [(each, *result) for each in found if (result := remove_access(each, role))]
    if not removed:
        raise ConfigError(
            "There is no such reader, so nothing was removed.",
            "If you added it with --role, give the same --role now.",
        )
    for each, former, left in removed:
        say(f"`{former.role}` is no longer a reader of {each.database}.")
        if left:
            print_warning(left)
    raise typer.Exit(int(any(left for _, _, left in removed)))
