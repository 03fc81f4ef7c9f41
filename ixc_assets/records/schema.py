"""Reads column names, types and a fingerprint from a user's pydantic model, without running it."""

import hashlib
import inspect
import re
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import pydantic
from pydantic import AliasChoices, BaseModel
from pydantic.fields import FieldInfo

# In this order, since a bool is an int and a datetime is a date.
_TYPES: list[tuple[tuple[Any, ...], str]] = [
    ((bool,), "boolean"),
    ((int,), "bigint"),
    ((Decimal,), "numeric"),
    ((float,), "double precision"),
    ((datetime, pydantic.NaiveDatetime, pydantic.AwareDatetime), "timestamp"),
    ((pydantic.PastDatetime, pydantic.FutureDatetime), "timestamp"),
    ((date, pydantic.PastDate, pydantic.FutureDate), "date"),
    ((time,), "time"),
    ((dict, list, tuple, set, BaseModel), "jsonb"),
]
_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_REPR_TOKEN = re.compile(rf"{_STRING}| at 0x[0-9a-fA-F]+|, |.", re.DOTALL)
_DICT_ITEM = re.compile(rf"(?:{_STRING}|<[^>]*+>|[^'\"<:])++: ")
_OPENING, _CLOSING = set("([{<"), set(")]}>")


def input_names(name: str, field: FieldInfo) -> list[str]:
    """The column names that a field reads, in its order of preference."""
    alias = field.validation_alias
    choices = alias.choices if isinstance(alias, AliasChoices) else [alias]
    return [choice for choice in choices if isinstance(choice, str)] or [name]


def schema_types(model: type[BaseModel] | None) -> dict[str, str]:
    """PostgreSQL types by lower-case column name."""
    return {
        column.lower(): kind
        for name, field in (model.model_fields if model else {}).items()
        if (kind := _column_type(field.annotation))
        for column in input_names(name, field)
    }


def schema_columns(model: type[BaseModel] | None) -> set[str]:
    fields = model.model_fields if model else {}
    return {column.lower() for name, field in fields.items() for column in input_names(name, field)}


def schema_fingerprint(model: type[BaseModel] | None) -> str:
    """Changes when the model's fields change, or any file that defines it or one of its bases."""
    if model is None:
        return ""
    fields = [
        (name, _stable(str(field.annotation)), field.is_required())
        for name, field in model.model_fields.items()
    ]
    fingerprint = hashlib.sha256(repr((model.__qualname__, fields)).encode())
    for base in model.__mro__[: model.__mro__.index(BaseModel)]:
        with suppress(TypeError, OSError):  # A model built at run time has no file.
            fingerprint.update(Path(inspect.getfile(base)).read_bytes())
    return fingerprint.hexdigest()[:16]


def _stable(text: str) -> str:
    """A repr without what differs between processes: addresses, and the order of sets."""
    groups: list[list[str]] = [[""]]
    for token in _REPR_TOKEN.findall(text):
        if token in _OPENING:
            groups.append([token, ""])
        elif token in _CLOSING and len(groups) > 1:
            opening, *items = groups.pop()
            groups[-1][-1] += opening + ", ".join(_ordered(opening, items)) + token
        elif token == ", " and len(groups) > 1:
            groups[-1].append("")
        elif not token.startswith(" at 0x"):
            groups[-1][-1] += token
    return "".join(group[0] + ", ".join(group[1:]) for group in groups)


def _ordered(opening: str, items: list[str]) -> list[str]:
    # Dicts and sets of numbers already have a stable order, and stored fingerprints depend on it.
    is_dict = all(_DICT_ITEM.match(item) for item in items)
    numbers = all(re.fullmatch(r"[-\d.e]+", item) for item in items)
    return sorted(items) if opening == "{" and not (is_dict or numbers) else items


def _column_type(annotation: Any) -> str | None:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is Any:
        return None
    if origin is Annotated:
        return _column_type(arguments[0])
    if origin in (Union, UnionType, Literal):
        members = map(type, arguments) if origin is Literal else arguments
        kinds = {_column_type(member) for member in members if member is not NoneType}
        return kinds.pop() if len(kinds) == 1 else "text"
    python_type = origin or annotation
    for bases, kind in _TYPES:
        if isinstance(python_type, type) and issubclass(python_type, bases):
            return kind
    return "text"
