"""One asset for each client and endpoint. Its body extracts; the IO manager publishes."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.defs import checks, names
from ixc_assets.defs.failures import as_dagster_failure
from ixc_assets.sync.report import Observer, Outcome
from ixc_assets.sync.run import StreamRun

ObserverFactory = Callable[[StreamConfig], Observer]

_SECONDS_BETWEEN_PROGRESS_LINES = 30


def stream_asset(
    client: ClientConfig,
    stream: StreamConfig,
    observe: ObserverFactory | None,
) -> dg.AssetsDefinition:
    key = dg.AssetKey([client.name, stream.name])
    table = dg.AssetOut(
        key=key,
        is_required=False,
        io_manager_key=names.IO_MANAGER,
        group_name=client.identifier,
        description=names.as_markdown(stream.description),
        kinds={"ixc", "postgres"},
        freshness_policy=_freshness(stream),
        metadata={
            "dagster/table_name": f"{client.schema_name}.{stream.name}",
            "api_endpoint": stream.api_endpoint,
            "strategy": stream.strategy,
        },
    )

    # A subsettable multi-asset of one asset is what lets the UI run the checks alone.
    @dg.multi_asset(
        name=names.op_name(client.name, stream.name),
        outs={names.OUTPUT: table},
        check_specs=checks.specs(key),
        can_subset=True,
        required_resource_keys={names.OPTIONS},
    )
    def sync(context: dg.AssetExecutionContext) -> Iterator[Any]:
        observer = _RunLogger(context, observe(stream) if observe else Observer())
        selected = {check.name for check in context.selected_asset_check_keys}
        if key not in context.selected_asset_keys:
            with as_dagster_failure():
                yield from checks.run_alone(client, stream, selected, context.run.run_id, observer)
            return
        options = getattr(context.resources, names.OPTIONS).for_sync()
        with closing(StreamRun(client, stream, options, observer)) as run:
            with as_dagster_failure():
                run.extract(context.run.run_id, _planned_streams(context, client))
            yield dg.Output(run, names.OUTPUT)
        # The IO manager has published by now, so the checks belong to that materialization.
        assert run.outcome
        yield from checks.after_sync(stream, run.outcome, selected)

    return sync


def _freshness(stream: StreamConfig) -> dg.FreshnessPolicy | None:
    allowed = stream.overdue_after
    return dg.FreshnessPolicy.time_window(allowed) if allowed else None


def _planned_streams(context: dg.AssetExecutionContext, client: ClientConfig) -> int:
    keys, steps = context.job_def.asset_layer.selected_asset_keys, context.run.step_keys_to_execute
    return sum(
        dg.AssetKey([client.name, stream.name]) in keys
        and (not steps or names.op_name(client.name, stream.name) in steps)
        for stream in client.streams
    )


class _RunLogger(Observer):
    """Writes to the run's log in the UI, and passes everything on."""

    def __init__(self, context: dg.AssetExecutionContext, other: Observer) -> None:
        self._log = context.log
        self._other = other
        self._last_line = time.monotonic()

    def say(self, message: str) -> None:
        self._log.info(message)
        self._other.say(message)

    def warn(self, message: str) -> None:
        self._log.warning(message)
        self._other.warn(message)

    def advance(self, rows_read: int, rows_expected: int | None) -> None:
        if time.monotonic() - self._last_line > _SECONDS_BETWEEN_PROGRESS_LINES:
            self._last_line = time.monotonic()
            of = f" of {rows_expected:,}" if rows_expected else ""
            self._log.info(f"Read {rows_read:,}{of} rows.")
        self._other.advance(rows_read, rows_expected)

    def published(self, outcome: Outcome) -> None:
        self._other.published(outcome)
