"""A client's `report` block."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ReportConfig:
    logo: Path | None = None
    prepared_by: str | None = None
