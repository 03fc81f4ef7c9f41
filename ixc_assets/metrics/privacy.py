"""Metrics copy some ids and names from the streams, and must not keep those that a stream now hides."""

from collections.abc import Iterator

from psycopg2 import sql

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.metrics.definitions import METRICS
from ixc_assets.metrics.inputs import is_left_out
from ixc_assets.metrics.metric import Metric
from ixc_assets.metrics.table import find_table
from ixc_assets.sync.options import sync_command
from ixc_assets.warehouse.db.connection import Database


def erase_hidden_copies(
    db: Database, client: ClientConfig, stream: StreamConfig, accept_erasure: bool
) -> list[str]:
    """It follows the stream's publish, because the metric may be off or may not be built again.

    A snapshot needs the same confirmation as a history. Returns a warning for each that lacks it.
    """
    warnings = []
    for metric, column, copy in _hidden_copies(client, stream):
        if not (table := find_table(db, client, metric)):
            continue
        parts = {"table": table, "copy": sql.Identifier(copy)}
        if accept_erasure or column in stream.exclude | stream.hash or not metric.is_snapshot:
            if db.run(
                "UPDATE {table} SET {copy} = NULL WHERE {copy} IS NOT NULL", **parts
            ).rowcount:
                db.run("ANALYZE {table} ({copy})", **parts)  # The statistics hold values too.
        elif db.value("SELECT count({copy}) FROM {table}", **parts):
            warnings.append(
                f"These settings leave out `{column}`, but the snapshots in {table} keep `{copy}`, "
                f"because they cannot be fetched again. To erase it, name `{column}` in `exclude`, "
                f"or run {sync_command(client, stream, 'accept_erasure')}."
            )
    return warnings


def _hidden_copies(client: ClientConfig, stream: StreamConfig) -> Iterator[tuple[Metric, str, str]]:
    for metric in METRICS:
        for source in (each for each in metric.inputs if each.stream_of(client) is stream):
            for column, fed in source.reads.items():
                if column in stream.hash or is_left_out(stream, column):
                    yield from ((metric, column, c) for c in fed if c not in metric.figures)
