"""The asset checks. None blocks a run, and none shows a row's values."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.sync.audit import audit
from ixc_assets.sync.report import Comparison, Observer, Outcome
from ixc_assets.warehouse.causes import OpenLetters

DEAD_LETTERS = "dead_letters"
RESCUED_VALUES = "rescued_values"
MATCHES_SOURCE = "matches_source"

_DESCRIPTIONS = {
    DEAD_LETTERS: "No more rows are rejected than `max_dead_letters` allows.",
    RESCUED_VALUES: "Every value fits its column. One that does not is kept in `_rescued`.",
    MATCHES_SOURCE: "IXC counts as many rows as the table holds, allowing for dead letters.",
}


def specs(key: dg.AssetKey) -> list[dg.AssetCheckSpec]:
    # Declared even with `reconcile: false`: a full load still counts, and can come up short.
    return [dg.AssetCheckSpec(n, asset=key, description=d) for n, d in _DESCRIPTIONS.items()]


def after_sync(
    stream: StreamConfig, outcome: Outcome, selected: Collection[str]
) -> Iterator[dg.AssetCheckResult]:
    results = [
        _dead_letters(stream, outcome.open_letters, outcome.new_letters),
        _rescued_values(outcome.rescued),
    ]
    if outcome.comparison or outcome.changes.unstamped:
        results.append(_matches_source(outcome.comparison, outcome.table_rows, outcome))
    return (result for result in results if result.check_name in selected)


def run_alone(
    client: ClientConfig,
    stream: StreamConfig,
    selected: Collection[str],
    run_id: str,
    observer: Observer,
) -> Iterator[dg.AssetCheckResult]:
    found = audit(client, stream, run_id, observer, compare=MATCHES_SOURCE in selected)
    results = [
        _dead_letters(stream, found.open_letters, new=0),
        _rescued_values(found.rescued),
        _matches_source(found.comparison, found.table_rows, None),
    ]
    return (result for result in results if result.check_name in selected)


def table(rows: list[dict[str, Any]]) -> dg.TableMetadataValue:
    schema = dg.TableSchema([dg.TableColumn(name) for name in rows[0]])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in rows], schema)


def _dead_letters(stream: StreamConfig, letters: OpenLetters, new: int) -> dg.AssetCheckResult:
    metadata: dict[str, Any] = {
        "open_dead_letters": letters.count,
        "new_dead_letters": new,
    }
    description = "No row is rejected."
    if letters.count:
        description = (
            f"Rejected rows: {letters.count:,}, with {stream.max_dead_letters:,} allowed. "
        )
        description += "`ixc-assets dead-letters` lists them."
        metadata["commonest_errors"] = table(
            [
                vars(cause) | {"sample_keys": ", ".join(cause.sample_keys)}
                for cause in letters.causes
            ]
        )
    return dg.AssetCheckResult(
        check_name=DEAD_LETTERS,
        passed=letters.count <= stream.max_dead_letters,
        severity=dg.AssetCheckSeverity.ERROR,
        description=description,
        metadata=metadata,
    )


def _rescued_values(by_column: Mapping[str, int]) -> dg.AssetCheckResult:
    metadata: dict[str, Any] = {"rescued_values": sum(by_column.values())}
    description = "Every value fits."
    if by_column:
        description = "Some values loaded as null. Give their columns a wider type in `types`."
        metadata["by_column"] = table([{"column": c, "values": n} for c, n in by_column.items()])
    return dg.AssetCheckResult(
        check_name=RESCUED_VALUES,
        passed=not by_column,
        severity=dg.AssetCheckSeverity.WARN,
        description=description,
        metadata=metadata,
    )


def _matches_source(
    comparison: Comparison | None, table_rows: int, sync: Outcome | None
) -> dg.AssetCheckResult:
    problem = comparison and comparison.problem
    warning = sync and sync.stamp_warning
    metadata = {"table_rows": table_rows}
    if comparison:
        metadata |= {
            "source_rows": comparison.source_rows,
            "rows_accounted_for": comparison.held_rows,
        }
    if sync:
        metadata["missing_rows_loaded"] = comparison.missing_rows_loaded if comparison else 0
        metadata["deleted_rows_removed"] = sync.changes.deleted
    if sync and sync.full:
        metadata["rows_changed_without_stamp"] = sync.changes.unstamped
    return dg.AssetCheckResult(
        check_name=MATCHES_SOURCE,
        passed=not (problem or warning),
        severity=dg.AssetCheckSeverity.WARN
        if warning and not problem
        else dg.AssetCheckSeverity.ERROR,
        description=problem or warning or "The counts agree.",
        metadata=metadata,
    )
