from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ixc_assets.cli.options import Client, ConfigFile, flag
from ixc_assets.cli.terminal import confirm, say
from ixc_assets.errors import ConfigError

if TYPE_CHECKING:
    from ixc_assets.admin.customer.erasure_plan import Erasure
    from ixc_assets.admin.customer.search import Found
    from ixc_assets.admin.customer.versions import Version
    from ixc_assets.config import ClientConfig
    from ixc_assets.warehouse.db.connection import Database

app = typer.Typer(help="Export or erase one customer's data, for the LGPD.", no_args_is_help=True)

CustomerId = Annotated[
    int, typer.Argument(metavar="ID", min=1, max=2**63 - 1, help="The customer's id in IXC.")
]


@app.command()
def export(
    customer_id: CustomerId,
    output: Annotated[Path, typer.Option(metavar="FILE", help="The JSON file to write.")],
    config: ConfigFile = None,
    client: Client = None,
) -> None:
    """Write everything that the warehouse has of a customer to a file that only you can read."""
    from ixc_assets.admin.customer.export import export

    with _warehouse(config, client) as (db, settings):
        found = export(db, settings, customer_id, output)
    if found.versions:
        _print_list(
            f"Wrote these rows of customer {customer_id} to {output}:", _counts(found.versions)
        )
    else:
        say(f"{_no_rows(settings, customer_id)} No file was written.", "bold")
    _print_limits(found, found.doubtful)
    raise typer.Exit(int(not found.versions))


@app.command()
def erase(
    customer_id: CustomerId,
    config: ConfigFile = None,
    client: Client = None,
    stream: Annotated[
        list[str] | None,
        typer.Option(help="Erase only in this stream. You can repeat this option."),
    ] = None,
    yes: Annotated[bool, flag("--yes", "Do not ask for confirmation.")] = False,
) -> None:
    """Erase a customer's personal values from the rows that IXC no longer has. It asks first."""
    from ixc_assets.admin.customer.erase import erase, preview

    with _warehouse(config, client) as (db, settings):
        plan = preview(db, settings, customer_id, stream or ())
        if not plan.found.versions:
            say(_no_rows(settings, customer_id), "bold")
        _print_plan(plan, customer_id)
        question = (
            f"Erase this data of customer {customer_id} of {settings.name}? It cannot be undone."
        )
        if not (yes or confirm(question, "Nothing was erased")):
            say("Nothing was erased.")
            raise typer.Exit(1)
        done = erase(db, settings, customer_id, stream or (), say)
    say(
        f"Erased the personal values in {_rows(len(done.cleared))}, renewed the statistics, and "
        f"recorded this in {settings.etl_schema}.erasures.",
        "bold",
    )
    _print_current_rows(done)
    say("Old values stay in your backups and in PostgreSQL's files. See docs/lgpd.md.")


@contextmanager
def _warehouse(config: Path | None, name: str | None) -> Iterator[tuple[Database, ClientConfig]]:
    from ixc_assets.cli.selection import select
    from ixc_assets.diagnostics.stored_state import has_warehouse
    from ixc_assets.warehouse.db.connection import connect
    from ixc_assets.warehouse.etl.versioning import migrate_if_present

    client = select(config, name).only_client()
    if has_warehouse(client):
        with closing(connect(client)) as db:
            if migrate_if_present(db, client, client.config_file):
                yield db, client
                return
    raise ConfigError(
        f"The warehouse has no record of `{client.name}`.",
        "Check `postgres_dsn` and `etl_schema`, or run `ixc-assets sync` first.",
    )


def _print_plan(plan: Erasure, customer_id: int) -> None:
    loads = sorted({store.label for store in plan.discarded})
    _print_list(
        f"The personal values of customer {customer_id} will be erased from:",
        [
            *_counts(plan.cleared),
            *(f"{load}, which will start again from the beginning" for load in loads),
            "PostgreSQL's statistics",
        ],
    )
    if plan.keeps_login_names:
        say(
            "Past versions of logins keep `login`, because it is the only link to the RADIUS sessions "
            "that stay. Run this command again when those are gone.",
            "yellow",
        )
    _print_limits(plan.found, plan.doubtful)


def _print_limits(found: Found, doubtful: Iterable[Version]) -> None:
    _print_list(
        "These rows are left out, because they may be another person's. The holder changed, an id "
        "was used again, or the row does not name its holder:",
        _counts(doubtful, with_keys=True),
    )
    by_reason = defaultdict(list)
    for table, reason in found.unlinked.items():
        by_reason[reason].append(table)
    _print_list(
        "Not all the rows of these tables could be linked to a customer:",
        [f"{', '.join(tables)}: {reason}" for reason, tables in by_reason.items()],
    )
    _print_list(
        "These objects of yours depend on the tables. Check them for copies of the values:",
        found.user_objects,
    )


def _print_current_rows(done: Erasure) -> None:
    for is_synced, heading in {
        True: "IXC still lists personal values for these rows. Unless they are anonymised already, "
        "anonymise them in IXC, sync those streams with --full, and run this command again:",
        False: "These rows keep their personal values, and no run updates them. Put the stream back "
        "in the config and sync it, or remove it with `ixc-assets forget`:",
    }.items():
        rows = [each for each in done.still_listed if each.store.is_synced == is_synced]
        columns = defaultdict[str, set[str]](set)
        for each in rows:
            columns[each.store.label] |= done.still_listed[each]
        lines = zip(_counts(rows), columns.values(), strict=True)
        _print_list(heading, [f"{line} ({', '.join(sorted(names))})" for line, names in lines])


def _no_rows(client: ClientConfig, customer_id: int) -> str:
    return f"No row of customer {customer_id} was found in the tables of `{client.name}`."


def _counts(versions: Iterable[Version], *, with_keys: bool = False) -> list[str]:
    keys = defaultdict[str, Counter[int | None]](Counter)
    for each in versions:
        keys[each.store.label][each.key] += 1
    return [
        f"{label}: {_rows(found.total())}" + (_some_keys(found) if with_keys else "")
        for label, found in keys.items()
    ]


def _some_keys(keys: Iterable[int | None]) -> str:
    known = [str(key) for key in keys if key is not None]
    return f" (keys: {', '.join(known[:10])}{', ...' if known[10:] else ''})" if known else ""


def _rows(count: int) -> str:
    return f"{count:,} {'row' if count == 1 else 'rows'}"


def _print_list(heading: str, lines: Iterable[str]) -> None:
    if lines := list(lines):
        say(heading, "bold")
        for line in lines:
            say(f"  {line}")
