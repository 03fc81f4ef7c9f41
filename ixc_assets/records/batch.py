"""Prepares one page of rows for COPY: sanitizes, validates, hashes and converts the values."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import msgspec

from ixc_assets.config.resolved import StreamConfig
from ixc_assets.records.columns import RESCUED, Column, Columns
from ixc_assets.records.copy_text import copy_text, escape
from ixc_assets.records.privacy import digest
from ixc_assets.records.sanitize import rewrite_dates, sanitize, sanitize_column
from ixc_assets.records.validation import Errors, Validator
from ixc_assets.rows import Rows

_TOO_WIDE: Errors = [
    {
        "loc": [],
        "type": "too_wide",
        "msg": "The row is too large for PostgreSQL to store. Add some columns to `exclude`.",
    }
]


@dataclass(frozen=True)
class Batch:
    extracted: int
    repeated: int
    keys: list[int]
    """The keys of both valid and rejected rows."""
    valid_keys: list[int]
    """One for each line of `rows`."""
    keyless: list[str]
    listed: tuple[str, ...]
    lacking: list[str]
    """The table's columns that IXC did not return with these rows."""
    columns: tuple[Column, ...]
    """Every column that the stream stores, as of this page."""
    names: Mapping[str, str]
    copied_columns: list[str]
    rows: bytes
    rejected: bytes
    """COPY text of key, key_value, record and errors."""
    as_too_wide: Callable[[int], bytes]
    """Builds that COPY text for a valid row that PostgreSQL rejects as too large."""


class BatchMaker:
    def __init__(
        self,
        stream: StreamConfig,
        columns: Columns,
        hash_key: bytes,
        existing: Collection[str] = (),
    ) -> None:
        """`existing` are the columns, in IXC's spelling, for which the table already has values."""
        self._existing = existing
        self._columns = columns
        self._hash_key = hash_key
        self._validator = Validator(stream.model, stream.hash) if stream.model else None
        self._no_key: Errors = [
            {
                "loc": [stream.pk_column],
                "type": "unusable_key",
                "msg": "The key is not a whole number.",
            }
        ]

    def make(self, listed: Rows, keys: Sequence[int | None]) -> Batch:
        self._columns.add(listed.names)
        rewrite_dates(listed, self._columns.unrecognized_dates)
        # Of two rows with one key, the later one wins.
        numbers = {key: number for number, key in enumerate(keys) if key is not None}
        records = [self._record(listed, number) for number, key in enumerate(keys) if key is None]
        keyless = {hashlib.sha256(record.encode()).hexdigest(): record for record in records}
        dead_letters = [
            _dead_letter(key, "", record, self._no_key) for key, record in keyless.items()
        ]
        rows = listed if len(numbers) == len(listed) else listed.pick(numbers.values())
        valid_keys = list(numbers)
        if self._validator and rows:
            rows, valid_keys, rejected = self._validate(self._validator, rows, valid_keys)
            dead_letters += rejected
        rows = self._hashed(rows)
        columns = [self._columns.stored.get(ixc_name) for ixc_name in rows.names]
        return Batch(
            extracted=len(listed),
            repeated=len(listed) - len(numbers) - len(keyless),
            keys=list(numbers),
            valid_keys=valid_keys,
            keyless=list(keyless),
            listed=listed.names if listed else (),
            lacking=[
                column.name
                for ixc_name in self._existing
                if rows
                and ixc_name not in listed.names
                and (column := self._columns.stored.get(ixc_name))
            ],
            columns=tuple(self._columns.stored.values()),
            names=dict(self._columns.names),
            copied_columns=[RESCUED, *(column.name for column in columns if column)],
            rows=copy_text(rows, columns),
            rejected="\n".join(dead_letters).encode(),
            as_too_wide=lambda key: _dead_letter(
                str(key), str(key), self._record(listed, numbers[key]), _TOO_WIDE
            ).encode(),
        )

    def _validate(
        self, validator: Validator, rows: Rows, keys: list[int]
    ) -> tuple[Rows, list[int], list[str]]:
        result = validator.validate(rows, self._columns.keeps)
        dead_letters = [
            _dead_letter(str(keys[number]), str(keys[number]), self._record(rows, number), errors)
            for number, errors in result.errors.items()
        ]
        # Paging and reconciliation use IXC's key, so a model cannot change it.
        changed = {s: v for s, v in result.changed.items() if s != self._columns.key.ixc_name}
        self._columns.add(changed)
        valid = [number for number in range(len(rows)) if number not in result.errors]
        return rows.pick(valid).with_columns(changed), [keys[n] for n in valid], dead_letters

    def _hashed(self, rows: Rows) -> Rows:
        hashed = (column.ixc_name for column in self._columns.stored.values() if column.hashed)
        return rows.with_columns(
            {
                ixc_name: [
                    digest(self._hash_key, v) for v in sanitize_column(rows.column(ixc_name))
                ]
                for ixc_name in hashed
            }
        )

    def _record(self, rows: Rows, number: int) -> str:
        """The row as IXC returned it, in JSON, with private columns removed or hashed."""
        stored = self._columns.stored
        record = {
            ixc_name: digest(self._hash_key, sanitize(value)) if column.hashed and value else value
            for ixc_name, value in rows.record(number).items()
            if (column := stored.get(ixc_name))
        }
        text = _json(record)
        if "\\u0000" in text:
            text = _json({ixc_name: v and v.replace("\0", "") for ixc_name, v in record.items()})
        return text


def _dead_letter(key: str, key_value: str, record: str, errors: Errors) -> str:
    return "\t".join([key, key_value, escape(record), escape(_json(errors))])


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
