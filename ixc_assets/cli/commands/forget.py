from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from ixc_assets.cli.options import ConfigFile, flag
from ixc_assets.cli.terminal import confirm, print_warning, say
from ixc_assets.errors import ConfigError

if TYPE_CHECKING:
    from ixc_assets.admin.forget_search import Search
    from ixc_assets.admin.forget_transaction import ForgetPlan


def forget(
    client: Annotated[
        str, typer.Option(help="The client to remove. It does not have to be in the config.")
    ],
    config: ConfigFile = None,
    stream: Annotated[list[str] | None, typer.Option(help="Remove only this stream.")] = None,
    dsn_variable: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Search only the database whose DSN is in this variable."
        ),
    ] = None,
    yes: Annotated[bool, flag("--yes", "Do not ask for confirmation.")] = False,
) -> None:
    """Remove a client's tables, history and records. It lists them first, and asks for confirmation."""
    from ixc_assets.admin.forget import prepare_removal
    from ixc_assets.sync.events import Blocked

    # Other commands take several. An empty one, from an unset variable, must not mean "all".
    if stream and (len(stream) > 1 or not stream[0]):
        raise typer.BadParameter("Name one stream.", param_hint="--stream")
    only = stream[0] if stream else None
    subject = f"{client}/{only}" if only else client
    with prepare_removal(config, client, only, dsn_variable) as removal:
        _print_search(removal.search, client, subject)
        removal.refuse_dependents()
        if removal.will_be_loaded_again:
            say(
                f"`{only or client}` is still in {removal.config}. Unless it is paused, its next run "
                "will load it again, with no history.",
                "bold yellow",
            )
        question = f"Remove this data of {subject}? Its history cannot be read from IXC again."
        if not (yes or confirm(question, "Nothing was removed")):
            say("Nothing was removed.")
            raise typer.Exit(1)
        for plan, warnings in removal.run(lambda blocker: say(Blocked(blocker))):
            say(f"Removed `{subject}` from {plan.location.database}.")
            for warning in warnings:
                print_warning(warning)
    say(
        "This command does not remove your backups and copies, the data in a database that the client "
        "used before, or its runs in Dagster (which hold counts and messages, but no rows). Old row "
        "versions stay in PostgreSQL's files until you run "
        f"`VACUUM FULL {plan.location.etl_schema}.dead_letters, pg_statistic`."
    )
    raise typer.Exit(int(bool(removal.search.errors)))


def _print_search(search: Search, client: str, subject: str) -> None:
    for error in search.errors:
        print_warning(error, "Not searched")
    for installation in search.other_installations:
        say(
            f"The installation {installation} also has a client named `{client}`, which is not changed. "
            "To remove that one, use a config that has the client with that `etl_schema`.",
            "yellow",
        )
    if not search.plans:
        raise ConfigError(
            f"No data of `{subject}` was found in {', '.join(search.searched) or 'any database'}.",
            "Check the name. To search another database, put its DSN in a variable and use --dsn-variable.",
        )
    for _, plan in search.plans:
        _print_plan(plan)


def _print_plan(plan: ForgetPlan) -> None:
    say(f"This will be removed from {plan.location.database}:", "bold")
    for table, added in plan.user_additions.items():
        say(f"  the table {table}" + (f", with your own {', '.join(added)}" if added else ""))
    for table, stream in plan.found.staging.items():
        say(f"  the table {table}, an unfinished load of {stream}")
    for table, count in plan.rows.items():
        say(f"  {count:,} {'row' if count == 1 else 'rows'} of {table}")
    for table in plan.copied_rows:
        say(f"  the rows of {table}, which were made from it")
    for table, names in plan.copied_names.items():
        say(f"  the names in {', '.join(names)} of {table}, whose figures stay")
    for view in plan.views:
        say(f"  its part of the view {view}")
    for reader in plan.readers:
        say(f"  {'the' if reader.is_managed else 'the access of the'} reader {reader.role}")
    for schema in plan.schemas:
        say(f"  the schema {schema}, which will then be empty")
    for table, stream in plan.found.copies.items():
        say(f"{table} is kept, because it looks like your own copy of {stream}.", "yellow")
