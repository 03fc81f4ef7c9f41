"""`ixc-assets forget`: lists what would go, asks, and removes it."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import typer

from ixc_assets.admin.forgetting import ForgetPlan, refuse_blocked, remove
from ixc_assets.admin.search import Search
from ixc_assets.cli.terminal import complain, say
from ixc_assets.config import config_path, values
from ixc_assets.config.document import environment
from ixc_assets.config.locations import ClientLocation, database_label, read_locations
from ixc_assets.errors import ConfigError
from ixc_assets.sync import load_locations
from ixc_assets.sync.events import Blocked
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.ownership import user_objects

_LEFT_ALONE = (
    "The installation {installation} has a client named `{client}`, which is left alone. To remove "
    "that one, use a config that has the client with that `etl_schema`."
)
_REMAINS = (
    "Still there: your backups and copies, any database that the client was moved from, its runs in "
    "Dagster (counts and messages, no rows), and old row versions in PostgreSQL's files, until "
    "`VACUUM FULL {etl}.dead_letters, pg_statistic`."
)


def run_forget(
    given: Path | None, client: str, stream: str | None, dsn_variable: str | None, yes: bool
) -> int:
    path = config_path(given)
    is_named = given or os.environ.get("IXC_ASSETS_CONFIG")
    locations = read_locations(path) if is_named or path.exists() else {}
    subject = f"{client}/{stream}" if stream else client
    with ExitStack() as stack:
        search = Search(stack, path, locations, client, stream)
        search.run(None if dsn_variable is None else _dsn_in(path, dsn_variable))
        for fault in search.faults:
            complain(fault, "Not searched", "yellow")
        for installation in search.left_alone:
            say(_LEFT_ALONE.format(installation=installation, client=client), "yellow")
        if not search.plans:
            raise ConfigError(
                f"There is nothing of `{subject}` in {', '.join(search.searched) or 'any database'}.",
                "Check the name, or name a variable that holds its DSN with --dsn-variable.",
            )
        for db, plan in search.plans:
            _list(db, plan)
        for db, plan in search.plans:
            refuse_blocked(db, plan)
        if warning := _would_come_back(path, locations.get(client), search, stream):
            say(warning, "bold yellow")
        if not (yes or _confirm(subject)):
            say("Nothing was removed.")
            return 1
        for db, plan in search.plans:
            remove(db, plan, lambda blocker: say(Blocked(blocker)))
            load_locations.forget(path, plan.location, stream)
            say(f"Removed `{subject}` from {database_label(plan.location.dsn)}.")
    say(_REMAINS.format(etl=plan.location.etl_schema))
    return int(bool(search.faults))


def _dsn_in(path: Path, variable: str) -> dict[str, str]:
    # It is never repeated: it may be the DSN itself, given by mistake.
    if not (address := environment(path).get(variable)):
        raise ConfigError(
            "--dsn-variable does not name a variable that is set.",
            "Put the DSN in the environment or in .env, and give its name, as OLD_DSN.",
        )
    try:
        return values.dsn(address.strip())
    except ValueError as error:
        raise ConfigError(f"{variable}: {error}") from None


def _list(db: Database, plan: ForgetPlan) -> None:
    found = plan.found
    say(f"To remove from {database_label(plan.location.dsn)}:", "bold")
    for table in found.tables:
        added = user_objects.additions(db, table, plan.location.etl_schema)
        say(f"  the table {table}" + (f", with your own {', '.join(added)}" if added else ""))
    for table, stream in found.staging.items():
        say(f"  the table {table}, an unfinished load of {stream}")
    for table, count in plan.rows.items():
        say(f"  {count:,} row{'s' * (count != 1)} of {table}")
    for view in plan.views:
        say(f"  its part of the view {view}")
    for schema in plan.schemas:
        say(f"  the schema {schema}, which that leaves empty")
    for table, stream in found.copies.items():
        say(f"{table} stays: it looks like your own copy of {stream}.", "yellow")


def _would_come_back(path: Path, own: object, search: Search, stream: str | None) -> str | None:
    if not isinstance(own, ClientLocation) or (stream and stream not in own.streams):
        return None
    if database_label(own.dsn) not in {database_label(r.location.dsn) for _, r in search.plans}:
        return None
    return (
        f"`{stream or own.name}` is still in {path}. Unless it is paused, its next run will load it "
        "again, with no history."
    )


def _confirm(subject: str) -> bool:
    if not sys.stdin.isatty():
        raise ConfigError(
            "Nothing was removed, because there is no terminal to ask on.", "Add --yes."
        )
    return typer.confirm(f"Remove all this of {subject}? A history cannot be fetched again.")
