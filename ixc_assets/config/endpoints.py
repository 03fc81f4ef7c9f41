"""Resolves one entry of `endpoints` from the YAML, its `Stream` and the catalog."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ixc_assets import catalog
from ixc_assets.config import cron
from ixc_assets.config.conditions import with_column_types
from ixc_assets.config.document import SettingError, SettingPath
from ixc_assets.config.overrides import Override, combined
from ixc_assets.config.resolved import StreamConfig
from ixc_assets.config.settings import EndpointIdentity, EndpointSettings, SourceName, parse
from ixc_assets.config.sources import choose_source, follows_table_rule
from ixc_assets.config.stream_classes import StreamClasses, declared_settings
from ixc_assets.errors import suggestion
from ixc_assets.stream import Stream

HEALTH_ASSET = "stream_health"
REPORT_MAIL = "report_mail"

# Leaves room for `_history` in PostgreSQL's 63 bytes.
_STREAM_NAME = re.compile(r"[a-z][a-z0-9_]{0,54}")


def resolve_endpoint(
    given: Any,
    at: SettingPath,
    classes: StreamClasses,
    overrides: Mapping[str, Override],
    of_client: Mapping[str, object],
    defaults: Mapping[str, object],
    sources: Sequence[SourceName],
) -> StreamConfig:
    """The first of these wins: the override, the entry, the client, the `Stream`, the defaults."""
    given = {"name": given} if isinstance(given, str) else given
    from_class = declared_settings(_class_of(given, at, classes), (*at, "stream"))
    name, entry = _identify(parse(EndpointIdentity, {**from_class, **given}, at), at)
    # An override of another setting must not change which stream this is.
    given = {**given, "name": name, "api_endpoint": entry.api_endpoint}
    resolve = partial(_resolve, given, at, classes, from_class, of_client, defaults, sources)
    return overrides.get(name, Override()).resolve(resolve, at)


def _class_of(given: Any, at: SettingPath, classes: StreamClasses) -> type[Stream]:
    reference = parse(EndpointIdentity, given, at).stream
    return classes.load(reference, (*at, "stream")) if reference else Stream


def _resolve(
    given: Mapping[str, Any],
    at: SettingPath,
    classes: StreamClasses,
    from_class: Mapping[str, Any],
    of_client: Mapping[str, object],
    defaults: Mapping[str, object],
    sources: Sequence[SourceName],
    override: Override,
) -> StreamConfig:
    declared, changes = _class_of({**given, **override.settings}, at, classes), override.settings
    if "stream" in changes:
        changes = combined(declared_settings(declared, (*at, "stream")), changes)
    identity = {**from_class, **given, **changes, "name": given["name"]}
    name, entry = _identify(parse(EndpointIdentity, identity, at), at)
    from_catalog = {k: v for k, v in vars(entry).items() if k in EndpointSettings.model_fields}
    del from_catalog["personal"]  # The catalog's list of columns, and not the setting.
    if not entry.weekly_full:
        # The client's `full_schedule` applies only to tables that can be read in one night.
        of_client = {key: value for key, value in of_client.items() if key != "full_schedule"}
        from_catalog["full_schedule"] = cron.OFF
    chosen = combined({**from_class, **of_client, **given}, changes)
    chosen |= {"name": name, "api_endpoint": entry.api_endpoint}
    settings = parse(EndpointSettings, {**defaults, **from_catalog, **chosen}, at)
    resolved: dict[str, Any] = {
        setting: with_column_types(getattr(settings, setting), entry, settings.pk_column)
        for setting in ("where", "recheck")
    }
    try:
        resolved["source"], resolved["table"] = choose_source(settings, entry, sources, at)
    except SettingError:
        if settings.enabled:
            raise
        # A shared list may have a stream that this client cannot read, and so has paused.
        resolved["source"] = sources[0]
        resolved["table"] = entry.api_endpoint if sources[0] == "mariadb" else None
    resolved["follows_table_rule"] = follows_table_rule(settings, entry, resolved["table"])
    stream = StreamConfig.model_construct(
        **dict(settings) | resolved, model=declared.schema, entry=entry, chosen=frozenset(chosen)
    )
    # The user may keep private a column that only the catalog chose for the cursor.
    is_private = str(stream.replication_key).lower() in stream.exclude | stream.hash
    may_be_full = stream.strategy == "full" or "strategy" not in chosen
    if is_private and "replication_key" not in chosen and may_be_full:
        stream = stream.model_copy(update={"replication_key": None, "strategy": "full"})
    _refuse_contradictions(stream, at)
    return stream


def _identify(settings: EndpointIdentity, at: SettingPath) -> tuple[str, catalog.Entry]:
    entries = catalog.entries()
    names = {entry.api_endpoint: name for name, entry in entries.items()}
    is_listed = settings.name in entries or settings.name in names
    endpoint = settings.api_endpoint or (None if is_listed else settings.table)
    name = settings.name or (endpoint and names.get(endpoint, endpoint))
    if not name:
        raise SettingError(
            at, "this entry needs a `name`. Run `ixc-assets streams` to list the known names."
        )
    if not _STREAM_NAME.fullmatch(name) or name in (HEALTH_ASSET, REPORT_MAIL):
        raise SettingError(
            (*at, "name"),
            "a stream's name is also its table's name. Use up to 55 lower-case letters, digits and _, "
            f"start with a letter, and do not use `{HEALTH_ASSET}` or `{REPORT_MAIL}`."
            f"{suggestion(name, entries)}",
        )
    is_action = catalog.is_action(endpoint or name) and (endpoint or name not in entries)
    if is_action and not settings.table:
        raise SettingError(
            (*at, "api_endpoint"),
            f"`{endpoint or name}` is an action that changes data in IXC, not a listing. Remove it.",
        )
    if endpoint or name in names:
        return name, catalog.entry_for(endpoint or name)
    if name not in entries:
        raise SettingError(
            (*at, "name"),
            f"`{name}` is not in the catalog.{suggestion(name, entries)} To load another IXC endpoint, "
            "add its `api_endpoint`. For another table of IXC's database, add its `table`.",
        )
    return name, entries[name]


def _refuse_contradictions(stream: StreamConfig, at: SettingPath) -> None:
    if stream.strategy == "delta" and not stream.replication_key:
        raise SettingError(
            (*at, "strategy"),
            f"`{stream.api_endpoint}` has no update timestamp. Use `append` or `full`, or name a column in "
            "`replication_key`.",
        )
    key = stream.pk_column.lower()
    timestamp = str(stream.replication_key)
    numbers = [*stream.entry.columns.get("bigint", ()), *stream.entry.columns.get("numeric", ())]
    if timestamp.lower() in (key, *map(str.lower, numbers)):
        raise SettingError(
            (*at, "replication_key"),
            f"`{timestamp}` holds numbers, but the cursor needs dates. To fetch only the new keys, "
            "remove this line and use `strategy: append`.",
        )
    if stream.types.get(key, "bigint") != "bigint":
        raise SettingError(
            (*at, "types"), f"the key `{key}` is always a bigint. Remove it from `types`."
        )
    for column in stream.keep_personal & stream.exclude:
        raise SettingError(
            (*at, "keep_personal"), f"`{column}` is also in `exclude`. Remove it from one of them."
        )
    for column in filter(stream.omits_as_personal, (stream.pk_column, timestamp)):
        raise SettingError(
            at,
            f"the sync needs the original values of `{column}`, and `personal: exclude` would leave "
            "it out. Add it to `keep_personal`.",
        )
    needed = {key, str(stream.replication_key).lower()}
    for setting, columns in (("exclude", stream.exclude), ("hash", stream.hash)):
        for column in needed & columns:
            raise SettingError(
                (*at, setting),
                f"the sync needs the original values of `{column}`. Remove it from this list.",
            )
