"""The asset checks. None blocks a run, and none shows a row's values."""

from collections.abc import Mapping
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.defs import names
from ixc_assets.sync.audit import audit
from ixc_assets.sync.outcome import Comparison, Outcome
from ixc_assets.warehouse.causes import OpenLetters

DEAD_LETTERS = "dead_letters"
RESCUED_VALUES = "rescued_values"
MATCHES_SOURCE = "matches_source"

_WARN, _ERROR = dg.AssetCheckSeverity.WARN, dg.AssetCheckSeverity.ERROR
_DESCRIPTIONS = {
    DEAD_LETTERS: "No more rows are rejected than `max_dead_letters` allows.",
    RESCUED_VALUES: "Every value fits its column. One that does not is kept in `_rescued`.",
    MATCHES_SOURCE: "IXC counts as many rows as the table holds, allowing for dead letters.",
}


def specs(key: dg.AssetKey) -> list[dg.AssetCheckSpec]:
    return [dg.AssetCheckSpec(n, asset=key, description=d) for n, d in _DESCRIPTIONS.items()]


def after_sync(
    client: ClientConfig, stream: StreamConfig, outcome: Outcome
) -> list[dg.AssetCheckResult]:
    assert outcome.comparison
    of_the_sync = {
        "missing_rows_loaded": outcome.comparison.missing_rows_loaded,
        "deleted_rows_removed": outcome.changes.deleted,
        "rows_changed_without_stamp": outcome.changes.unstamped,
    }
    return [
        _dead_letters(client, stream, outcome.open_letters, outcome.new_letters),
        _rescued_values(outcome.rescued),
        _matches_source(outcome.comparison, outcome.table_rows, outcome.stamp_warning, of_the_sync),
    ]


def without_sync(
    context: dg.AssetExecutionContext, client: ClientConfig, stream: StreamConfig, *, compare: bool
) -> list[dg.AssetCheckResult]:
    """All three, even with nothing new to say: one left out turns red if another step fails."""
    wanted = any(check.name == MATCHES_SOURCE for check in context.selected_asset_check_keys)
    found = audit(client, stream, context.run.run_id, compare=compare and wanted)
    if not found:
        why = "There is no table to check yet. Materialize the asset first."
        return [_result(name, False, _WARN, why) for name in _DESCRIPTIONS]
    why = f"Not counted in this run. At the last sync: {found.last_problem or 'nothing was wrong.'}"
    last = _result(MATCHES_SOURCE, found.last_matched, _ERROR if found.last_problem else _WARN, why)
    return [
        _dead_letters(client, stream, found.open_letters, new=0),
        _rescued_values(found.rescued),
        _matches_source(found.comparison, found.table_rows) if found.comparison else last,
    ]


def _dead_letters(
    client: ClientConfig, stream: StreamConfig, letters: OpenLetters, new: int
) -> dg.AssetCheckResult:
    metadata: dict[str, Any] = {"open_dead_letters": letters.count, "new_dead_letters": new}
    description = "No row is rejected."
    if letters.count:
        description = (
            f"Rejected rows: {letters.count:,}, with {stream.max_dead_letters:,} allowed. "
            f"`{names.dead_letters_command(client, stream.name)}` lists them."
        )
        metadata["commonest_errors"] = _table(
            [
                {"cause": c.text, "letters": c.letters, "sample_keys": ", ".join(c.sample_keys)}
                for c in letters.causes
            ]
        )
    passed = letters.count <= stream.max_dead_letters
    return _result(DEAD_LETTERS, passed, _ERROR, description, metadata)


def _rescued_values(by_column: Mapping[str, int]) -> dg.AssetCheckResult:
    metadata: dict[str, Any] = {"rescued_values": sum(by_column.values())}
    description = "Every value fits."
    if by_column:
        description = "Some values loaded as null. Give their columns a wider type in `types`."
        metadata["by_column"] = _table([{"column": c, "values": n} for c, n in by_column.items()])
    return _result(RESCUED_VALUES, not by_column, _WARN, description, metadata)


def _matches_source(
    comparison: Comparison,
    table_rows: int,
    warning: str | None = None,
    more: Mapping[str, int] = {},
) -> dg.AssetCheckResult:
    metadata = {
        "table_rows": table_rows,
        "source_rows": comparison.source_rows,
        "rows_accounted_for": comparison.held_rows,
        **more,
    }
    warns = bool(warning or comparison.unrepaired) and not comparison.problem
    description = " ".join(filter(None, [comparison.description, warning]))
    passed = not (warns or comparison.problem)
    return _result(MATCHES_SOURCE, passed, _WARN if warns else _ERROR, description, metadata)


def _result(
    name: str,
    passed: bool,
    severity: dg.AssetCheckSeverity,
    description: str,
    metadata: Mapping[str, Any] = {},
) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name=name,
        passed=passed,
        severity=severity,
        description=description,
        metadata=metadata,
    )


def _table(rows: list[dict[str, Any]]) -> dg.TableMetadataValue:
    schema = dg.TableSchema([dg.TableColumn(name) for name in rows[0]])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in rows], schema)
