"""`ixc-assets db`."""

import typer

app = typer.Typer(help="Manage the local PostgreSQL.", no_args_is_help=True)


@app.command()
def url() -> None:
    """Start it if need be, and print its URL, with the password."""
    from ixc_assets.local_postgres import LocalPostgres

    print(LocalPostgres().url())


@app.command()
def stop() -> None:
    """Stop it. The data stays."""
    from ixc_assets.local_postgres import LocalPostgres

    print("Stopped." if LocalPostgres().stop() else "It was not running.")


@app.command()
def convert() -> None:
    """Make an older one match and sort Portuguese text. Its data and its URL stay."""
    from ixc_assets.local_postgres import LocalPostgres

    postgres = LocalPostgres()
    print("Checking it, and copying it if need be. It is safe to interrupt.", flush=True)
    converted = postgres.convert()
    print("Converted." if converted else "Nothing was changed.")
    print(postgres.locale_advice() or "It matches and sorts Portuguese text.")
