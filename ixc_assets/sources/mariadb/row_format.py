"""The server joins each row into one value, which is quick to read and is what a checksum covers."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache, partial

from ixc_assets.checksums import UNKNOWN
from ixc_assets.config import StreamConfig
from ixc_assets.errors import ConfigError, SourceError, quoted
from ixc_assets.records.columns import Columns, date_columns
from ixc_assets.records.embedded import drop_secrets
from ixc_assets.records.privacy import is_secret
from ixc_assets.records.sanitize import rewrite_dates
from ixc_assets.records.selection import ColumnSelection
from ixc_assets.rows import Rows, row_type
from ixc_assets.sources.mariadb.table import SourceTable, TableColumn, literal

# UTF-8 never uses these bytes, so no value needs escaping and no two rows give the same line.
_SEPARATOR = b"\xff"
_LINE_END = b"\xfe"
_TO_TEXT = bytes.maketrans(_SEPARATOR + _LINE_END, b"\t\0")
_SEPARATOR_SQL = "CAST(x'ff' AS BINARY)"
_TOO_LARGE = "!"


class RowFormat:
    """Every column of the table has a cell. Those that are not selected are empty."""

    def __init__(
        self, stream: StreamConfig, table: SourceTable, selection: ColumnSelection
    ) -> None:
        self.selection = selection
        self._names = tuple(table.columns)
        self._is_secret = lru_cache(maxsize=4096)(partial(is_secret, entry=stream.entry))
        selected = [column for column in table.columns.values() if column.name in selection.columns]
        keeps = Columns(stream, {}).keeps
        if secrets := [c.name for c in selected if self._is_secret(c.name) and not keeps(c.name)]:
            raise ConfigError(
                f"The schema reads {quoted(secrets)}, and secrets never leave IXC's database.",
                "Remove that field from the schema.",
            )
        self._binary = [column.name for column in selected if column.kind == "binary"]
        texts = {column.name.lower() for column in selected if column.kind != "moment"}
        self._dates_as_text = date_columns(stream) & texts
        cells = ", ".join(_cell(c) if c in selected else "''" for c in table.columns.values())
        self.line = f"CONCAT_WS({_SEPARATOR_SQL}, {cells})"
        # 60 bits of MD5, and not CRC32: the changes to two CRCs can cancel each other in a sum.
        salted = f"CONCAT_WS({_SEPARATOR_SQL}, {literal(selection.salt or '')}, {cells})"
        self.checksum = f"CAST(CONV(LEFT(MD5({salted}), 15), 16, 10) AS UNSIGNED)"

    def read(self, lines: Sequence[bytes | None]) -> tuple[Rows, list[int]]:
        """The rows, as the API's reader would give them, and their checksums."""
        whole = [line for line in lines if line is not None]
        if len(whole) < len(lines):
            raise _too_large()
        page = _LINE_END.join(whole)
        if b"\t" in page or b"\0" in page or not whole:
            row = row_type(len(self._names))
            rows = Rows(self._names, [row(*_cells(line)) for line in whole])
        else:
            text = page.translate(_TO_TEXT).decode(errors="replace")
            rows = Rows.from_lines(self._names, text.split("\0"))
        for name in self._binary:
            rows.rewrite(name, _from_hex)
        rewrite_dates(rows, self._dates_as_text)
        may_have_json = self._binary or b"{" in page
        had_secrets = drop_secrets(rows, self._is_secret) if may_have_json else ()
        for name in self._binary:
            rows.rewrite(name, _as_text_or_hex)
        checksums = self._checksums(whole)
        for number in had_secrets if checksums and not self.selection.is_keyed else ():
            checksums[number] = UNKNOWN
        return rows, checksums

    def _checksums(self, lines: Sequence[bytes]) -> list[int]:
        if self.selection.salt is None:
            return []
        prefix, md5 = self.selection.salt.encode() + _SEPARATOR, hashlib.md5
        return [
            int(md5(prefix + line, usedforsecurity=False).hexdigest()[:15], 16) for line in lines
        ]


def _cell(column: TableColumn) -> str:
    value = column.exact_sql
    if column.kind == "binary":
        # HEX gives null if its result is too large, and that must not look like an empty value.
        return f"IF({value} IS NULL, '', IFNULL(HEX({value}), '{_TOO_LARGE}'))"
    if column.kind == "bit":
        value = f"CAST({value} AS UNSIGNED)"
    elif column.kind in ("text", "other"):
        value = f"CONVERT({value} USING utf8mb4)"
    # Null and empty text are stored alike. CONCAT_WS skips a null, and this makes it an empty cell.
    return f"CONCAT_WS('', {value})" if column.is_nullable else value


def _too_large() -> SourceError:
    return SourceError(
        "A row is larger than MariaDB's `max_allowed_packet`, so it cannot be read.",
        "Add its largest column to `exclude`.",
    )


def _cells(line: bytes) -> list[str]:
    return [cell.decode(errors="replace") for cell in line.split(_SEPARATOR)]


def _from_hex(digits: str) -> str:
    """Keeps the bytes that are not UTF-8, because JSON in another encoding may have secrets too."""
    if digits == _TOO_LARGE:
        raise _too_large()
    return bytes.fromhex(digits).decode(errors="surrogateescape")


def _as_text_or_hex(value: str) -> str:
    """Text, as the API would list it. Other bytes get the form that PostgreSQL reads as a bytea."""
    data = value.encode(errors="surrogateescape")
    text = data.decode(errors="ignore")
    return text if text.encode() == data and "\0" not in text else f"\\x{data.hex()}"
