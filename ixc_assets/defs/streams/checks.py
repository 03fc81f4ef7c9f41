"""The asset checks. None blocks a run, and none shows a row's values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.findings import MISMATCHES, WARNINGS, Finding, FindingCode, message_of
from ixc_assets.monitoring import explanations
from ixc_assets.monitoring.health import shown, shown_proof
from ixc_assets.sync.outcome import Outcome
from ixc_assets.sync.verify.judgement import Verification
from ixc_assets.sync.verify.standalone import audit
from ixc_assets.warehouse.etl.dead_letter_causes import OpenDeadLetters

DEAD_LETTERS = "dead_letters"
RESCUED_VALUES = "rescued_values"
MATCHES_SOURCE = "matches_source"
UNION_VIEW = "union_view"

_WARN, _ERROR = dg.AssetCheckSeverity.WARN, dg.AssetCheckSeverity.ERROR
_DESCRIPTIONS = {
    DEAD_LETTERS: "No more rows are rejected than `max_dead_letters` allows.",
    RESCUED_VALUES: "Every value fits its column. One that does not is kept in `_rescued`.",
    MATCHES_SOURCE: "The table agrees with IXC. Each result says whether in every value, or in the counts.",
    UNION_VIEW: "The union view shows the table as it is now.",
}
_OF_MATCHES_SOURCE = (FindingCode.COLUMN_UNLISTED, FindingCode.EDITS_WITHOUT_TIMESTAMP)


def specs(client: ClientConfig, key: dg.AssetKey) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(name, asset=key, description=description)
        for name, description in _DESCRIPTIONS.items()
        if name != UNION_VIEW or client.union_schema
    ]


def after_sync(
    client: ClientConfig, stream: StreamConfig, outcome: Outcome
) -> list[dg.AssetCheckResult]:
    assert outcome.comparison
    of_the_sync = {
        "missing_rows_loaded": outcome.comparison.missing_rows_loaded,
        "deleted_rows_removed": outcome.changes.deleted,
        "rows_changed_without_stamp": outcome.changes.missed_by_cursor,
    }
    return [
        _dead_letters(client, stream, outcome.open_dead_letters, outcome.new_dead_letters),
        _rescued_values(outcome.rescued, outcome.findings),
        _matches_source(outcome.verification, outcome.table_rows, of_the_sync),
        _union_view(outcome.findings),
    ]


def without_sync(
    context: dg.AssetExecutionContext,
    client: ClientConfig,
    stream: StreamConfig,
    *,
    compare: bool,
    is_postponed: bool,
) -> list[dg.AssetCheckResult]:
    """Returns every check, because an omitted one turns red if another step fails."""
    wanted = any(check.name == MATCHES_SOURCE for check in context.selected_asset_check_keys)
    found = audit(client, stream, context.run.run_id, compare=compare and wanted)
    if not found:
        why = "There is no table to check yet. Materialize the asset first."
        if is_postponed:
            why = "There is no table to check yet. The first load waits for `allowed_hours`."
        return [_result(name, is_postponed, _WARN, why) for name in _DESCRIPTIONS]
    findings = found.last_findings
    if counted := found.verification:
        of_columns = [each for each in findings if each.code == FindingCode.COLUMN_UNLISTED]
        counted = replace(counted, findings=(*counted.findings, *of_columns))
    verification = replace(
        counted or Verification(findings=findings), values_proved_before=found.values_proved_at
    )
    return [
        _dead_letters(client, stream, found.open_dead_letters, new=0),
        _rescued_values(found.rescued, findings),
        _matches_source(verification, found.table_rows),
        _union_view(findings),
    ]


def _dead_letters(
    client: ClientConfig, stream: StreamConfig, dead_letters: OpenDeadLetters, new: int
) -> dg.AssetCheckResult:
    metadata: dict[str, Any] = {"open_dead_letters": dead_letters.count, "new_dead_letters": new}
    description = "No row is rejected."
    if dead_letters.count:
        cause = dead_letters.causes[0].text if dead_letters.causes else None
        description = explanations.dead_letters(client, stream.name, dead_letters.count, cause)
        description += f" `max_dead_letters` allows {stream.max_dead_letters:,}."
        metadata["commonest_errors"] = as_table(
            [
                {"cause": c.text, "rows": c.letters, "sample_keys": ", ".join(c.sample_keys)}
                for c in dead_letters.causes
            ]
        )
    passed = dead_letters.count <= stream.max_dead_letters
    return _result(DEAD_LETTERS, passed, _ERROR, description, metadata)


def _rescued_values(
    by_column: Mapping[str, int], findings: Sequence[Finding]
) -> dg.AssetCheckResult:
    metadata: dict[str, Any] = {"rescued_values": sum(by_column.values())}
    description = "Every value fits its column."
    if by_column:
        description = (
            "Some values did not fit their column and were loaded as null. The originals are in `_rescued`. "
            "Set a wider type for those columns in `types`."
        )
        metadata["by_column"] = as_table([{"column": c, "values": n} for c, n in by_column.items()])
    if message := message_of(findings, FindingCode.VALUES_DO_NOT_FIT):
        return _result(RESCUED_VALUES, False, _ERROR, message, metadata)
    return _result(RESCUED_VALUES, not by_column, _WARN, description, metadata)


def _matches_source(
    found: Verification, table_rows: int, more: Mapping[str, int] = {}
) -> dg.AssetCheckResult:
    metadata: dict[str, Any] = {
        "proved": shown_proof(found.proof),
        "every_value_last_proved": "by this run"
        if found.proof == "values"
        else shown(found.values_proved_before) or "never",
        "table_rows": table_rows,
        **more,
    }
    description = found.description
    if counts := found.comparison:
        metadata |= {"source_rows": counts.source_rows, "rows_accounted_for": counts.held_rows}
    else:
        problem = message_of(found.findings, *MISMATCHES, FindingCode.NOT_RECONCILED)
        description = (
            f"This run did not count rows. At the last sync: {problem or 'the counts agreed.'}"
        )
    if others := message_of(found.findings, *_OF_MATCHES_SOURCE):
        description += f" {others}"
    codes = {finding.code for finding in found.findings}
    fails = bool(codes & {*MISMATCHES, FindingCode.COLUMN_UNLISTED})
    warns = bool(codes & WARNINGS) and not fails
    passed = not (fails or warns)
    return _result(MATCHES_SOURCE, passed, _WARN if warns else _ERROR, description, metadata)


def _union_view(findings: Sequence[Finding]) -> dg.AssetCheckResult:
    behind = message_of(findings, FindingCode.UNION_BEHIND)
    return _result(UNION_VIEW, not behind, _ERROR, behind or "The union view is up to date.")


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


def as_table(rows: list[dict[str, Any]]) -> dg.TableMetadataValue:
    schema = dg.TableSchema([dg.TableColumn(name) for row in rows[:1] for name in row])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in rows], schema)
