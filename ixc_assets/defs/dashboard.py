"""`<client>/stream_health`: the one page in the UI that shows all of a client's streams."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.config.loading import identifier
from ixc_assets.defs import names
from ixc_assets.defs.reports import take_report
from ixc_assets.errors import ConfigError
from ixc_assets.monitoring.health import CONFIG_ERROR, EVERY_STREAM, StreamHealth, shown, unreadable

_REFRESH_EVERY = timedelta(minutes=3, seconds=30)
"""For the figures. A change of state shows at the watch's next tick."""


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

    @dg.asset_check(
        asset=key,
        name=names.HEALTH_CHECK,
        description="Fails whenever `ixc-assets status` would.",
        op_tags={names.CLIENT_TAG: name},
    )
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
        # The page shows little more than its first entry without scrolling.
        "unhealthy": _unhealthy(report) or "None.",
        "streams": _table(report),
    }
    instance.report_runless_asset_event(dg.AssetMaterialization(key, metadata=metadata))
    instance.report_runless_asset_event(dg.AssetCheckEvaluation(key, names.HEALTH_CHECK, **verdict))


def _verdict(report: Sequence[StreamHealth]) -> dict[str, Any]:
    unhealthy = [health for health in report if health.problems]
    errors = [{"stream": h.stream, "error": h.error} for h in unhealthy if h.error]
    metadata = {"errors": _as_table(errors)} if errors else {}
    return {
        "passed": not unhealthy,
        "severity": dg.AssetCheckSeverity.ERROR,
        "description": _unhealthy(report) or "Every stream is healthy.",
        "metadata": metadata | {"streams": _table(report, in_check=True)},
    }


def _unhealthy(report: Sequence[StreamHealth]) -> str:
    by_state = defaultdict(list)
    for health in report:
        if health.problems:
            name = "every stream" if health.stream == EVERY_STREAM else health.stream
            by_state[health.state].append(name)
    return " ".join(f"{state.upper()}: {', '.join(names)}." for state, names in by_state.items())


def _table(report: Sequence[StreamHealth], *, in_check: bool = False) -> dg.TableMetadataValue:
    """Three columns are what the overview has room for. The check's page has the others."""
    rows = []
    for health in sorted(report, key=lambda each: (not each.problems, each.paused)):
        row: dict[str, Any] = {
            "stream": f"(!) {health.stream}" if health.problems else health.stream,
            "state": health.state,
        }
        figures = {
            "last full run": shown(health.last_full_at) or "",
            "last recheck": shown(health.rechecked_at) or "",
            "rows": health.table_rows or 0,
            "letters": health.open_dead_letters,
        }
        last = {"last success": shown(health.last_success_at) or ""}
        rows.append(row | (figures if in_check else last))
    return _as_table(rows)


def _as_table(rows: list[dict[str, Any]]) -> dg.TableMetadataValue:
    schema = dg.TableSchema([dg.TableColumn(name) for name in rows[0]])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in rows], schema)
