"""What the simulator sends back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from ixc_assets.simulator import php_json

JSON_HEADERS = {"Content-Type": "text/x-json; charset=utf-8"}
HTML_HEADERS = {"Content-Type": "text/html; charset=UTF-8"}


@dataclass(frozen=True)
class Reply:
    body: bytes
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=JSON_HEADERS.copy)
    """These override `Date` and `Content-Length`. An empty value leaves the header out."""
    row_count: int = 0
    """What the reply adds to `rows_served`, and to the latency."""
    total: int = 0
    """What the reply adds to `rows_counted`."""
    hang_up: Literal["before_reply", "mid_body"] | None = None

    @classmethod
    def of(cls, value: object) -> Self:
        fields = value if isinstance(value, dict) else {}
        rows, total = fields.get("registros"), str(fields.get("total"))
        return cls(
            php_json.encode(value),
            row_count=len(rows) if isinstance(rows, list) else 0,
            total=int(total) if re.fullmatch("[0-9]{1,20}", total) else 0,
        )

    @classmethod
    def listing(
        cls, page: int, total: int, encoded_rows: list[bytes], *, as_object: bool = False
    ) -> Self:
        if not encoded_rows:
            return cls.of({"page": str(page), "total": str(total) if total else 0})
        # Add the envelope to the first and last rows, so that the large body is copied only once.
        parts = encoded_rows.copy()
        if as_object:
            parts = [b'"%d":%b' % numbered for numbered in enumerate(parts)]
        start, end = (b"{", b"}") if as_object else (b"[", b"]")
        parts[0] = b'{"page":"%d","total":"%d","registros":%b%b' % (page, total, start, parts[0])
        parts[-1] += end + b"}"
        return cls(b",".join(parts), row_count=len(parts), total=total)

    def json(self) -> Any:
        return php_json.decode(self.body)
