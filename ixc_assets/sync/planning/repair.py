"""Decides whether a table is wrong in a way that only a full load can repair. Pure."""

from collections.abc import Collection

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.conditions import EMPTY, Conditions
from ixc_assets.errors import quoted
from ixc_assets.records.schema import schema_fingerprint
from ixc_assets.sources import describe_source
from ixc_assets.sync.planning.column_plan import ColumnPlan
from ixc_assets.sync.planning.fingerprints import are_same_settings
from ixc_assets.warehouse.target.inspection import StoredState


def reason_to_repair(
    client: ClientConfig,
    stream: StreamConfig,
    state: StoredState,
    columns: ColumnPlan,
    recheck: Conditions,
    *,
    listed: Collection[str],
    source_rows: int,
) -> str | None:
    if not state.table:
        return None
    layout, checkpoint, blocked = state.layout, state.checkpoint, state.checkpoint.blocked_delete
    wanted = {column.name for column in columns.columns().stored.values()}
    lost = (wanted & set(layout.stored)) - state.table.columns.keys()
    returned = set(layout.unlisted) & set(listed)
    retyped = layout.schema == schema_fingerprint(stream.model) and columns.table.retyped
    has_moved = not describe_source(client, stream.source).is_at(checkpoint.source_address or "")
    are_rows_back = (
        blocked and blocked.is_reload_pending and state.rows - source_rows <= blocked.tolerated
    )
    # In a column that was never filled, every row would look open.
    unfilled = {each.column for each in recheck if each.operator == EMPTY} - layout.names.keys()
    # If a new column were filled over several runs, the history would show an edit of each row.
    history_needs_column = stream.history and not wanted <= set(layout.stored)
    reasons = {
        "`etl` has no record of a complete load": not checkpoint.settings_fingerprint,
        "the stream's source changed": layout.source != stream.source,
        "`base_url` changed" if stream.source == "api" else "`dsn` changed": has_moved,
        "the settings changed": not are_same_settings(
            checkpoint.settings_fingerprint, client, stream
        ),
        "the new columns were accepted": set(layout.withheld) & set(listed) - columns.withheld,
        f"the table has lost {quoted(lost)}": lost,
        "the table is not as the last run left it": not columns.table_is_unaltered,
        f"the type of {quoted(columns.table.retyped)} changed": retyped,
        f"IXC lists {quoted(returned)} again": returned,
        "rows that were hidden during the last full load are back": are_rows_back,
        f"`recheck` needs {quoted(unfilled)} for every row": unfilled and layout.key,
        "IXC added a column, which the history needs for every row": history_needs_column,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)
