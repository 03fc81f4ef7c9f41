"""`<client>/stream_health`: the one page in the UI that shows all of a client's streams."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.config.loading import identifier
from ixc_assets.defs import names
from ixc_assets.defs.reports import take_report
from ixc_assets.errors import ConfigError
from ixc_assets.warehouse.health import CONFIG_ERROR, StreamHealth, shown, unreadable

CHECK = "every_stream_is_healthy"
_REFRESH_EVERY = timedelta(minutes=3, seconds=30)
"""For the figures. A change of state shows at the watch's next tick."""

_MOST_NAMED = 8


def definitions(name: str, client: ClientConfig | ConfigError) -> dg.Definitions:
    key = names.health_key(name)
    streams = client.streams if isinstance(client, ClientConfig) else ()
    # Not materialized by a step, which a failed stream would skip just when it is needed.
    spec = dg.AssetSpec(
        key,
        deps=[dg.AssetKey([name, stream.name]) for stream in streams],
        group_name=identifier(name),
        kinds={"dashboard"},
        description="Every stream of this client, the unhealthy ones first.",
        # So that it does not stay green if the watch stops.
        freshness_policy=dg.FreshnessPolicy.time_window(timedelta(minutes=10)),
    )

    @dg.asset_check(asset=key, name=CHECK, description="`ixc-assets status` would exit with 0.")
    def is_healthy() -> dg.AssetCheckResult:
        if isinstance(client, ClientConfig):
            return dg.AssetCheckResult(**_verdict(take_report(client).health))
        return dg.AssetCheckResult(**_verdict([unreadable(name, CONFIG_ERROR, client)]))

    return dg.Definitions(assets=[spec], asset_checks=[is_healthy])


def refresh_stale(
    instance: dg.DagsterInstance, reports: Mapping[str, Sequence[StreamHealth]], now: datetime
) -> None:
    records = instance.get_asset_records([names.health_key(name) for name in reports])
    latest = {each.asset_entry.asset_key: each.asset_entry.last_materialization for each in records}
    for name, report in reports.items():
        event = latest.get(names.health_key(name))
        is_recent = event and now.timestamp() - event.timestamp < _REFRESH_EVERY.total_seconds()
        page = event.asset_materialization if event and is_recent else None
        if not page or _states(page.metadata.get("streams")) != _states(_table(report)):
            refresh(instance, name, report)


def _states(table: Any) -> list[object]:
    rows = table.records if table else []
    return [(row.data.get("stream"), row.data.get("state")) for row in rows]


def refresh(instance: dg.DagsterInstance, name: str, report: Sequence[StreamHealth]) -> None:
    key, verdict = names.health_key(name), _verdict(report)
    metadata: dict[str, Any] = {
        "streams": _table(report),
        "unhealthy_streams": sum(bool(health.problems) for health in report),
        "open_dead_letters": sum(health.open_dead_letters for health in report),
    }
    instance.report_runless_asset_event(dg.AssetMaterialization(key, metadata=metadata))
    instance.report_runless_asset_event(dg.AssetCheckEvaluation(key, CHECK, **verdict))


def _verdict(report: Sequence[StreamHealth]) -> dict[str, Any]:
    unhealthy = [health for health in report if health.problems]
    named = [f"{health.stream}: {health.state}" for health in unhealthy[:_MOST_NAMED]]
    more = f", and {len(unhealthy) - len(named)} more" if len(unhealthy) > len(named) else ""
    errors = [{"stream": h.stream, "error": h.error} for h in unhealthy if h.error]
    return {
        "passed": not unhealthy,
        "severity": dg.AssetCheckSeverity.ERROR,
        "description": f"{'; '.join(named)}{more}." if unhealthy else "Every stream is healthy.",
        "metadata": {"errors": _as_table(errors)} if errors else {},
    }


def _table(report: Sequence[StreamHealth]) -> dg.TableMetadataValue:
    return _as_table(
        [
            {
                "stream": f"{'🔴' if h.problems else '⚪' if h.paused else '🟢'} {h.stream}",
                "state": h.state,
                "last success": shown(h.last_success_at) or "",
                "last full": str(h.last_full_at.date()) if h.last_full_at else "",
                "rows": h.table_rows or 0,
                "dead letters": h.open_dead_letters,
            }
            for h in sorted(report, key=lambda health: (not health.problems, health.paused))
        ]
    )


def _as_table(rows: list[dict[str, Any]]) -> dg.TableMetadataValue:
    schema = dg.TableSchema([dg.TableColumn(name) for name in rows[0]])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in rows], schema)
