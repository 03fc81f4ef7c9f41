"""Resolves a client's `api` and `mariadb` blocks, and chooses the source of each stream."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any

from ixc_assets.catalog import Entry
from ixc_assets.config.allowed_hours import ALWAYS, AllowedHours
from ixc_assets.config.document import SettingError, SettingPath
from ixc_assets.config.resolved import ApiConfig, MariaDbConfig
from ixc_assets.config.settings import (
    ApiSettings,
    EndpointSettings,
    MariaDbSettings,
    SourceName,
    SourceSettings,
)
from ixc_assets.config.values import file_in


def resolve_api(settings: ApiSettings, at: SettingPath, folder: Path, timezone: str) -> ApiConfig:
    values = _resolved(settings, at, folder, timezone)
    values["allowed_hours"] = values["allowed_hours"] or ALWAYS
    return ApiConfig(**values)


def resolve_mariadb(
    settings: MariaDbSettings, at: SettingPath, folder: Path, timezone: str
) -> MariaDbConfig:
    names_a_certificate = bool(settings.ca_bundle or settings.tls_fingerprint)
    if settings.tls is False and names_a_certificate:
        raise SettingError(
            (*at, "tls"),
            "`ca_bundle` and `tls_fingerprint` need TLS. Remove them, or remove this line.",
        )
    if by_password := settings.tls_verify_by_password:
        here = (*at, "tls_verify_by_password")
        if settings.tls is False:
            raise SettingError(here, "it needs TLS. Remove this line, or remove `tls: false`.")
        if names_a_certificate:
            raise SettingError(
                here, "it replaces `ca_bundle` and `tls_fingerprint`. Keep only one of the three."
            )
        if not settings.dsn.password:
            raise SettingError(here, "`dsn` has no password. Give the user one, and add it there.")
    by_default = names_a_certificate or by_password or not settings.dsn.is_loopback
    tls = by_default if settings.tls is None else settings.tls
    return MariaDbConfig(
        **_resolved(settings.model_copy(update={"tls": tls}), at, folder, timezone)
    )


def _resolved(
    settings: SourceSettings, at: SettingPath, folder: Path, timezone: str
) -> dict[str, Any]:
    ca_bundle = file_in(folder, settings.ca_bundle) if settings.ca_bundle else None
    if ca_bundle and not ca_bundle.is_file():
        raise SettingError((*at, "ca_bundle"), f"{ca_bundle} is not a file.")
    values: dict[str, Any] = {
        name: replace(value, timezone=timezone) if isinstance(value, AllowedHours) else value
        for name, value in settings
    }
    timeout = timedelta(seconds=values.pop("timeout_s"))
    return values | {"ca_bundle": ca_bundle, "timeout": timeout}


def choose_source(
    stream: EndpointSettings, entry: Entry, available: Collection[SourceName], at: SettingPath
) -> tuple[SourceName, str | None]:
    """The source, and its table if it is MariaDB."""
    if stream.table and stream.source == "api":
        raise SettingError((*at, "table"), "the API has no tables. Remove `table` or `source`.")
    chosen: SourceName | None = stream.source or ("mariadb" if stream.table else None)
    if chosen and chosen not in available:
        raise SettingError(
            (*at, "source" if stream.source else "table"),
            f"this client has no `{chosen}` block. Add one, or remove this line.",
        )
    is_same = "mariadb" in available and entry.in_database == "same"
    if chosen == "api" or not (chosen or is_same or "api" not in available):
        return "api", None
    if problem := _why_not_the_table(stream, entry, is_chosen=bool(chosen)):
        raise SettingError(at, f"{problem} To go without this stream, give it `enabled: false`.")
    usual = entry.filter_prefix if entry.table_rule else entry.api_endpoint
    return "mariadb", stream.table or usual


def follows_table_rule(stream: EndpointSettings, entry: Entry, table: str | None) -> bool:
    """A stream that sets both `table` and `where` has its own rule, in place of the catalog's."""
    has_own_rule = stream.table and stream.where
    return bool(entry.table_rule) and table == entry.filter_prefix and not has_own_rule


def _why_not_the_table(stream: EndpointSettings, entry: Entry, *, is_chosen: bool) -> str | None:
    name, table = stream.name, entry.filter_prefix
    lacks_a_filter = not stream.table or (stream.table == table and not stream.where)
    if entry.in_database == "filtered" and lacks_a_filter and not entry.table_rule:
        return (
            f"`{name}` has only some rows of the table `{table}`, and IXC's rule for choosing them "
            f"is not public. Read it through `api`, or set `source: mariadb`, `table: {table}` and "
            "a `where` that selects those rows."
        )
    if entry.in_database == "partial" and not is_chosen:
        return (
            f"IXC can keep the rows of `{name}` in Elasticsearch, so the table `{table}` may have "
            "only a small part of them. Read it through `api`. If you know that the table is "
            "complete, set `source: mariadb`."
        )
    if entry.in_database == "unknown" and not is_chosen:
        return (
            f"`{entry.api_endpoint}` is not in the catalog, so its table is not known. Name the "
            "table in `table`, or read it through `api`."
        )
    return None
