from collections.abc import Mapping
from functools import partial
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs.failures import as_dagster_failure
from ixc_assets.sync.report import Outcome
from ixc_assets.sync.run import StreamRun
from ixc_assets.table_ref import TableRef
from ixc_assets.warehouse.database import open_connection


class PostgresIOManager(dg.IOManager):
    """Publishes staged rows by DELETE + INSERT on the key, with the cursor, in one transaction."""

    def __init__(self, clients: Mapping[str, ClientConfig]) -> None:
        self._clients = clients

    def handle_output(self, context: dg.OutputContext, obj: StreamRun) -> None:
        with as_dagster_failure():
            outcome = obj.publish()
        table = f"{obj.client.schema_name}.{obj.stream.name}"
        context.add_output_metadata({"dagster/table_name": table, **_metadata(outcome)})

    def load_input(self, context: dg.InputContext) -> TableRef:
        client_name, stream = context.asset_key.path
        client = self._clients[client_name]
        return TableRef(client.schema_name, stream, partial(open_connection, client))


def _metadata(outcome: Outcome) -> dict[str, Any]:
    columns = [dg.TableColumn(name, kind) for name, kind in outcome.column_types.items()]
    return {
        "dagster/row_count": outcome.table_rows,
        "dagster/column_schema": dg.TableSchema(columns),
        "mode": "full, resumed" if outcome.resumed else outcome.mode,
        **outcome.row_counts,
        "cursor_before": str(outcome.cursor_before or "none"),
        "cursor_after": str(outcome.cursor_after or "none"),
        "requests": outcome.requests,
        **{
            f"{stage.lower()}_seconds": round(took.total_seconds(), 3)
            for stage, took in outcome.timings.items()
        },
    }
