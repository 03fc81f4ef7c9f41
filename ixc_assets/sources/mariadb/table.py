"""Reads a table's definition, and refuses a table that cannot be read in small ranges of keys."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pymysql.converters import escape_string

from ixc_assets.config import StreamConfig
from ixc_assets.errors import ConfigError, suggestion
from ixc_assets.keys import Span
from ixc_assets.sources.mariadb.server import Server

Kind = Literal["integer", "number", "bit", "moment", "text", "binary", "other"]

_TYPES: dict[Kind, str] = {
    "integer": "tinyint smallint mediumint int bigint",
    "number": "decimal float double year",
    "bit": "bit",
    "moment": "date datetime timestamp",
    "text": "char varchar tinytext text mediumtext longtext enum set",
    "binary": "binary varbinary tinyblob blob mediumblob longblob geometry point linestring polygon "
    "multipoint multilinestring multipolygon geometrycollection",
}
_KINDS = {name: kind for kind, names in _TYPES.items() for name in names.split()}
# The first pattern that matches a column's definition gives its type in PostgreSQL. `year` and
# `time` are text, because they can hold `0000` and `-838:00:00`.
_STORED_AS = {
    r"\w+(\([\d,]+\))? unsigned zerofill": "text",
    r"bigint\S* unsigned|bit\(64\)|decimal|float|double": "numeric",
    r"(tiny|small|medium|big)?int\b|bit": "bigint",
    r"datetime|timestamp": "timestamp",
    r"date": "date",
}
_COLUMNS = """
    SELECT column_name, data_type, column_type, is_nullable, column_key
    FROM information_schema.columns WHERE table_schema = database() AND table_name = {table}
      AND find_in_set('select', privileges) ORDER BY ordinal_position
"""
# `column_key` says PRI for each part of a key, and the user may have no grant on its other parts.
_UNIQUE_COLUMNS = """
    SELECT MIN(column_name) FROM information_schema.statistics
    WHERE table_schema = database() AND table_name = {table} AND NOT non_unique
    GROUP BY index_name HAVING COUNT(*) = 1
"""


def identifier(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def literal(text: str) -> str:
    return f"'{escape_string(text)}'"


@dataclass(frozen=True)
class TableColumn:
    name: str
    kind: Kind
    definition: str
    """Such as `int(5) unsigned zerofill`."""
    is_nullable: bool
    is_unique: bool
    is_indexed: bool
    """Whether it is the first column of an index."""

    @property
    def sql(self) -> str:
        return identifier(self.name)

    @property
    def exact_sql(self) -> str:
        """MariaDB shows six digits of a FLOAT. This shows more, if six are not enough to identify it."""
        if self.definition.split()[0] != "float":
            return self.sql
        name, double = self.sql, f"CAST({self.sql} AS DOUBLE)"
        longer = (f"ROUND({double}, {n} - FLOOR(LOG10(ABS({name}))))" for n in (6, 7, 8))
        texts = (f"CONCAT({number})" for number in (name, *longer))
        cases = " ".join(f"WHEN CAST({text} AS FLOAT) = {name} THEN {text}" for text in texts)
        return f"CASE {cases} ELSE CONCAT({double}) END"

    @property
    def stored_type(self) -> str:
        """A PostgreSQL type that keeps every digit and every leading zero."""
        matching = (kind for form, kind in _STORED_AS.items() if re.match(form, self.definition))
        return next(matching, "text")


@dataclass(frozen=True)
class SourceTable:
    name: str
    columns: Mapping[str, TableColumn]
    """In the table's order."""
    key: TableColumn
    timestamp: TableColumn | None
    dense_keys: Span | None
    """From the first key to the last, if most keys between them seem to have a row."""
    rule: str = ""
    """If the stream is only a part of the table, the SQL condition that selects that part."""

    @property
    def sql(self) -> str:
        return identifier(self.name)

    @property
    def stored_types(self) -> dict[str, str]:
        return {name: column.stored_type for name, column in self.columns.items()}

    def column(self, name: str) -> TableColumn:
        for column in self.columns.values():
            if column.name.lower() == name.lower():
                return column
        raise ConfigError(
            f"The table `{self.name}` has no column `{name}`.{suggestion(name, self.columns)}",
            "Check the stream's conditions.",
        )


def read_table(server: Server, stream: StreamConfig) -> SourceTable:
    name = str(stream.table)
    found = [
        [value.decode() for value in row]
        for row in server.rows(_COLUMNS.format(table=literal(name)))
    ]
    if not found:
        raise ConfigError(
            f"The database has no table `{name}`, or the MariaDB user may not read it.",
            "Check `table`, and ask the database's administrator to grant SELECT on it. To read "
            "this stream through the API, set `source: api`.",
        )
    unique = {each.decode() for (each,) in server.rows(_UNIQUE_COLUMNS.format(table=literal(name)))}
    columns = {
        column: TableColumn(
            column,
            _KINDS.get(data_type, "other"),
            definition,
            is_nullable=nullable == "YES",
            is_unique=column in unique,
            is_indexed=column in unique or index == "MUL",
        )
        for column, data_type, definition, nullable, index in found
    }
    key = columns.get(stream.pk_column)
    if not (key and key.kind == "integer" and key.is_unique):
        usable = [c.name for c in columns.values() if c.kind == "integer" and c.is_unique]
        raise ConfigError(
            f"The table `{name}` has no whole-number column `{stream.pk_column}` with a unique "
            "index. Without one, every statement would read the whole table.",
            f"Set `pk_column: {usable[0]}`."
            if usable
            else "A view has no index, so use the table under it, or set `source: api`.",
        )
    timestamp = columns.get(stream.replication_key or "")
    return SourceTable(name, columns, key, timestamp, _dense_keys(server, name, key))


def _dense_keys(server: Server, table: str, key: TableColumn) -> Span | None:
    [found] = server.rows(
        f"SELECT MIN({key.sql}), MAX({key.sql}), (SELECT MAX(table_rows) FROM information_schema.tables "
        f"WHERE table_schema = database() AND table_name = {literal(table)}) FROM {identifier(table)}"
    )
    first, last, estimated_rows = (int(value or 0) for value in found)
    return Span(first - 1, last) if last - first < 2 * estimated_rows else None
