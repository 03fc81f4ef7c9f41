"""One asset for each metric of a client, in the same runs as the streams that it reads."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs import names
from ixc_assets.defs.streams.failures import as_dagster_failure
from ixc_assets.defs.streams.options import CLIENT_KEY, CONFIG_KEY, STREAM_KEY, client_run
from ixc_assets.errors import ConfigError
from ixc_assets.markdown import as_markdown
from ixc_assets.metrics import Built, Metric, build_metric, metrics_after

MetricListener = Callable[[Built], None]

_PRIORITY = "-2"
"""After the small streams and before the large ones, so that a stopped run loses no snapshot."""


def keys_with_metrics(client: ClientConfig, streams: Collection[str]) -> list[dg.AssetKey]:
    """What a run of these streams selects."""
    tables = [*streams, *(metric.name for metric in metrics_after(client, streams))]
    return [dg.AssetKey([client.name, table]) for table in tables]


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
    # not a dependency, and only the priority puts it first.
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
