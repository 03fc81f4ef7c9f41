"""Finds the config and resolves each client on its own, so that an error stops only one client."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from ixc_assets.catalog.metrics import METRIC_TABLES
from ixc_assets.config import cron
from ixc_assets.config.allowed_hours import ALWAYS
from ixc_assets.config.document import SettingError, environment, expand, read_document
from ixc_assets.config.endpoints import resolve_endpoint
from ixc_assets.config.locations import database_label
from ixc_assets.config.names import CLIENT_NAME, CLIENT_NAME_RULE, identifier
from ixc_assets.config.overrides import read_overrides, refuse_lost_privacy, refuse_unknown
from ixc_assets.config.placeholders import with_placeholders
from ixc_assets.config.report import resolve_reports
from ixc_assets.config.resolved import ClientConfig, ClientWithoutSecrets, Config, StreamConfig
from ixc_assets.config.settings import ClientSettings, SourceName, parse
from ixc_assets.config.sources import resolve_api, resolve_mariadb
from ixc_assets.config.stream_classes import StreamClasses
from ixc_assets.errors import ConfigError

HASH_KEY_VARIABLE = "IXC_ASSETS_HASH_KEY"
MIN_HASH_KEY_LENGTH = 16

_INHERITED = {"schedule", "full_schedule", "lookback", "max_dead_letters", "personal"}


def config_path(given: Path | str | None = None) -> Path:
    path = given or os.environ.get("IXC_ASSETS_CONFIG") or "clients.yml"
    return Path(path).expanduser().absolute()


def load_config(given: Path | str | None = None) -> Config:
    document = read_document(config_path(given))
    content = document.content if isinstance(document.content, dict) else {}
    # Blocks named x-... only hold anchors for the clients to share.
    blocks = {name: block for name, block in content.items() if not name.startswith("x-")}
    if not blocks:
        raise document.error(
            (), "the file has no clients. Run `ixc-assets init` to write an example."
        )
    if "endpoints" in blocks and (misplaced := blocks.keys() & {"api", "mariadb"}):
        raise document.error(
            (min(misplaced),), "put these settings under a client's name, indented."
        )
    variables = environment(document.path)
    classes = StreamClasses(document.path.parent)
    clients: dict[str, ClientConfig] = {}
    broken: dict[str, ConfigError] = {}
    without_secrets: dict[str, ClientWithoutSecrets] = {}
    identifiers: dict[str, str] = {}
    owners: dict[tuple[object, ...], str] = {}
    for name, block in blocks.items():
        if not CLIENT_NAME.fullmatch(name):
            raise document.error((name,), CLIENT_NAME_RULE)
        if (similar := identifiers.setdefault(identifier(name), name)) != name:
            raise document.error(
                (name,), f"this name is too similar to `{similar}`. Change one of them."
            )
        resolve = partial(
            resolve_client, name, variables=variables, classes=classes, path=document.path
        )
        try:
            client = resolve(block)
            refuse_lost_privacy(name, block, document.replaced)
            owners |= _claim_tables(client, owners)
            clients[name] = client
        except SettingError as error:
            incomplete = _without_secrets(resolve, block, variables)
            if (
                incomplete
                and incomplete.has_database
                and not any(s.enabled for s in incomplete.client.streams)
            ):
                clients[name] = incomplete.client  # Paused, so it needs no token.
                continue
            broken[name] = document.error(error.location, error.problem)
            without_secrets |= {name: incomplete} if incomplete else {}
    reports = resolve_reports(document, blocks, variables)
    clients = {name: replace(client, report=reports[name]) for name, client in clients.items()}
    return Config(document.path, clients, broken, without_secrets)


def _without_secrets(
    resolve: Callable[[Any], ClientConfig], block: Any, variables: Mapping[str, str]
) -> ClientWithoutSecrets | None:
    """None if the client has any error other than secrets that are not set."""
    with suppress(SettingError):
        resolve(block)
        return None
    with suppress(SettingError):
        filled = with_placeholders(block, variables)
        return ClientWithoutSecrets(
            resolve(filled), filled.get("postgres_dsn") == block.get("postgres_dsn")
        )
    return None


def resolve_client(
    name: str, block: Any, variables: Mapping[str, str], classes: StreamClasses, path: Path
) -> ClientConfig:
    block = block | {"report": None} if isinstance(block, dict) else block
    settings = parse(ClientSettings, expand(block, variables, (name,)), (name,))
    api, mariadb = settings.api, settings.mariadb
    blocks: dict[SourceName, object] = {"api": api, "mariadb": mariadb}
    if not (sources := [source for source, given in blocks.items() if given]):
        raise SettingError(
            (name, "api"), "this setting is required, unless the client has `mariadb`."
        )
    folder, zone = path.parent, settings.timezone
    api_config = resolve_api(api, (name, "api"), folder, zone) if api else None
    mariadb_config = resolve_mariadb(mariadb, (name, "mariadb"), folder, zone) if mariadb else None
    defaults = cron.default_schedules(name)
    of_the_api = cron.default_schedules(name, api_config.allowed_hours if api_config else ALWAYS)
    of_client = settings.model_dump(include=_INHERITED, exclude_none=True)
    overrides = read_overrides(settings.overrides, (name, "overrides"))
    streams = tuple(
        resolve_endpoint(
            given,
            (name, "endpoints", index),
            classes,
            overrides,
            of_client,
            defaults._asdict(),
            sources,
        )
        for index, given in enumerate(settings.endpoints)
    )
    refuse_unknown(overrides, streams)
    streams = tuple(_scheduled(s, of_the_api) if s.source == "api" else s for s in streams)
    if not settings.enabled:
        streams = tuple(stream.model_copy(update={"enabled": False}) for stream in streams)
    hash_key = settings.hash_key or variables.get(HASH_KEY_VARIABLE, "").strip()
    for index, stream in enumerate(streams):
        if stream.hash and len(hash_key) < MIN_HASH_KEY_LENGTH:
            override = overrides.get(stream.name)
            is_own = override and "hash" in override.settings
            raise SettingError(
                (*(override.at if override and is_own else (name, "endpoints", index)), "hash"),
                f"hashing needs a secret key of at least {MIN_HASH_KEY_LENGTH} characters. Set "
                f"{HASH_KEY_VARIABLE} to the key you used before, or create one with "
                "`openssl rand -hex 32` and keep it safe.",
            )
    schema_name = settings.schema_name or identifier(name)
    if schema_name == settings.etl_schema:
        raise SettingError((name, "schema_name"), "it must be different from `etl_schema`.")
    if settings.union_schema in (schema_name, settings.etl_schema):
        raise SettingError(
            (name, "union_schema"), "it must be different from `schema_name` and `etl_schema`."
        )
    return ClientConfig(
        name=name,
        identifier=identifier(name),
        config_file=path,
        dsn=settings.postgres_dsn or None,
        schema_name=schema_name,
        etl_schema=settings.etl_schema,
        union_schema=settings.union_schema,
        timezone=ZoneInfo(settings.timezone),
        schedule=settings.schedule or of_the_api.schedule,
        full_schedule=settings.full_schedule or of_the_api.full_schedule,
        retention=timedelta(days=settings.retention_days),
        webhook_url=settings.webhook_url,
        heartbeat_url=settings.heartbeat_url,
        hash_key=hash_key.encode(),
        api=api_config,
        mariadb=mariadb_config,
        streams=streams,
        display_name=settings.display_name or name,
        metrics=bool(settings.metrics),
        not_churn=getattr(settings.metrics, "not_churn", None),
    )


def _scheduled(stream: StreamConfig, defaults: cron.Schedules) -> StreamConfig:
    """With these in place of the default schedules that it has."""
    changed = {
        setting: default
        for setting, default in defaults._asdict().items()
        if setting not in stream.chosen and getattr(stream, setting) not in (None, default)
    }
    return stream.model_copy(update=changed) if changed else stream


def _claim_tables(
    client: ClientConfig, owners: Mapping[tuple[object, ...], str]
) -> dict[tuple[object, ...], str]:
    """The client's tables, each with its stream. Two streams cannot load the same table."""
    schema = (database_label(client.dsn), client.schema_name)
    claims: dict[tuple[object, ...], str] = {}
    for table in METRIC_TABLES if client.metrics else ():
        if owner := owners.get((*schema, table)):
            raise SettingError(
                (client.name, "metrics"),
                f"{owner} already loads the table {client.schema_name}.{table}. Give one of the "
                "clients another `schema_name`.",
            )
        claims[(*schema, table)] = f"the setting `metrics` of {client.name}"
    for index, stream in enumerate(client.streams):
        for table in (stream.name, stream.history_table) if stream.history else (stream.name,):
            if owner := owners.get((*schema, table)) or claims.get((*schema, table)):
                raise SettingError(
                    (client.name, "endpoints", index),
                    f"{owner} already loads the table {client.schema_name}.{table}. Give one of "
                    "them another `name` or `schema_name`.",
                )
            claims[(*schema, table)] = f"{client.name}/{stream.name}"
    return claims
