"""Imports a user's `Stream` class, and reads the settings that it declares."""

import importlib
import inspect
import sys
from pathlib import Path
from types import ModuleType

from pydantic import BaseModel

from ixc_assets.config.document import SettingError, SettingPath
from ixc_assets.config.settings import EndpointSettings
from ixc_assets.errors import suggestion
from ixc_assets.stream import Stream


class StreamClasses:
    """Imports the `module:Class` of `stream:`, from beside the config or from what is installed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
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
            folder = str(self._folder)
            sys.path[:] = [folder, *(path for path in sys.path if path != folder)]
            if (self._folder / f"{name}.py").exists():
                # A long-lived worker must see the schema as it is now.
                sys.modules.pop(name, None)
                importlib.invalidate_caches()
            self._modules[name] = importlib.import_module(name)
        return self._modules[name]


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
