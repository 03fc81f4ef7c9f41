"""The ways in which IXC servers differ from one another."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from ixc_assets.simulator import php_json

_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)( \d\d:\d\d:\d\d)?")
_DAY_FIRST = re.compile(r"(\d\d)/(\d\d)/(\d{4})( \d\d:\d\d:\d\d)?")


@dataclass
class Variant:
    """The defaults are the strictest server that has been reported."""

    takes_text_lists: bool = False
    """Whether `IN` and `NI` work on a text column. If not, they get the error page."""
    rows_as_object: bool = False
    """Whether `registros` is an object keyed by position."""
    day_first_replies: set[str] = field(default_factory=set)
    """The column types, of "date" and "timestamp", whose values are listed as dd/mm/yyyy."""
    day_first_filters: set[str] = field(default_factory=set)
    """The column types whose filters must be written as dd/mm/yyyy."""
    wrong_date_format: Literal["ignored", "matches nothing"] = "ignored"
    """What happens to a filter term whose date has the wrong format."""

    def read_date(self, text: str, column_type: str) -> str | None:
        """A filter's date in ISO format, or None if it has the wrong format."""
        if column_type not in self.day_first_filters:
            return text if _ISO.fullmatch(text) else None
        match = _DAY_FIRST.fullmatch(text)
        return match and f"{match[3]}-{match[2]}-{match[1]}{match[4] or ''}"


def with_day_first(encoded: bytes, columns: Collection[str]) -> bytes:
    row = php_json.decode(encoded)
    for column in columns:
        if match := _ISO.fullmatch(row.get(column) or ""):
            row[column] = f"{match[3]}/{match[2]}/{match[1]}{match[4] or ''}"
    return php_json.encode(row)
