"""One asset for each metric of a client, in the same runs as the streams that it reads."""

import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import Any

import dagster as dg

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import (
    metrics_after,
    needed_streams,
    table_of,
    tables_before,
    tables_read,
)
from ixc_assets.defs import names, run_summary
from ixc_assets.defs.internals.event_log import events_of_run
from ixc_assets.defs.steps import as_dagster_failure, recording_health
from ixc_assets.defs.streams import checks
from ixc_assets.defs.streams.assets import priority
from ixc_assets.defs.streams.io_manager import MetricOutput
from ixc_assets.defs.streams.options import (
    CLIENT_KEY,
    CONFIG_KEY,
    STREAM_KEY,
    client_run,
    selected_tables,
)
from ixc_assets.errors import ConfigError
from ixc_assets.markdown import as_markdown
from ixc_assets.metrics.calculation import calculate
from ixc_assets.metrics.publish import Built, publish_metric
from ixc_assets.shell_commands import for_any_shell
from ixc_assets.sync.session import open_metric_session

MetricListener = Callable[[str, Built | str], None]
"""It receives the metric's name, with each warning and then with the result, which has the notes."""

_Type = dg.DagsterEventType
_STEP_STOPS = {_Type.STEP_SUCCESS, _Type.STEP_FAILURE, _Type.STEP_SKIPPED, _Type.STEP_UP_FOR_RETRY}
_POLL_SECONDS = 1
_POLLS_FOR_A_STEP_TO_START = 5


def keys_with_metrics(client: ClientConfig, tables: Collection[str]) -> list[dg.AssetKey]:
    """What a run of these tables selects."""
    selected = dict.fromkeys([*tables, *(each.name for each in metrics_after(client, tables))])
    return [dg.AssetKey([client.name, table]) for table in selected]


def metric_asset(
    client: ClientConfig,
    metric: Metric,
    listen: MetricListener,
    config_error: ConfigError | None,
    where: tuple[str, ...] = (),
) -> dg.AssetsDefinition:
    key = dg.AssetKey([client.name, metric.name])
    required = (table_of(client, name) for name in metric.required_inputs)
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
        deps=[dg.AssetKey([client.name, str(name)]) for name in required],
        check_specs=checks.specs(client, key, checks.OF_A_METRIC),
        required_resource_keys={names.OPTIONS, run_summary.RESOURCE},
        op_tags={
            "dagster/priority": str(_priority(client, metric.name)),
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
            # A confirmation for another stream, such as `clientes`, is none for this table's rows.
            if run.streams and not any(
                s.name in run.streams for s in needed_streams(client, metric)
            ):
                run = replace(run, options=replace(run.options, accept_erasure=False))
            before = {(client.name, name) for name in tables_before(client, metric)}
            steps = {names.op_name(*each) for each in before & {*selected_tables(context)}}
            _wait_for_steps(context, steps)
            with (
                recording_health(client) as reports,
                open_metric_session(client, metric.name, run, warn) as session,
            ):
                output = MetricOutput(calculate(session, metric))
                if output.calculation.content:
                    yield dg.Output(output, names.OUTPUT)
                built = output.built or publish_metric(output.calculation)
        for message in filter(None, [built.why_skipped, *(note.message for note in built.notes)]):
            context.log.warning(for_any_shell(message, client))
        listen(metric.name, built)
        yield from checks.of_metric(client, built, reports[0])

    # Dagster skips a step when one of its inputs fails. So a table that the metric can do without is
    # only in its lineage. Its priority makes it start first, and the metric waits for its end.
    every = [dg.AssetKey([client.name, name]) for name in tables_read(client, metric)]
    return dg.AssetsDefinition(
        node_def=build.op,
        specs=[spec.replace_attributes(deps=every) for spec in build.specs],
        keys_by_input_name=build.node_keys_by_input_name,
        keys_by_output_name=build.node_keys_by_output_name,
        check_specs_by_output_name=build.check_specs_by_output_name,
    )


def _priority(client: ClientConfig, table: str) -> int:
    """Right after what it reads, so that a run which is stopped later loses no snapshot."""
    if table not in METRICS:
        return next(priority(stream) for stream in client.streams if stream.name == table)
    return min(_priority(client, each) for each in tables_read(client, METRICS[table])) - 1


def _wait_for_steps(context: dg.AssetExecutionContext, steps: Collection[str]) -> None:
    """Only for those that run in other processes, as they do after Materialize."""
    idle_polls, kinds = 0, {_Type.STEP_WORKER_STARTING, *_STEP_STOPS}
    # A step whose input failed never starts, and has no event.
    while idle_polls < _POLLS_FOR_A_STEP_TO_START:
        events = events_of_run(context.instance, context.run.run_id, kinds)
        last = {event.step_key: event.event_type for event in events}
        states = {last.get(step) for step in steps}
        if _Type.STEP_WORKER_STARTING not in last.values() or states <= _STEP_STOPS:
            return
        idle_polls = 0 if _Type.STEP_WORKER_STARTING in states else idle_polls + 1
        time.sleep(_POLL_SECONDS)
