"""Runs a user's pydantic model over the rows of a page."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from operator import itemgetter
from types import NoneType
from typing import Any

import msgspec
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from ixc_assets.records.privacy import bare_tax_id
from ixc_assets.records.sanitize import sanitize_column
from ixc_assets.records.schema import input_names
from ixc_assets.rows import Rows

Errors = list[dict[str, Any]]
WITHHELD = "Message withheld: it could show a value that is not stored in clear."


@dataclass(frozen=True)
class ValidationResult:
    errors: dict[int, Errors]
    """The rejected rows, by row number."""
    changed: Mapping[str, Sequence[str]]
    """The model's values for the other rows, for each column where they may differ from IXC's."""


class Validator:
    def __init__(self, model: type[BaseModel], hashed: Collection[str]) -> None:
        self._model = model
        self._hashed = hashed
        self._reads_whole_row = bool(
            model.__pydantic_decorators__.model_validators
            or model.__pydantic_decorators__.root_validators
            or model.model_config.get("extra") in ("allow", "forbid")
        )

    def validate(self, rows: Rows, keeps: Callable[[str], bool]) -> ValidationResult:
        """The model receives the columns that it names. If it reads whole rows, it gets all stored ones."""
        ixc_names = self._ixc_names(rows.names)
        inputs = {name: ixc_name for name, ixc_name in ixc_names.values() if ixc_name in rows.names}
        if self._reads_whole_row:
            inputs |= {s: s for s in rows.names if keeps(s) and s not in inputs.values()}
        private = {n for n, s in inputs.items() if s.lower() in self._hashed or not keeps(s)}
        clean = {ixc_name: sanitize_column(rows.column(ixc_name)) for ixc_name in inputs.values()}
        columns = [[value or None for value in clean[ixc_name]] for ixc_name in inputs.values()]
        records = zip(*columns, strict=True) if columns else [()] * len(rows)
        names = list(inputs)
        validate = self._model.__pydantic_validator__.validate_python
        accepted = []
        errors = {}
        for number, values in enumerate(records):
            try:
                model = validate(dict(zip(names, values)))  # noqa: B905
                if model is None:
                    raise TypeError("A model validator returned None. End it with `return self`.")
                accepted.append(model.__dict__)
            except (Exception, SystemExit) as error:
                secrets = {n: v for n, v in zip(names, values, strict=True) if n in private}
                errors[number] = _describe(error, secrets)
        changed = {}
        for field, (_, ixc_name) in ixc_names.items():
            texts = _as_texts(list(map(itemgetter(field), accepted)))
            if texts != clean.get(ixc_name):
                changed[ixc_name] = texts
        return ValidationResult(errors, changed)

    def _ixc_names(self, listed: Collection[str]) -> dict[str, tuple[str, str]]:
        """For each field: the name under which the model reads it, and the IXC column that supplies it."""
        spelling = {ixc_name.lower(): ixc_name for ixc_name in listed} | {s: s for s in listed}
        ixc_names = {}
        for field, info in self._model.model_fields.items():
            names = input_names(field, info)
            found = (spelling.get(name) or spelling.get(name.lower()) for name in names)
            ixc_names[field] = (names[0], next(filter(None, found), names[0]))
        return ixc_names


def _describe(error: BaseException, private: Mapping[str, str | None]) -> Errors:
    details: list[Mapping[str, Any]]
    if isinstance(error, ValidationError):
        details = [*error.errors(include_url=False, include_context=False, include_input=False)]
    else:
        details = [{"loc": (), "type": type(error).__name__, "msg": str(error)}]
    described = []
    for detail in details:
        location, message = detail["loc"], detail["msg"]
        if private and _may_show(private, location, detail["type"], message):
            location, message = location[:1], WITHHELD
        described.append(
            {
                "loc": [_storable(step) if isinstance(step, str) else step for step in location],
                "type": _storable(detail["type"]),
                "msg": _storable(message),
            }
        )
    return described


def _may_show(private: Mapping[str, str | None], loc: Sequence[Any], kind: str, msg: str) -> bool:
    if not loc:
        return True
    if loc[0] in private:
        # A custom validator's message may contain the value in any form. Pydantic's messages do not.
        return not kind.startswith(("missing", "string_", "int_", "decimal_", "literal_"))
    values = filter(None, private.values())
    return any(
        form.lower() in msg.lower() for value in values for form in (value, bare_tax_id(value))
    )


def _storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()


def _as_texts(values: list[Any]) -> list[str]:
    """Converts a column to text. The common case, where all values have one simple type, is faster."""
    kinds = set(map(type, values)) - {NoneType}
    if kinds <= {str, Decimal, date}:
        return [text or "" for text in msgspec.to_builtins(values)]
    if kinds == {int}:
        return ["" if value is None else f"{value}" for value in values]
    if kinds == {datetime} and not any(value and value.tzinfo for value in values):
        return [text.replace("T", " ") if text else "" for text in msgspec.to_builtins(values)]
    return list(map(_as_text, values))


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return (value.replace(tzinfo=None) if value.tzinfo else value).isoformat(" ")
    if isinstance(value, Enum):
        return _as_text(value.value)
    if isinstance(value, dict | list | tuple | set | BaseModel):
        return to_json(value, fallback=str).decode()
    return str(value)
