"""Finds the best locale for Portuguese text, by trying those that the server may have."""

from dataclasses import dataclass
from typing import NamedTuple

import psycopg2
from psycopg2.extensions import cursor as Cursor

# English and Spanish locales handle case and sort as Portuguese does. C.UTF-8 only handles case.
_SYSTEM_LOCALES = ("pt_BR", "pt_PT", "en_US", "en_GB", "es_ES", "C")
ICU_DATABASES_SINCE = 150000
_BUILTIN_SINCE = 170000
_DEFAULT = '"default"'


class PortugueseSupport(NamedTuple):
    """What a locale does correctly with Portuguese text."""

    folds: bool
    """Whether ILIKE, upper, lower and regular expressions know accented letters."""
    sorts: bool


@dataclass(frozen=True)
class Locale:
    support: PortugueseSupport
    options: str
    """For CREATE DATABASE."""


def support_query(collation: str = _DEFAULT) -> str:
    return f"""SELECT 'JOÃO' COLLATE {collation} ILIKE 'joão' AS folds,
        'Ângela' COLLATE {collation} < 'bia' AND 'bia' COLLATE {collation} < 'Zé' AS sorts"""


def read_support(cursor: Cursor, collation: str = _DEFAULT) -> PortugueseSupport:
    cursor.execute(support_query(collation))
    return PortugueseSupport(*cursor.fetchall()[0])


def best_locale(cursor: Cursor) -> Locale:
    names = [*(f"{name}.UTF-8" for name in _SYSTEM_LOCALES), "C"]
    system = {name: found for name in names if (found := _try_collation(cursor, "libc", name))}
    best = max(system, key=system.__getitem__)
    version = cursor.connection.server_version
    # Text search uses LC_CTYPE to recognize letters, with any locale provider.
    base = f"LC_COLLATE 'C' LC_CTYPE '{best}'"
    locales = []
    if version >= ICU_DATABASES_SINCE and (found := _try_collation(cursor, "icu", "pt-BR")):
        locales.append(Locale(found, f"LOCALE_PROVIDER icu ICU_LOCALE 'pt-BR' {base}"))
    locales.append(Locale(system[best], f"LOCALE '{best}'"))
    if version >= _BUILTIN_SINCE and (found := _try_collation(cursor, "builtin", "C.UTF-8")):
        locales.append(Locale(found, f"LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8' {base}"))
    return max(locales, key=lambda locale: locale.support)


def describe_faults(present: PortugueseSupport) -> str:
    found = [] if present.folds else ["does not match 'JOÃO' with 'joão'"]
    found += [] if present.sorts else ["sorts 'Ângela' after 'Zé'"]
    return " and ".join(found)


def advice(present: PortugueseSupport, possible: PortugueseSupport) -> str | None:
    if all(present):
        return None
    fix = "Run `ixc-assets db convert`."
    if possible <= present:
        fix = (
            "This machine has no better locale. Add one with `localedef -i pt_BR -f UTF-8 "
            "pt_BR.UTF-8`, then run `ixc-assets db stop` and `ixc-assets db convert`."
        )
    return f"The local database {describe_faults(present)}. {fix}"


def _try_collation(cursor: Cursor, provider: str, name: str) -> PortugueseSupport | None:
    cursor.execute("BEGIN")
    try:
        cursor.execute(
            f"CREATE COLLATION pg_temp.candidate (provider = {provider}, locale = '{name}')"
        )
        return read_support(cursor, "pg_temp.candidate")
    except (psycopg2.DataError, psycopg2.NotSupportedError):
        return None
    finally:
        cursor.execute("ROLLBACK")
