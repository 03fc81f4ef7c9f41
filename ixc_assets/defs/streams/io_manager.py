from dataclasses import dataclass
from functools import partial
from typing import Any

import dagster as dg

from ixc_assets.config import StreamConfig, load_config
from ixc_assets.defs.steps import as_dagster_failure
from ixc_assets.defs.streams.options import CLIENT_KEY, CONFIG_KEY, STREAM_KEY
from ixc_assets.markdown import as_markdown
from ixc_assets.metrics.calculation import Calculation
from ixc_assets.metrics.publish import Built, publish_metric
from ixc_assets.sync.outcome import Outcome
from ixc_assets.sync.publish.transaction import publish
from ixc_assets.sync.stage import Staged
from ixc_assets.table_ref import TableRef
from ixc_assets.warehouse.db.connection import open_connection

DEAD_LETTER_CAUSE = "commonest_dead_letter_cause"


@dataclass
class MetricOutput:
    calculation: Calculation
    built: Built | None = None
    """The IO manager sets it, for the checks."""


class PostgresIOManager(dg.IOManager):
    """Publishes staged rows by DELETE + INSERT on the key, with the cursor, in one transaction."""

    def handle_output(self, context: dg.OutputContext, obj: Staged | MetricOutput) -> None:
        if isinstance(obj, MetricOutput):
            with as_dagster_failure(obj.calculation.session.client):
                obj.built = built = publish_metric(obj.calculation)
            notes = " ".join(note.message for note in built.notes) or "none"
            context.add_output_metadata(
                {
                    "day": str(built.day),
                    "rows_written": built.rows,
                    "notes": dg.MetadataValue.md(as_markdown(notes)),
                }
            )
            return
        with as_dagster_failure(obj.session.client):
            outcome = publish(obj)
        metadata = _metadata(outcome, obj.session.stream)
        context.add_output_metadata({"dagster/table_name": str(obj.tables.main), **metadata})

    def load_input(self, context: dg.InputContext) -> TableRef:
        assert context.upstream_output
        asset = context.upstream_output.definition_metadata
        config, name = load_config(asset[CONFIG_KEY]), asset[CLIENT_KEY]
        outline = config.without_secrets.get(name)
        # Reading a table needs no token.
        client = outline.client if outline and outline.has_database else config.clients.get(name)
        if not client:
            raise dg.Failure(str(config.broken.get(name, f"{config.path} has no client `{name}`.")))
        return TableRef(client.schema_name, asset[STREAM_KEY], partial(open_connection, client))


def _metadata(outcome: Outcome, stream: StreamConfig) -> dict[str, Any]:
    columns = [
        dg.TableColumn(
            name, kind, (comment := stream.entry.comment_on(name)) and as_markdown(comment)
        )
        for name, kind in outcome.column_types.items()
    ]
    causes = outcome.open_dead_letters.causes
    return {
        "dagster/row_count": outcome.table_rows,
        "dagster/column_schema": dg.TableSchema(columns),
        "mode": "full, resumed" if outcome.resumed else outcome.mode,
        **outcome.row_counts,
        **({DEAD_LETTER_CAUSE: causes[0].text} if causes else {}),
        "cursor_before": str(outcome.cursor_before or "none"),
        "cursor_after": str(outcome.cursor_after or "none"),
        "requests": outcome.requests,
        **{
            f"{stage.lower()}_seconds": round(took.total_seconds(), 3)
            for stage, took in outcome.timings.items()
        },
    }
