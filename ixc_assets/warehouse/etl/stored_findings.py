"""Findings as `etl` keeps them: a JSON list of each one's code, message and `can_retry`."""

from collections.abc import Sequence

import msgspec

from ixc_assets.findings import Finding


def as_json(findings: Sequence[Finding]) -> str | None:
    return msgspec.json.encode(findings).decode() if findings else None


def from_json(stored: object) -> tuple[Finding, ...]:
    return msgspec.convert(stored or (), tuple[Finding, ...])
