"""`<client>/stream_health`: the one page in the UI that shows all of a client's streams and metrics."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.config.names import identifier
from ixc_assets.defs import names
from ixc_assets.defs.internals.storage import latest_check_description
from ixc_assets.defs.streams.checks import as_plain_text, as_table
from ixc_assets.defs.streams.io_manager import DEAD_LETTER_CAUSE
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.errors import ConfigError
from ixc_assets.monitoring.explanations import explain, shown, shown_proof
from ixc_assets.monitoring.health import (
    CONFIG_ERROR,
    DEAD_LETTERS,
    EVERY_STREAM,
    Health,
    unreadable,
)
from ixc_assets.warehouse.etl.activity import table_names

_MOST_NAMES = 5


def definitions(name: str, client: ClientConfig | ConfigError) -> dg.Definitions:
    key = names.health_key(name)
    tables = table_names(client) if isinstance(client, ClientConfig) else ()
    # No step materializes it, because a failed stream would skip that step.
    spec = dg.AssetSpec(
        key,
        deps=[dg.AssetKey([name, table]) for table in tables],
        group_name=identifier(name),
        kinds={"dashboard"},
        description="The state of this client's streams and metrics. It is updated when a state changes.",
    )

    @dg.asset_check(
        asset=key,
        name=names.HEALTH_CHECK,
        description="Fails whenever `ixc-assets status` would. Execute it to update the figures.",
        op_tags={names.CLIENT_TAG: name},
    )
    def is_healthy(context: dg.AssetCheckExecutionContext) -> dg.AssetCheckResult:
        if isinstance(client, ClientConfig):
            report = take_report(client).health
            problems = _problems(context.instance, client, report)
        else:
            report = [unreadable(name, CONFIG_ERROR, client)]
            problems = _problems(context.instance, None, report)
        return dg.AssetCheckResult(**_check_result(report, problems))

    return dg.Definitions(assets=[spec], asset_checks=[is_healthy])


def refresh(
    instance: dg.DagsterInstance,
    reports: Mapping[str, Sequence[Health]],
    clients: Mapping[str, ClientConfig],
) -> None:
    """Writes the pages that changed. `clients` lacks those whose config does not load."""
    pages = _latest_metadata(instance, [names.health_key(name) for name in reports])
    for name, report in reports.items():
        key, problems = names.health_key(name), _problems(instance, clients.get(name), report)
        # The problems come first, because little else can be seen without scrolling.
        page: dict[str, Any] = {k: dg.MetadataValue.text(text) for k, text in problems.items()}
        page["streams"] = as_table([_state(health) for health in _unhealthy_first(report)])
        # A run can execute the check too, and its result may be out of date by now.
        checked = latest_check_description(instance, dg.AssetCheckKey(key, names.HEALTH_CHECK))
        result = _check_result(report, problems)
        if pages.get(key) != page or checked != result["description"]:
            instance.report_runless_asset_event(dg.AssetMaterialization(key, metadata=page))
            instance.report_runless_asset_event(
                dg.AssetCheckEvaluation(key, names.HEALTH_CHECK, **result)
            )


def _problems(
    instance: dg.DagsterInstance, client: ClientConfig | None, report: Sequence[Health]
) -> dict[str, str]:
    """Each cause and its next step, under the names of the streams that it affects."""
    rejecting = [dg.AssetKey([h.client, h.stream]) for h in report if DEAD_LETTERS in h.problems]
    causes = {
        key.path[1]: str(metadata[DEAD_LETTER_CAUSE].value)
        for key, metadata in _latest_metadata(instance, rejecting).items()
        if DEAD_LETTER_CAUSE in metadata
    }
    groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for (table, state), text in explain(client, report, causes).items():
        groups[text][state].append("every stream" if table == EVERY_STREAM else table)
    return {
        f"{_some_of([*dict.fromkeys(chain(*of.values()))])} ({', '.join(of)})": as_plain_text(
            text, client
        )
        for text, of in groups.items()
    }


def _some_of(streams: Sequence[str]) -> str:
    more = len(streams) - _MOST_NAMES
    return ", ".join(streams[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")


def _latest_metadata(
    instance: dg.DagsterInstance, keys: Sequence[dg.AssetKey]
) -> dict[dg.AssetKey, Mapping[str, dg.MetadataValue[Any]]]:
    records = instance.get_asset_records(keys) if keys else ()
    events = (record.asset_entry.last_materialization for record in records)
    found = (event.asset_materialization for event in events if event)
    return {each.asset_key: each.metadata for each in found if each}


def _check_result(report: Sequence[Health], problems: Mapping[str, str]) -> dict[str, Any]:
    """Only the check has the figures, because they change with every run. One table would be too wide."""
    report = _unhealthy_first(report)
    metadata: dict[str, Any] = {k: dg.MetadataValue.text(text) for k, text in problems.items()}
    metadata["streams"] = as_table([_state(health) | _last_success(health) for health in report])
    if streams := [health for health in report if health.strategy]:
        metadata["proofs"] = as_table([*map(_proofs, streams)])
        metadata["full runs"] = as_table([*map(_full_runs, streams)])
    return {
        "passed": not problems,
        "severity": dg.AssetCheckSeverity.ERROR,
        "description": f"Unhealthy: {'; '.join(problems)}."
        if problems
        else "Every stream is healthy.",
        "metadata": metadata,
    }


def _unhealthy_first(report: Sequence[Health]) -> list[Health]:
    return sorted(report, key=lambda each: (not each.problems, each.paused))


def _state(health: Health) -> dict[str, Any]:
    stream = f"(!) {health.stream}" if health.problems else health.stream
    return {"stream": stream, "state": health.state}


def _last_success(health: Health) -> dict[str, Any]:
    return {
        "last success": shown(health.last_success_at) or "",
        "rows": "" if health.table_rows is None else health.table_rows,
        "dead letters": health.open_dead_letters,
    }


def _proofs(health: Health) -> dict[str, Any]:
    return {
        "stream": health.stream,
        "source": health.source or "",
        "it proved": shown_proof(health.proof) if health.last_success_at else "",
        "every value proved": shown(health.values_proved_at) or "",
    }


def _full_runs(health: Health) -> dict[str, Any]:
    return {
        "stream": health.stream,
        "last full run": shown(health.last_full_at) or "",
        "last recheck": shown(health.rechecked_at) or "",
    }
