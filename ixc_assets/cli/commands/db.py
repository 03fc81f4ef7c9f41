import typer

app = typer.Typer(help="Manage the local PostgreSQL.", no_args_is_help=True)


@app.command()
def url() -> None:
    """Print the superuser's URL, and start the server. For a BI tool, use `ixc-assets reader`."""
    from ixc_assets.local_postgres import LocalPostgres

    print(LocalPostgres().url())


@app.command()
def stop() -> None:
    """Stop the server. Its data is kept."""
    from ixc_assets.local_postgres import LocalPostgres

    print(
        "The local PostgreSQL was stopped."
        if LocalPostgres().stop()
        else "The local PostgreSQL was not running."
    )


@app.command()
def convert() -> None:
    """Make an older database compare and sort Portuguese text correctly. Its data and URL are kept."""
    from ixc_assets.local_postgres import LocalPostgres

    postgres = LocalPostgres()
    print(
        "Checking the database, and converting it if necessary. It is safe to interrupt this.",
        flush=True,
    )
    converted = postgres.convert()
    print("The database was converted." if converted else "Nothing was changed.")
    print(postgres.locale_advice() or "It compares and sorts Portuguese text correctly.")
