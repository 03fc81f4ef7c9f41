"""Reads YAML into plain text, lists and dicts. Errors give a line and never quote the file."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from dotenv import dotenv_values

from ixc_assets.errors import ConfigError

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_VALUES = 200_000

SettingPath = tuple[str | int, ...]

_VARIABLE = re.compile(r"\$(\$?)\{([^}]*)\}")
_VARIABLE_NAME = re.compile(r"[A-Za-z_]\w*")
_NULLS = {"", "~", "null", "Null", "NULL"}


class SettingError(Exception):
    """An error in one setting, before its file and line are attached."""

    def __init__(self, location: SettingPath, problem: str) -> None:
        self.location = location
        self.problem = problem


@dataclass
class Document:
    """Every scalar stays text, so that YAML reads no token as a number and no `N` as false."""

    path: Path
    content: Any = None
    lines: dict[SettingPath, int] = field(default_factory=dict)
    replaced: list[tuple[SettingPath, Any]] = field(default_factory=list)
    """The values that `<<` brought, and that a block's own key replaced."""

    def error(self, location: SettingPath, problem: str) -> ConfigError:
        nearest = (location[:length] for length in range(len(location), 0, -1))
        line = next((f", line {self.lines[at]}" for at in nearest if at in self.lines), "")
        setting = "".join(map(_step, location)).lstrip(".")
        # A problem comes through pydantic as one text: its first sentence is the cause.
        cause, *fix = re.split(r"(?<=\.) ", problem, maxsplit=1)
        return ConfigError(f"{self.path}{line}: {setting + ': ' if setting else ''}{cause}", *fix)


def _step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    # A misplaced colon can turn a secret into a key.
    return f".{step}" if re.fullmatch(r"[\w -]{1,50}", step) else ".(this key)"


def read_document(path: Path) -> Document:
    document = Document(path)
    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
        if len(source) > MAX_BYTES:
            raise SettingError(
                (), "the file is larger than the limit of 1 MB. Split it into several files."
            )
        _refuse_deep_nesting(source)
        root = yaml.compose(source, yaml.CBaseLoader)
        document.content = _plain(root, document) if root else None
    except FileNotFoundError:
        raise ConfigError(
            f"{path} does not exist.",
            "Run `ixc-assets init` to write one, or give the path of yours in --config or IXC_ASSETS_CONFIG.",
        ) from None
    except OSError as error:
        raise ConfigError(
            f"{path} cannot be read: {error.strerror}.", "Check the file's path and permissions."
        ) from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ConfigError(
            f"{path}{line}: this is not valid YAML: {error.problem}.",
            "Indent with ordinary spaces, not tabs or non-breaking spaces. Remove any ``` line. Put "
            "quotes around a value that starts with * or contains { or :.",
        ) from None
    except yaml.YAMLError:
        raise ConfigError(f"{path} is not UTF-8 text.", "Save it again as UTF-8.") from None
    except SettingError as error:
        raise document.error(error.location, error.problem) from None
    return document


def _refuse_deep_nesting(source: bytes) -> None:
    # The event parser is the only stage that does not recurse.
    depth = 0
    for event in yaml.parse(source, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise SettingError(
                (), f"the file is nested deeper than the limit of {MAX_DEPTH} levels."
            )


def _plain(root: yaml.Node, document: Document) -> Any:
    visits, lines = iter(range(MAX_VALUES)), document.lines

    def convert(node: yaml.Node, at: SettingPath, depth: int, taken: Collection[str] = ()) -> Any:
        if next(visits, None) is None or depth > MAX_DEPTH:
            limits = f"{MAX_VALUES:,} values or {MAX_DEPTH} levels"
            raise SettingError(
                (), f"with its anchors expanded, the file exceeds the limit of {limits}."
            )
        lines.setdefault(at, node.start_mark.line + 1)
        if isinstance(node, yaml.ScalarNode):
            return None if not node.style and node.value in _NULLS else node.value
        if isinstance(node, yaml.SequenceNode):
            return [convert(item, (*at, index), depth + 1) for index, item in enumerate(node.value)]
        own: dict[str, Any] = {}
        bases: list[yaml.Node] = []
        for key_node, value in node.value:
            if not isinstance(key_node, yaml.ScalarNode):
                raise SettingError(at, "a key must be a plain name.")
            key = key_node.value
            if key == "<<":
                bases += value.value if isinstance(value, yaml.SequenceNode) else [value]
                continue
            here = (*at, "<<", key) if key in taken else (*at, key)
            lines[here] = key_node.start_mark.line + 1
            if key in own:
                raise SettingError(here, "this key is repeated. Keep only one.")
            own[key] = convert(value, here, depth + 1)
            if key in taken:
                document.replaced.append(((*at, key), own[key]))
        for base in bases:
            if not isinstance(base, yaml.MappingNode):
                raise SettingError(at, "`<<` must name a block of settings.")
            own = convert(base, at, depth + 1, {*taken, *own}) | own
        return own

    return convert(root, (), 0)


def environment(config: Path) -> Mapping[str, str]:
    """The variables of the `.env` beside the config, and of the process, which take precedence."""
    path = config.parent / ".env"
    try:
        stored = dotenv_values(path, interpolate=False, encoding="utf-8-sig")
    except (OSError, UnicodeError):
        raise ConfigError(
            f"{path} cannot be read.", "Check its owner, and save it as UTF-8."
        ) from None
    return {name: value for name, value in [*stored.items(), *os.environ.items()] if value}


def expand(value: Any, variables: Mapping[str, str], at: SettingPath) -> Any:
    """Replaces `${VAR}` in every value, and leaves out the keys that have no value."""
    if isinstance(value, dict):
        given = {key: item for key, item in value.items() if item is not None}
        return {key: expand(item, variables, (*at, key)) for key, item in given.items()}
    if isinstance(value, list):
        return [expand(item, variables, (*at, index)) for index, item in enumerate(value)]

    def lookup(match: re.Match[str]) -> str:
        escaped, name = match.groups()
        if escaped:
            return match[0][1:]
        if not _VARIABLE_NAME.fullmatch(name):
            raise SettingError(at, "write a variable as ${NAME}, or a literal ${ as $${.")
        if name not in variables:
            raise SettingError(at, f"{name} is not set. Export it, or put it in the .env file.")
        return variables[name]

    return value and _VARIABLE.sub(lookup, value)
