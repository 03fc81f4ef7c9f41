"""The asset checks. None blocks a run, and none shows a row's values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.findings import Finding, FindingCode, Severity, message_of, with_code
from ixc_assets.metrics.publish import Built
from ixc_assets.monitoring import explanations
from ixc_assets.monitoring.explanations import shown, shown_proof
from ixc_assets.monitoring.health import has_too_many_dead_letters
from ixc_assets.monitoring.report import Report
from ixc_assets.shell_commands import for_any_shell
from ixc_assets.sync.outcome import Outcome
from ixc_assets.sync.verify.judgement import Verification
from ixc_assets.sync.verify.standalone import Audit, audit
from ixc_assets.warehouse.etl.dead_letter_causes import OpenDeadLetters

MATCHES_SOURCE = "matches_source"
_UNION_VIEW = {"union_view": "The union view shows the table as it is now."}
OF_A_STREAM = {
    "dead_letters": "No more rows are rejected than `max_dead_letters` allows.",
    "rescued_values": "Every value fits its column. One that does not is kept in `_rescued`.",
    MATCHES_SOURCE: "The table agrees with IXC. Each result says whether in every value, or in the counts.",
    **_UNION_VIEW,
}
OF_A_METRIC = {
    "up_to_date": "The last run built the table. For a snapshot, it took today's.",
    "notes": "No note says that a figure may be wrong.",
    **_UNION_VIEW,
}


@dataclass(frozen=True)
class _Seen:
    """What a check saw, apart from the findings that name it."""

    description: str
    metadata: Mapping[str, Any] = field(default_factory=dict)
    severity: Severity | None = None
    is_replaced_by_findings: bool = False


_UNION_IS_CURRENT = _Seen("The union view is up to date.", is_replaced_by_findings=True)


def specs(
    client: ClientConfig, key: dg.AssetKey, kinds: Mapping[str, str]
) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(name, asset=key, description=description)
        for name, description in kinds.items()
        if name not in _UNION_VIEW or client.union_schema
    ]


def after_sync(
    client: ClientConfig, stream: StreamConfig, outcome: Outcome
) -> list[dg.AssetCheckResult]:
    assert outcome.comparison
    found = Audit(
        outcome.table_rows, outcome.open_dead_letters, outcome.rescued, outcome.verification
    )
    of_the_sync = {
        "missing_rows_loaded": outcome.comparison.missing_rows_loaded,
        "deleted_rows_removed": outcome.changes.deleted,
        "rows_changed_without_stamp": outcome.changes.missed_by_cursor,
    }
    return _of_stream(client, stream, found, outcome.new_dead_letters, of_the_sync)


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
    if found := audit(client, stream, context.run.run_id, compare=compare and wanted):
        return _of_stream(client, stream, found, 0, {})
    seen = _Seen(
        "There is no table to check yet. Materialize the asset first.", {}, Severity.WARNING
    )
    if is_postponed:
        seen = _Seen("There is no table to check yet. The first load waits for `allowed_hours`.")
    return _results(client, dict.fromkeys(OF_A_STREAM, seen), ())


def of_metric(client: ClientConfig, built: Built, report: Report) -> list[dg.AssetCheckResult]:
    judged = report.metrics.get(built.metric.name)
    behind = with_code(FindingCode.METRIC_BEHIND, judged.health.findings if judged else ())
    result = (
        f"The snapshot of {built.day} was taken." if built.metric.is_snapshot else "It was built."
    )
    notes = {
        f"note {number}": as_plain_text(each.message, client)
        for number, each in enumerate(built.notes, 1)
    }
    doubts = [note.message for note in built.notes if not note.makes_null]
    seen = {
        "up_to_date": _Seen(built.why_skipped, {}, Severity.WARNING)
        if built.why_skipped
        else _Seen(result),
        "notes": _Seen(" ".join(doubts), notes, Severity.WARNING)
        if doubts
        else _Seen(OF_A_METRIC["notes"], notes),
        "union_view": _UNION_IS_CURRENT,
    }
    return _results(client, seen, [*built.findings, *behind])


def _of_stream(
    client: ClientConfig,
    stream: StreamConfig,
    found: Audit,
    new_dead_letters: int,
    more: Mapping[str, int],
) -> list[dg.AssetCheckResult]:
    seen = {
        "dead_letters": _dead_letters(client, stream, found.open_dead_letters, new_dead_letters),
        "rescued_values": _rescued_values(found.rescued),
        MATCHES_SOURCE: _matches_source(
            found.verification, {"table_rows": found.table_rows, **more}
        ),
        "union_view": _UNION_IS_CURRENT,
    }
    return _results(client, seen, found.verification.findings)


def _results(
    client: ClientConfig, seen: Mapping[str, _Seen], findings: Sequence[Finding]
) -> list[dg.AssetCheckResult]:
    results = []
    for name, each in seen.items():
        own = [finding for finding in findings if finding.code.check == name]
        severities = [f.code.severity for f in own] + (
            [] if each.severity is None else [each.severity]
        )
        start = "" if own and each.is_replaced_by_findings else each.description
        text = " ".join([start, *(f.message for f in own if f.message not in start)]).strip()
        only_warns = max(severities, default=None) is Severity.WARNING
        result = dg.AssetCheckResult(
            check_name=name,
            passed=not severities,
            severity=dg.AssetCheckSeverity.WARN if only_warns else dg.AssetCheckSeverity.ERROR,
            description=as_plain_text(text, client),
            metadata=each.metadata,
        )
        results += [result] if name not in _UNION_VIEW or client.union_schema else []
    return results


def _dead_letters(
    client: ClientConfig, stream: StreamConfig, dead_letters: OpenDeadLetters, new: int
) -> _Seen:
    metadata: dict[str, Any] = {"open_dead_letters": dead_letters.count, "new_dead_letters": new}
    if not dead_letters.count:
        return _Seen("No row is rejected.", metadata)
    cause = dead_letters.causes[0].text if dead_letters.causes else None
    description = explanations.dead_letters(client, stream.name, dead_letters.count, cause)
    description += f" `max_dead_letters` allows {stream.max_dead_letters:,}."
    metadata["commonest_errors"] = as_table(
        [
            {"cause": c.text, "rows": c.letters, "sample_keys": ", ".join(c.sample_keys)}
            for c in dead_letters.causes
        ]
    )
    fails = has_too_many_dead_letters(stream, dead_letters.count)
    return _Seen(description, metadata, Severity.UNHEALTHY if fails else None)


def _rescued_values(by_column: Mapping[str, int]) -> _Seen:
    metadata: dict[str, Any] = {"rescued_values": sum(by_column.values())}
    if not by_column:
        return _Seen("Every value fits its column.", metadata, is_replaced_by_findings=True)
    metadata["by_column"] = as_table([{"column": c, "values": n} for c, n in by_column.items()])
    description = (
        "Some values did not fit their column and were loaded as null. The originals are in `_rescued`. "
        "Set a wider type for those columns in `types`."
    )
    return _Seen(description, metadata, Severity.WARNING, is_replaced_by_findings=True)


def _matches_source(found: Verification, more: Mapping[str, int]) -> _Seen:
    last_proved = shown(found.values_proved_before) or "never"
    metadata = {
        "proved": shown_proof(found.proof),
        "every_value_last_proved": "by this run" if found.proof == "values" else last_proved,
        **more,
    }
    if counts := found.comparison:
        metadata |= {"source_rows": counts.source_rows, "rows_accounted_for": counts.held_rows}
        return _Seen(found.description, metadata)
    problem = found.mismatch or message_of(with_code(FindingCode.NOT_RECONCILED, found.findings))
    text = f"This run did not count rows. At the last sync: {problem or 'the counts agreed.'}"
    return _Seen(text, metadata)


def as_plain_text(message: str, client: ClientConfig | None) -> str:
    """Dagster shows no Markdown in a check's result, nor in a text of an asset's metadata."""
    return for_any_shell(message, client).replace("`", '"')


def as_table(rows: list[dict[str, Any]]) -> dg.TableMetadataValue:
    schema = dg.TableSchema([dg.TableColumn(name) for row in rows[:1] for name in row])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in rows], schema)
