"""One asset for each metric of a client, in the same runs as the streams that it reads."""

import time
from collections.abc import Callable, Collection, Iterator
from typing import Any

import dagster as dg

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import inputs_of, metrics_after, needed_streams
from ixc_assets.defs import names, run_summary
from ixc_assets.defs.internals.event_log import events_of_run
from ixc_assets.defs.steps import as_dagster_failure, recording_health
from ixc_assets.defs.streams import checks
from ixc_assets.defs.streams.io_manager import MetricOutput
from ixc_assets.defs.streams.options import CLIENT_KEY, CONFIG_KEY, STREAM_KEY, client_run
from ixc_assets.errors import ConfigError
from ixc_assets.markdown import as_markdown
from ixc_assets.metrics.calculation import calculate
from ixc_assets.metrics.publish import Built, publish_metric
from ixc_assets.shell_commands import for_any_shell
from ixc_assets.sync.session import open_metric_session

MetricListener = Callable[[str, Built | str], None]
"""It receives the metric's name, with each warning and then with the result."""

_PRIORITY = "-2"
"""After the small streams and before the large ones, so that a stopped run loses no snapshot."""
_Type = dg.DagsterEventType
_STEP_STOPS = {_Type.STEP_SUCCESS, _Type.STEP_FAILURE, _Type.STEP_SKIPPED, _Type.STEP_UP_FOR_RETRY}
_POLL_SECONDS = 1


def keys_with_metrics(client: ClientConfig, tables: Collection[str]) -> list[dg.AssetKey]:
    """What a run of these tables selects."""
    selected = [*tables, *(metric.name for metric in metrics_after(client, tables))]
    return [dg.AssetKey([client.name, table]) for table in selected]


def metric_asset(
    client: ClientConfig,
    metric: Metric,
    listen: MetricListener,
    config_error: ConfigError | None,
    where: tuple[str, ...] = (),
) -> dg.AssetsDefinition:
    key, streams = (
        dg.AssetKey([client.name, metric.name]),
        [s for _, s in inputs_of(client, metric)],
    )
    columns = [
        dg.TableColumn(name, column.type, as_markdown(column.comment))
        for name, column in metric.columns.items()
    ]
    table = dg.AssetOut(
        key=key,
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

    @dg.multi_asset(
        name=names.op_name(client.name, metric.name),
        outs={names.OUTPUT: table},
        deps=[dg.AssetKey([client.name, stream.name]) for stream in needed_streams(client, metric)],
        check_specs=checks.specs(client, key, checks.OF_A_METRIC),
        required_resource_keys={names.OPTIONS, run_summary.RESOURCE},
        op_tags={
            "dagster/priority": _PRIORITY,
            names.CLIENT_TAG: client.name,
            names.METRIC_TAG: metric.name,
        },
    )
    def build(context: dg.AssetExecutionContext) -> Iterator[Any]:
        def warn(message: object) -> None:
            context.log.warning(for_any_shell(str(message), client))
            listen(metric.name, str(message))

        with as_dagster_failure(client):
            if config_error:
                raise config_error
            run = client_run(context, client, where)
            _wait_for_steps(context, {names.op_name(client.name, each.name) for each in streams})
            with (
                recording_health(client) as reports,
                open_metric_session(client, metric.name, run, warn) as session,
            ):
                output = MetricOutput(calculate(session, metric))
                if output.calculation.content:
                    yield dg.Output(output, names.OUTPUT)
                built = output.built or publish_metric(output.calculation)
        for message in filter(None, [built.why_skipped, *(note.message for note in built.notes)]):
            warn(message)
        listen(metric.name, built)
        yield from checks.of_metric(client, built, reports[0])

    # Dagster skips a step when one of its inputs fails. So a stream that the metric can do without is
    # only in its lineage. Its priority makes it start first, and the metric waits for its end.
    every = [dg.AssetKey([client.name, stream.name]) for stream in streams]
    return dg.AssetsDefinition(
        node_def=build.op,
        specs=[spec.replace_attributes(deps=every) for spec in build.specs],
        keys_by_input_name=build.node_keys_by_input_name,
        keys_by_output_name=build.node_keys_by_output_name,
        check_specs_by_output_name=build.check_specs_by_output_name,
    )


def _wait_for_steps(context: dg.AssetExecutionContext, steps: Collection[str]) -> None:
    """Only for those that are running in other processes, as they do after Materialize."""
    while True:
        kinds = {_Type.STEP_WORKER_STARTING, *_STEP_STOPS}
        events = events_of_run(context.instance, context.run.run_id, kinds)
        last = {event.step_key: event.event_type for event in events if event.step_key in steps}
        if _Type.STEP_WORKER_STARTING not in last.values():
            return
        time.sleep(_POLL_SECONDS)
