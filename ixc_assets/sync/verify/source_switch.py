"""Notices that a stream's new source has other data, as when a `dsn` is another ISP's."""

from psycopg2 import sql

from ixc_assets.config import ClientConfig
from ixc_assets.errors import ConfirmationError
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.options import Options, sync_command
from ixc_assets.sync.planning.column_guard import listed_before
from ixc_assets.warehouse.target.merge import count_differing

_FEW_ROWS = 10


def refuse_other_data(reader: Extraction, client: ClientConfig, options: Options) -> None:
    stream, state, columns = reader.stream, reader.state, reader.plan.columns
    is_switch = state.table and state.layout.key and state.layout.source != stream.source
    in_both = (listed_before(state.layout) - set(state.layout.unlisted)) - columns.unlisted
    shared_columns = set(columns.settled) & set(map(columns.names.get, in_both))
    if options.accept_new_base_url or not (is_switch and shared_columns):
        return
    edited_since: sql.Composable = sql.SQL("false")
    if state.checkpoint.cursor and stream.replication_key in columns.listed:
        since = reader.updated(">=", state.checkpoint.cursor)
        edited_since = reader.stored.matcher.all_of(since, "s")
    staging = reader.staging
    shared, differing = count_differing(staging, reader.tables, shared_columns, edited_since)
    if differing > max(_FEW_ROWS, shared / 2):
        raise ConfirmationError(
            f"The stream's source is now `{stream.source}`, where {differing:,} of {shared:,} stored "
            "rows have other values. It may be another ISP's server, so nothing was changed.",
            "Check its address, and compare some rows with `ixc-assets diff`. If it is the same IXC, "
            f"run {sync_command(client, stream, 'accept_new_base_url')}.",
        )
