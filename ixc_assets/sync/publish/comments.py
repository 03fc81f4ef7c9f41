"""Describes a stream's table, history and union view, after the publish. It never fails a run."""

from collections.abc import Callable
from functools import partial

from ixc_assets.errors import WarehouseError
from ixc_assets.records.columns import VALID_FROM, VALID_TO
from ixc_assets.sync.events import Warned
from ixc_assets.sync.publish import descriptions
from ixc_assets.sync.publish.union_view import union_view
from ixc_assets.sync.stage import Staged
from ixc_assets.warehouse.db.comments import Describe, update_comments
from ixc_assets.warehouse.target.layout import Layout
from ixc_assets.warehouse.union_views.columns import BOOKKEEPING


def write_comments(staged: Staged, layout: Layout, *, has_union: bool) -> None:
    session, tables = staged.session, staged.tables
    entry = descriptions.entry_of(session.stream)
    view = union_view(session) if has_union else None
    synced = {"", *layout.stored, *BOOKKEEPING, VALID_FROM, VALID_TO}

    def for_synced_columns(describe: Callable[..., str | None]) -> Describe:
        return lambda column: describe(entry, layout.hashed, column) if column in synced else None

    wanted = {tables.main: for_synced_columns(descriptions.of_table)}
    if session.stream.history or staged.state.history:
        wanted[tables.history] = for_synced_columns(descriptions.of_history)
    if view:
        wanted[view] = partial(descriptions.of_union, session.stream.entry)
    try:
        update_comments(session.db, wanted, view)
    except WarehouseError as error:
        session.emit(Warned(f"The table's comments were not written. {error}"))
