"""One page of listed rows, made ready for COPY: sanitized, validated, typed, and kept private."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter

import msgspec

from ixc_assets.config.resolved import StreamConfig
from ixc_assets.records.cells import escape, to_cells
from ixc_assets.records.columns import RESCUED, Column, Columns
from ixc_assets.records.privacy import digest
from ixc_assets.records.sanitize import sanitize, sanitize_column
from ixc_assets.records.validation import Errors, Validator

Row = Mapping[str, str]
Table = dict[str, Sequence[str]]


@dataclass(frozen=True)
class Batch:
    extracted: int
    repeated: int
    keys: list[int]
    """Of valid and rejected rows alike."""
    keyless: list[str]
    columns: tuple[Column, ...]
    """Every column that the stream stores, as of this page."""
    names: Mapping[str, str]
    copied_columns: list[str]
    rows: bytes
    rejected: bytes
    """COPY text of key, key_value, record and errors."""


class BatchMaker:
    def __init__(self, stream: StreamConfig, columns: Columns, hash_key: bytes) -> None:
        self._columns = columns
        self._hash_key = hash_key
        self._validator = Validator(stream.schema, stream.hash) if stream.schema else None
        self._no_key: Errors = [
            {"loc": [stream.pk_column], "type": "unusable_key", "msg": "Not a whole number."}
        ]

    def make(self, rows: Sequence[Row], keys: Sequence[int | None]) -> Batch:
        # Of two rows with one key, the later one wins.
        by_key = {key: row for key, row in zip(keys, rows, strict=True) if key is not None}
        table = _transpose(list(by_key.values()))
        self._columns.add(table)
        table[self._columns.key.source] = list(map(str, by_key))
        letters = []
        if self._validator and by_key:
            errors, table = self._validate(self._validator, table)
            letters += [
                _letter(str(key), str(key), self._record(row), errors[number])
                for number, (key, row) in enumerate(by_key.items())
                if number in errors
            ]
        records = [self._record(row) for row, key in zip(rows, keys, strict=True) if key is None]
        keyless = {hashlib.sha256(record.encode()).hexdigest(): record for record in records}
        letters += [_letter(key, "", record, self._no_key) for key, record in keyless.items()]
        copied_columns, copy_text = self._copy_text(table)
        return Batch(
            extracted=len(rows),
            repeated=len(rows) - len(by_key) - len(keyless),
            keys=list(by_key),
            keyless=list(keyless),
            columns=tuple(self._columns.stored.values()),
            names=dict(self._columns.names),
            copied_columns=copied_columns,
            rows=copy_text.encode(errors="replace"),
            rejected="\n".join(letters).encode(),
        )

    def _validate(self, validator: Validator, table: Table) -> tuple[dict[int, Errors], Table]:
        verdict = validator.validate(table, self._columns.keeps)
        if verdict.errors:
            size = len(table[self._columns.key.source])
            valid = [number for number in range(size) if number not in verdict.errors]
            table = {source: [values[n] for n in valid] for source, values in table.items()}
        self._columns.add(verdict.values)
        # Paging and reconciliation go by IXC's key, so a model cannot change it.
        key = self._columns.key.source
        return verdict.errors, table | verdict.values | {key: table[key]}

    def _copy_text(self, table: Table) -> tuple[list[str], str]:
        names = []
        cells = []
        rescued: defaultdict[int, dict[str, str]] = defaultdict(dict)
        for source, values in table.items():
            column = self._columns.stored.get(source)
            if column is None:
                continue
            if column.hashed:
                values = [digest(self._hash_key, value) for value in sanitize_column(values)]
            column_cells, misfits = to_cells(values, column.type)
            names.append(column.name)
            cells.append(column_cells)
            for number, value in misfits.items():
                rescued[number][column.name] = value
        if rescued:
            names.append(RESCUED)
            numbers = range(len(cells[0]))
            cells.append([escape(_json(rescued[n])) if n in rescued else "" for n in numbers])
        return names, "\n".join(map("\t".join, zip(*cells, strict=True)))

    def _record(self, row: Row) -> str:
        """The row as it came, less what may not be stored."""
        if not row.keys() <= self._columns.stored.keys():
            self._columns.add(row)
        record = {}
        for source, value in row.items():
            if column := self._columns.stored.get(source):
                record[source] = digest(self._hash_key, sanitize(value)) if column.hashed else value
        text = _json(record)
        if "\\u0000" in text:
            text = _json({k.replace("\0", ""): v.replace("\0", "") for k, v in record.items()})
        return text


def _transpose(rows: list[Row]) -> Table:
    names = list(rows[0]) if rows else []
    if len(names) > 1 and len(set(map(len, rows))) == 1:
        try:
            return dict(zip(names, zip(*map(itemgetter(*names), rows), strict=True), strict=True))
        except KeyError:
            pass
    return {name: [row.get(name, "") for row in rows] for name in dict.fromkeys(chain(*rows))}


def _letter(key: str, key_value: str, record: str, errors: Errors) -> str:
    return "\t".join([key, key_value, escape(record), escape(_json(errors))])


def _json(value: object) -> str:
    return msgspec.json.encode(value, order="sorted").decode()
