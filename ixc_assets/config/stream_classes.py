"""Imports a user's `Stream` class, and reads the settings that it declares."""

import importlib
import inspect
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from pydantic import BaseModel

from ixc_assets.config.document import SettingError, SettingPath
from ixc_assets.config.settings import EndpointSettings
from ixc_assets.errors import suggestion
from ixc_assets.stream import Stream


class _SiblingFinder:
    """Finds the modules beside a config. It is asked last, so it hides no installed package.

    It stays after the config is loaded, because a validator may import a module when it runs.
    """

    def __init__(self) -> None:
        self._folders: list[str] = []

    def add(self, folder: str) -> None:
        self._folders = list(dict.fromkeys([folder, *self._folders]))
        if self not in sys.meta_path:
            sys.meta_path.append(self)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._folders) if path is None else None


_SIBLINGS = _SiblingFinder()


class StreamClasses:
    """Imports the `module:Class` of `stream:`, from beside the config or from what is installed."""

    def __init__(self, folder: Path) -> None:
        self._folder = str(folder)
        self._modules: dict[str, ModuleType] = {}

    def load(self, reference: str, at: SettingPath) -> type[Stream]:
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
            _SIBLINGS.add(self._folder)
            importlib.invalidate_caches()
            spec = PathFinder.find_spec(name.partition(".")[0], [self._folder])
            # A file runs again, because a long-lived worker must see the schema as it is now.
            if spec and not (spec.submodule_search_locations and spec.name in sys.modules):
                _run(spec)
            self._modules[name] = importlib.import_module(name)
        return self._modules[name]


def _run(spec: ModuleSpec) -> None:
    if spec.loader:  # A folder without `__init__.py` has none.
        module = sys.modules[spec.name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[spec.name]
            raise


def declared_settings(declared: type[Stream], at: SettingPath) -> dict[str, object]:
    """Refuses any other attribute, since a misspelt `hash` would store the column unhashed."""
    known = {*EndpointSettings.model_fields, "schema"}
    given = {n: getattr(declared, n) for n in dir(declared) if not n.startswith("_")}
    for name, value in given.items():
        is_helper = inspect.isroutine(value) or (declared.schema and inspect.isclass(value))
        if name in known or is_helper:
            continue
        hint = suggestion(name, known) or suggestion(name.partition("_")[0], known)
        if hint or not name.isupper():
            raise SettingError(
                at,
                f"`{declared.__name__}.{name}` is not a setting.{hint} If it is an attribute of your "
                "own, start its name with _.",
            )
    return {n: given[n] for n in EndpointSettings.model_fields if given.get(n) is not None}
