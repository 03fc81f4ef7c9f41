"""Resolves one entry of `endpoints` from the YAML, its `Stream` and the catalog."""

import importlib
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import BaseModel

from ixc_assets import catalog
from ixc_assets.config import cron
from ixc_assets.config.document import Location, SettingError
from ixc_assets.config.resolved import StreamConfig
from ixc_assets.config.settings import EndpointSettings, HistorySettings, parse
from ixc_assets.errors import suggestion
from ixc_assets.stream import Stream

HEALTH_ASSET = "stream_health"

# Leaves room for `_history` in PostgreSQL's 63 bytes.
_STREAM_NAME = re.compile(r"[a-z][a-z0-9_]{0,54}")


class StreamClasses:
    """Imports the `module:Class` of `stream:`, from beside the config or from what is installed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}

    def load(self, reference: str, at: Location) -> type[Stream]:
        module_name, _, class_name = reference.partition(":")
        if not class_name:
            raise SettingError(at, "write it as module:Class, such as my_streams:ClienteStream.")
        try:
            module = self._import(module_name.removesuffix(".py"))
        except (Exception, SystemExit) as error:
            problem = f"importing `{module_name}` failed with {type(error).__name__}: {error}"
            raise SettingError(
                at, f"{problem}. Fix the module, or put it beside this file."
            ) from None
        found = getattr(module, class_name, None)
        if not (isinstance(found, type) and issubclass(found, Stream)):
            hint = suggestion(class_name, set(vars(module)) - {class_name})
            raise SettingError(at, f"`{module_name}` has no Stream named `{class_name}`.{hint}")
        schema: object = found.schema
        if schema is not None and not (isinstance(schema, type) and issubclass(schema, BaseModel)):
            raise SettingError(at, f"`{class_name}.schema` must be a pydantic model class.")
        return found

    def _import(self, name: str) -> ModuleType:
        if name not in self._modules:
            folder = str(self._folder)
            sys.path[:] = [folder, *(path for path in sys.path if path != folder)]
            if (self._folder / f"{name}.py").exists():
                # A long-lived worker must see the schema as it is now.
                sys.modules.pop(name, None)
                importlib.invalidate_caches()
            self._modules[name] = importlib.import_module(name)
        return self._modules[name]


def resolve_endpoint(
    given: Any,
    at: Location,
    classes: StreamClasses,
    overrides: Mapping[str, object],
    defaults: Mapping[str, object],
) -> StreamConfig:
    """`overrides` are what the YAML's client block says; `defaults` yield to the `Stream`."""
    given = {"name": given} if isinstance(given, str) else given
    reference = parse(EndpointSettings, given, at).stream
    declared = classes.load(reference, (*at, "stream")) if reference else Stream
    from_class = {
        key: value
        for key in EndpointSettings.model_fields
        if (value := getattr(declared, key, None)) is not None
    }
    settings = parse(EndpointSettings, {**defaults, **from_class, **overrides, **given}, at)
    name, entry = _identify(settings, at)
    fields = settings.fields or entry.fields
    history = settings.history
    stream = StreamConfig(
        name=name,
        api_endpoint=entry.api_endpoint,
        description=settings.description or entry.description,
        strategy=settings.strategy or entry.strategy,
        pk_column=settings.pk_column or entry.pk_column,
        filter_prefix=settings.filter_prefix or entry.filter_prefix,
        replication_key=settings.replication_key or entry.replication_key,
        page_size=settings.page_size,
        fields=frozenset(fields) if fields else None,
        exclude=settings.exclude,
        hash=settings.hash,
        types=settings.types,
        history=bool(history),
        history_columns=history.columns if isinstance(history, HistorySettings) else None,
        reconcile=settings.reconcile,
        lookback=settings.lookback,
        max_dead_letters=settings.max_dead_letters,
        schedule=None if settings.schedule == cron.OFF else settings.schedule,
        full_schedule=None if settings.full_schedule == cron.OFF else settings.full_schedule,
        schema=declared.schema,
        entry=entry,
    )
    _refuse_contradictions(stream, at)
    return stream


def _identify(settings: EndpointSettings, at: Location) -> tuple[str, catalog.Entry]:
    entries = catalog.entries()
    names = {entry.api_endpoint: name for name, entry in entries.items()}
    endpoint = settings.api_endpoint
    name = settings.name or (endpoint and names.get(endpoint, endpoint))
    if not name:
        raise SettingError(at, "give it a `name`. `ixc-assets streams` lists the known ones.")
    if not _STREAM_NAME.fullmatch(name) or name == HEALTH_ASSET:
        raise SettingError(
            (*at, "name"),
            "a stream's name is its table's: up to 55 lower-case letters, digits and _, starting "
            f"with a letter, and not `{HEALTH_ASSET}`.{suggestion(name, entries)}",
        )
    if catalog.is_action(endpoint or name) and (endpoint or name not in entries):
        raise SettingError(
            (*at, "api_endpoint"),
            f"`{endpoint or name}` is an action that changes data in IXC, not a listing. Remove it.",
        )
    if endpoint or name in names:
        return name, catalog.entry_for(endpoint or name)
    if name not in entries:
        raise SettingError(
            (*at, "name"),
            f"`{name}` is not in the catalog.{suggestion(name, entries)} For another listing, "
            "add its `api_endpoint`.",
        )
    return name, entries[name]


def _refuse_contradictions(stream: StreamConfig, at: Location) -> None:
    if stream.strategy == "delta" and not stream.replication_key:
        raise SettingError(
            (*at, "strategy"),
            f"`{stream.api_endpoint}` lists no update column. Use `full`, or name one in "
            "`replication_key`.",
        )
    key = stream.pk_column.lower()
    if stream.types.get(key, "bigint") != "bigint":
        raise SettingError((*at, "types"), f"the key `{key}` is always a bigint. Remove it here.")
    needed = {key, str(stream.replication_key).lower()}
    for setting, columns in (("exclude", stream.exclude), ("hash", stream.hash)):
        for column in needed & columns:
            raise SettingError(
                (*at, setting), f"syncing needs `{column}` as it is. Remove it here."
            )
