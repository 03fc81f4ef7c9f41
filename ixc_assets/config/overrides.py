"""A client's `overrides`, which change some streams of an `endpoints` list that clients share."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ixc_assets.config.document import SettingError, SettingPath
from ixc_assets.config.resolved import StreamConfig
from ixc_assets.config.settings import EndpointSettings, listed
from ixc_assets.errors import suggestion

_ADDED_TO = ("hash", "exclude", "indexes")
_OF_PRIVACY = ("hash", "exclude", "fields", "personal", "stream")


@dataclass(frozen=True)
class Override:
    at: SettingPath = ()
    settings: Mapping[str, Any] = field(default_factory=dict)

    def resolve(
        self, resolve: Callable[["Override"], StreamConfig], entry_at: SettingPath
    ) -> StreamConfig:
        """An error gets the override's line, unless the entry alone has the same error."""
        try:
            return resolve(self)
        except SettingError as error:
            if not self.settings or error.location[: len(entry_at)] != entry_at:
                raise
            within, problem = error.location[len(entry_at) :], error.problem
        try:
            resolve(Override())
        except SettingError as error:
            if error.problem == problem and error.location[len(entry_at) :][:1] == within[:1]:
                raise
        is_own = within and within[0] in self.settings
        raise SettingError((*self.at, *within) if is_own else self.at, problem)


def read_overrides(given: Mapping[str, Any], at: SettingPath) -> dict[str, Override]:
    for name, settings in given.items():
        if not isinstance(settings, dict):
            raise SettingError(
                (*at, name),
                "this must be a stream's name with a block of settings under it, as in "
                "`titulos: {indexes: [status]}`. Check the indentation.",
            )
        if "name" in settings:
            raise SettingError(
                (*at, name, "name"), "an override cannot rename a stream. Remove this line."
            )
        for setting in _ADDED_TO:
            if settings.get(setting) == []:
                raise SettingError(
                    (*at, name, setting),
                    f"an override can only add columns to `{setting}`. To remove one, remove it "
                    "from `endpoints`, and add it to the `overrides` of the clients that need it.",
                )
    return {name: Override((*at, name), settings) for name, settings in given.items()}


def combined(base: Mapping[str, Any], override: Mapping[str, Any]) -> dict[str, Any]:
    """Lists of columns only grow, so that no override stores a private column in clear."""
    result = {**base, **override}
    for setting in base.keys() & override.keys():
        old, new = base[setting], override[setting]
        if setting in _ADDED_TO:
            result[setting] = [*_items(new), *_items(old)]
        elif setting == "types" and isinstance(old, Mapping) and isinstance(new, Mapping):
            result[setting] = {**old, **new}
    return result


def refuse_unknown(overrides: Mapping[str, Override], streams: Sequence[StreamConfig]) -> None:
    names = [stream.name for stream in streams]
    by_endpoint = {stream.api_endpoint: stream.name for stream in streams}
    for name, override in overrides.items():
        if name not in names:
            hint = suggestion(by_endpoint.get(name, name), names)
            if not hint and name in EndpointSettings.model_fields:
                hint = " It is a setting, so put it under a stream's name, indented."
            raise SettingError(
                override.at,
                "this is not one of the client's streams."
                + (hint or f" Its streams are: {', '.join(names)}."),
            )


def refuse_lost_privacy(
    client: str, block: Any, replaced: Collection[tuple[SettingPath, Any]]
) -> None:
    """`<<` replaces a whole key, so a client's own `overrides` could drop a shared `hash`."""
    at = (client, "overrides")
    kept = dict(_privacy_settings(at, block.get("overrides")))
    for path, value in replaced:
        for place, lost in _privacy_settings(path, value) if path[:2] == at else ():
            stream, setting = place[2:]
            has_all = _columns(lost) <= _columns(kept.get(place, []))
            if place not in kept or (setting in _ADDED_TO and not has_all):
                raise SettingError(
                    path,
                    f"this replaces the shared `{setting}` of `{stream}`, so private columns could "
                    f"be stored. Repeat that `{setting}` here, or move it to `endpoints`.",
                )


def _privacy_settings(path: SettingPath, value: Any) -> Iterator[tuple[SettingPath, Any]]:
    """Each as (client, "overrides", stream, setting), with its value."""
    if len(path) == 4 and path[3] in _OF_PRIVACY and value:
        yield path, value
    elif len(path) < 4 and isinstance(value, dict):
        for key, item in value.items():
            yield from _privacy_settings((*path, key), item)


def _columns(value: object) -> set[str]:
    return {str(item).strip().lower() for item in _items(value)}


def _items(value: object) -> list[Any]:
    """Any other value becomes one item, which validation then refuses."""
    items = listed(value)
    return [*items] if isinstance(items, list | tuple | set | frozenset) else [items]
