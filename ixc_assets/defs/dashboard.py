"""`<client>/stream_health`: the one page in the UI that shows all of a client's streams."""

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs import names
from ixc_assets.defs.checks import table
from ixc_assets.warehouse.health import read_health


def health_spec(client: ClientConfig) -> dg.AssetSpec:
    # Not materialized by a step, which a failed stream would skip just when it is needed.
    return dg.AssetSpec(
        names.health_key(client.name),
        deps=[dg.AssetKey([client.name, stream.name]) for stream in client.streams],
        group_name=client.identifier,
        kinds={"dashboard"},
        description="Every stream of this client, with its dead letters. Each sync refreshes it.",
    )


def refresh(instance: dg.DagsterInstance, client: ClientConfig) -> None:
    report = sorted(read_health(client), key=lambda health: not health.problems)
    rows = [
        {
            "stream": health.stream,
            "state": ", ".join(health.problems) or "healthy",
            "open letters": health.open_dead_letters,
            "new letters": health.new_dead_letters or 0,
            "rows": health.table_rows or 0,
            "last success": health.last_success_at and f"{health.last_success_at:%Y-%m-%d %H:%M}",
        }
        for health in report
    ]
    instance.report_runless_asset_event(
        dg.AssetMaterialization(
            names.health_key(client.name),
            metadata={
                "streams": table(rows),
                "unhealthy_streams": sum(bool(health.problems) for health in report),
                "open_dead_letters": sum(health.open_dead_letters for health in report),
                "sql_view": f"{client.etl_schema}.stream_health",
            },
        )
    )
