"""What a stream's tables and columns mean, in words: for their comments, and for dbt. Pure."""

from collections.abc import Collection
from dataclasses import replace

from ixc_assets.catalog import Entry
from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config import StreamConfig
from ixc_assets.records.columns import DELETED_AT, RESCUED, SYNCED_AT, VALID_FROM, VALID_TO
from ixc_assets.warehouse.union_views.columns import CLIENT, HASHED

_HASHED = "Hashed: a keyed SHA-256 digest of IXC's value, good for joining and counting."
_BOOKKEEPING = {
    RESCUED: "IXC's values that did not fit their column's type, by column. Null if all did.",
    SYNCED_AT: "When this row was last written here. It stays while the row is unchanged.",
    DELETED_AT: "When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null.",
    VALID_FROM: "When a sync first saw this version of the row.",
    VALID_TO: "When a sync found this version changed or gone. Null for the current one.",
    CLIENT: "The client that the row belongs to. Keys and references hold only within one client.",
}


def entry_of(stream: StreamConfig) -> Entry:
    """With the stream's own `description`, if it has one, and the table that it really reads."""
    origin = stream.table or stream.api_endpoint
    return replace(stream.entry, description=stream.description, api_endpoint=origin)


def of_table(entry: Entry, hashed: Collection[str], column: str) -> str | None:
    """Each of these describes a column, or the table itself when given ''."""
    if not column:
        return entry.table_comment
    return _HASHED if column in hashed else _BOOKKEEPING.get(column) or entry.comment_on(column)


def of_history(entry: Entry, hashed: Collection[str], column: str) -> str | None:
    if not column:
        return f"One row for each version that a sync saw. {entry.table_comment}"
    return of_table(entry, hashed, column)


def of_union(entry: Entry, column: str) -> str | None:
    if not column:
        # Outside the catalog, clients may give one name to different endpoints.
        known = f" {entry.table_comment}" if entry.columns else ""
        return f"The rows of every client, told apart by _client.{known}"
    return of_table(entry, [column] if column.endswith(HASHED) else [], column)


def of_metric_union(metric: Metric, column: str) -> str | None:
    if not column:
        return f"The rows of every client, told apart by _client. {metric.description}"
    return _BOOKKEEPING[CLIENT] if column == CLIENT else metric.describe(column)
