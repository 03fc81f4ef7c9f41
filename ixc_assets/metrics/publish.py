"""The IO manager's step for a metric: its rows, and then what follows the rows of every table."""

from dataclasses import dataclass
from datetime import date
from functools import partial

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.findings import Finding
from ixc_assets.metrics.calculation import Calculation
from ixc_assets.metrics.notes import Note, notes_to_json
from ixc_assets.metrics.table import prepare_table
from ixc_assets.sync.events import Warned
from ixc_assets.sync.publish.descriptions import of_metric_union
from ixc_assets.sync.publish.finishing import finish_table, write_comments
from ixc_assets.warehouse.etl.findings import replace_findings
from ixc_assets.warehouse.etl.run_log import SKIPPED


@dataclass(frozen=True)
class Built:
    metric: Metric
    day: date
    rows: int | None
    """The number of rows written. None if the table was left as it was."""
    notes: list[Note]
    why_skipped: str | None
    findings: list[Finding]


def publish_metric(calculation: Calculation) -> Built:
    """A table that gets no rows is still protected, and kept in its union view."""
    session, metric, content = calculation.session, calculation.metric, calculation.content
    findings, rows, notes = [], None, calculation.notes
    with session.recording_failure(), session.db.transaction():
        quoted = [note.stream for note in notes if note.invoiced is not None]
        if layout := prepare_table(session, metric, quoted, gets_rows=bool(content)):
            if content:
                rows, total, notes = content.write()
            findings = finish_table(session, layout)
        replace_findings(session.db, metric.name, findings)
        if content:
            session.log.finish_with(
                "success",
                findings,
                stage="LOAD",
                rows_inserted=rows,
                table_rows=total,
                cursor_after=calculation.day,
                notes=notes_to_json(notes) if metric.key else None,
            )
        else:
            session.log.finish_with(SKIPPED, findings, error=calculation.why_skipped)
    if layout:
        of_union = partial(of_metric_union, metric)
        write_comments(session, {session.table: metric.describe}, of_union, findings)
    for finding in findings:
        session.emit(Warned(finding.message))
    return Built(metric, calculation.day, rows, notes, calculation.why_skipped, findings)
