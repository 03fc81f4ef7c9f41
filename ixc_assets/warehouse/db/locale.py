"""Checks that the warehouse matches and sorts Portuguese text correctly."""

from contextlib import closing

from ixc_assets.local_postgres import LocalPostgres, locales
from ixc_assets.warehouse.db.connection import Address, connect


def language_advice(client: Address) -> str | None:
    """What is wrong and how to fix it. None if the locale is fine, or if there is no database yet."""
    if not client.dsn:
        return LocalPostgres().locale_advice()
    with closing(connect(client)) as db:
        present = locales.PortugueseSupport(*db.row(locales.support_query()))
        has_icu = db.value(
            """SELECT current_setting('server_version_num')::int >= {since}
               FROM pg_collation WHERE collname = 'pt-BR-x-icu'""",
            since=locales.ICU_DATABASES_SINCE,
        )
    if all(present):
        return None
    locale = "LOCALE_PROVIDER icu ICU_LOCALE 'pt-BR'" if has_icu else "LOCALE 'pt_BR.UTF-8'"
    return (
        f"The database {locales.describe_faults(present)}. Syncs are not affected, but your own queries are. "
        f"To change that, create a database with `CREATE DATABASE name TEMPLATE template0 ENCODING "
        f"'UTF8' {locale}`, and copy this one into it with pg_dump and pg_restore."
    )
