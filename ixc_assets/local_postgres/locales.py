"""Finds the locale that comes closest to Portuguese, by trying those that the server may have."""

from dataclasses import dataclass
from typing import NamedTuple

import psycopg2
from psycopg2.extensions import cursor as Cursor

# English and Spanish fold and sort Portuguese as it does. C.UTF-8 only folds it.
_SYSTEM_LOCALES = ("pt_BR", "pt_PT", "en_US", "en_GB", "es_ES", "C")
ICU_DATABASES_SINCE = 150000
_BUILTIN_SINCE = 170000
_DEFAULT = '"default"'


class Fluency(NamedTuple):
    folds: bool
    """Whether ILIKE, upper, lower and regular expressions know accented letters."""
    sorts: bool


@dataclass(frozen=True)
class Locale:
    fluency: Fluency
    options: str
    """For CREATE DATABASE."""


def fluency_query(collation: str = _DEFAULT) -> str:
    return f"""SELECT 'JOÃO' COLLATE {collation} ILIKE 'joão' AS folds,
        'Ângela' COLLATE {collation} < 'bia' AND 'bia' COLLATE {collation} < 'Zé' AS sorts"""


def fluency(cursor: Cursor, collation: str = _DEFAULT) -> Fluency:
    cursor.execute(fluency_query(collation))
    return Fluency(*cursor.fetchall()[0])


def best_locale(cursor: Cursor) -> Locale:
    names = [*(f"{name}.UTF-8" for name in _SYSTEM_LOCALES), "C"]
    system = {name: found for name in names if (found := _try_collation(cursor, "libc", name))}
    best = max(system, key=system.__getitem__)
    version = cursor.connection.server_version
    # Text search uses the system's definition of a letter, with any provider.
    base = f"LC_COLLATE 'C' LC_CTYPE '{best}'"
    locales = []
    if version >= ICU_DATABASES_SINCE and (found := _try_collation(cursor, "icu", "pt-BR")):
        locales.append(Locale(found, f"LOCALE_PROVIDER icu ICU_LOCALE 'pt-BR' {base}"))
    locales.append(Locale(system[best], f"LOCALE '{best}'"))
    if version >= _BUILTIN_SINCE and (found := _try_collation(cursor, "builtin", "C.UTF-8")):
        locales.append(Locale(found, f"LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8' {base}"))
    return max(locales, key=lambda locale: locale.fluency)


def faults(present: Fluency) -> str:
    found = [] if present.folds else ["does not match 'JOÃO' with 'joão'"]
    found += [] if present.sorts else ["sorts 'Ângela' after 'Zé'"]
    return " and ".join(found)


def advice(present: Fluency, possible: Fluency) -> str | None:
    if all(present):
        return None
    fix = "Run `ixc-assets db convert`."
    if possible <= present:
        fix = (
            "This machine has no better locale. Add one with `localedef -i pt_BR -f UTF-8 "
            "pt_BR.UTF-8`, then run `ixc-assets db stop` and `ixc-assets db convert`."
        )
    return f"The local database {faults(present)}. {fix}"


def _try_collation(cursor: Cursor, provider: str, name: str) -> Fluency | None:
    cursor.execute("BEGIN")
    try:
        cursor.execute(f"CREATE COLLATION pg_temp.trial (provider = {provider}, locale = '{name}')")
        return fluency(cursor, "pg_temp.trial")
    except (psycopg2.DataError, psycopg2.NotSupportedError):
        return None
    finally:
        cursor.execute("ROLLBACK")
