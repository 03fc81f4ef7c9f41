"""One asset for each metric of a client, in the same runs as the streams that it reads."""

import time
from collections.abc import Callable, Collection, Iterator
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs import names
from ixc_assets.defs.internals.event_log import events_of_run
from ixc_assets.defs.streams.failures import as_dagster_failure
from ixc_assets.defs.streams.options import (
    CLIENT_KEY,
    CONFIG_KEY,
    STREAM_KEY,
    client_run,
    selected_tables,
)
from ixc_assets.errors import ConfigError
from ixc_assets.markdown import as_markdown
from ixc_assets.metrics import Built, Metric, build_metric, metrics_after
from ixc_assets.metrics.pending import expect_builds
from ixc_assets.sync.session import Session

MetricListener = Callable[[Built], None]

_PRIORITY = "-2"
"""After the small streams and before the large ones, so that a stopped run loses no snapshot."""
_Type = dg.DagsterEventType
_STEP_STOPS = {_Type.STEP_SUCCESS, _Type.STEP_FAILURE, _Type.STEP_SKIPPED, _Type.STEP_UP_FOR_RETRY}
_POLL_SECONDS = 1


def keys_with_metrics(client: ClientConfig, streams: Collection[str]) -> list[dg.AssetKey]:
    """What a run of these streams selects."""
    tables = [*streams, *(metric.name for metric in metrics_after(client, streams))]
    return [dg.AssetKey([client.name, table]) for table in tables]


def expect_metrics(context: dg.AssetExecutionContext, session: Session) -> None:
    """Records which metrics this run will build after the session's stream."""
    client, stream, selected = session.client, session.stream.name, selected_tables(context)
    after = (metric.name for metric in metrics_after(client, [stream]))
    metrics = [name for name in after if (client.name, name) in selected]
    if metrics and not session.options.only_some_rows:
        with session.recording_failure():
            expect_builds(session.db, stream, metrics)


def metric_asset(
    client: ClientConfig,
    metric: Metric,
    on_built: MetricListener | None,
    config_error: ConfigError | None,
    where: tuple[str, ...] = (),
) -> dg.AssetsDefinition:
    columns = [
        dg.TableColumn(name, column.type, as_markdown(column.comment))
        for name, column in metric.columns.items()
    ]
    table = dg.AssetOut(
        key=dg.AssetKey([client.name, metric.name]),
        is_required=False,
        io_manager_key=names.IO_MANAGER,
        group_name=client.identifier,
        description=f"{as_markdown(metric.description)}\n\n```sql\n{metric.sql}```",
        kinds={"postgres"},
        metadata={
            "dagster/table_name": f"{client.schema_name}.{metric.name}",
            "dagster/column_schema": dg.TableSchema(columns),
            CLIENT_KEY: client.name,
            STREAM_KEY: metric.name,
            CONFIG_KEY: str(client.config_file),
        },
    )

    # Dagster skips a step when a dependency fails. So a stream that the metric can do without is
    # not a dependency. Its priority makes it start first, and the metric waits for its end.
    @dg.multi_asset(
        name=names.op_name(client.name, metric.name),
        outs={names.OUTPUT: table},
        deps=[dg.AssetKey([client.name, stream.name]) for stream in metric.needed_streams(client)],
        required_resource_keys={names.OPTIONS},
        op_tags={
            "dagster/priority": _PRIORITY,
            names.CLIENT_TAG: client.name,
            names.METRIC_TAG: metric.name,
        },
    )
    def build(context: dg.AssetExecutionContext) -> Iterator[Any]:
        with as_dagster_failure():
            if config_error:
                raise config_error
            run = client_run(context, client, where)
            _wait_for_steps(
                context, {names.op_name(client.name, s.name) for s in metric.streams_of(client)}
            )
            built = build_metric(
                client, metric, accept_erasure=run.options.accept_erasure, run_id=run.id
            )
        for message in built.messages:
            context.log.warning(message)
        if on_built:
            on_built(built)
        if built.rows is not None:
            yield dg.Output(built, names.OUTPUT)

    return build


def _wait_for_steps(context: dg.AssetExecutionContext, steps: Collection[str]) -> None:
    """Only for those that are running in other processes, as they do after Materialize."""
    while True:
        kinds = {_Type.STEP_WORKER_STARTING, *_STEP_STOPS}
        events = events_of_run(context.instance, context.run.run_id, kinds)
        last = {event.step_key: event.event_type for event in events if event.step_key in steps}
        if _Type.STEP_WORKER_STARTING not in last.values():
            return
        time.sleep(_POLL_SECONDS)
