"""The warnings that a run gives about its plan. Pure."""

from collections.abc import Iterator

from ixc_assets.catalog import Strategy
from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Conditions
from ixc_assets.errors import quoted
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.column_plan import ColumnPlan
from ixc_assets.sync.planning.survey import SourceState
from ixc_assets.warehouse.target.inspection import StoredState


def about_the_strategy(
    stream: StreamConfig, surveyed: SourceState, planned: Strategy
) -> Iterator[str]:
    if planned != stream.strategy and (error := surveyed.cursor_error):
        yield f"{error.cause} So this stream is read in full."


def about_the_recheck(
    stream: StreamConfig, surveyed: SourceState, planned: Conditions
) -> Iterator[str]:
    if stream.recheck and not planned:
        why = filters.objection(stream, stream.recheck, surveyed.columns)
        yield f"The default `recheck` is left out: it has a condition on {why}."


def about_the_table(stream: StreamConfig, state: StoredState, columns: ColumnPlan) -> Iterator[str]:
    keeps = columns.columns().keeps
    branches = set(stream.entry.branches) & set(columns.listed)
    not_stored = [name for name in branches if not keeps(name)]
    if not_stored and stream.source == "api":
        yield (
            f"{quoted(not_stored)} is not stored. So if the API user loses access to a small "
            "branch or sector, its rows look like ordinary deletes. Add the column to `fields`, "
            "or take it out of `exclude`."
        )
    if state.table and (triggers := state.table.triggers):
        yield (
            f"The table has a DELETE or UPDATE trigger of yours: {quoted(triggers)}. An edit in "
            "IXC is loaded as a DELETE and an INSERT, so it fires DELETE triggers and never "
            "UPDATE triggers. To follow changes, use `_synced_at` and `etl.deleted_rows`."
        )
