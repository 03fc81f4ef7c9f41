"""Keeps a union view in step with its table, in the transaction that publishes."""

from ixc_assets.errors import IxcAssetsError, WarehouseError
from ixc_assets.sync.events import Warned
from ixc_assets.sync.session import TableSession
from ixc_assets.sync.stage import Staged
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.target import policies
from ixc_assets.warehouse.target.layout import Layout
from ixc_assets.warehouse.union_views import rewrite
from ixc_assets.warehouse.union_views.columns import shown_columns
from ixc_assets.warehouse.union_views.members import Membership, memberships
from ixc_assets.warehouse.union_views.view import find_view


def union_view(session: TableSession) -> Table | None:
    schema = session.client.union_schema
    return Table(schema, session.name) if schema else None


def memberships_of(session: TableSession) -> list[Membership]:
    client = session.client
    return memberships(session.db, client.name, session.name, home=client.schema_name)


def lock_for_retyping(staged: Staged) -> bool:
    """Returns whether a union view had to be emptied, so that a column could change type."""
    session, plan, tables = staged.session, staged.plan.columns, staged.tables
    db, work = session.db, plan.column_changes_by_table(tables)
    retyped = [table for table, column_changes in work.items() if column_changes.retyped]
    # An empty table loses its statistics by having its types restated.
    is_altered = plan.table.retyped or (
        plan.table.columns and not db.value("SELECT EXISTS (SELECT FROM {t})", t=tables.main)
    )
    found = memberships_of(session) if is_altered else []
    if views := [membership.view for membership in found if membership.is_shown]:
        rewrite.detach_and_lock(
            db, views, list(dict.fromkeys([tables.main, *retyped])), session.on_blocked
        )
    elif retyped:
        ddl.lock(db, retyped, session.on_blocked)
    for table, column_changes in work.items():
        if column_changes.columns:
            policies.drop_our_policies(db, table, session.on_blocked)
    return bool(views)


def update_union(session: TableSession, layout: Layout, was_emptied: bool) -> IxcAssetsError | None:
    """Returns why the view is behind, if the rows can be published anyway."""
    db, client, table, view = session.db, session.client.name, session.table, union_view(session)
    old = memberships_of(session)
    if not (old or view):
        return None
    columns = shown_columns(layout, column_types(db, table))
    new = [Membership(view, table, columns)] if view else []
    if old == new and not was_emptied:
        return None
    # A digest must not be seen under the clear column's name, nor the reverse.
    shown_as = {column: name for name, column in columns.items()}
    is_renamed = any(
        shown_as.get(column, name) != name for each in old for name, column in each.columns.items()
    )
    try:
        compatibility_columns = rewrite.move(db, client, old, new, session.on_blocked)
    except IxcAssetsError as error:
        if was_emptied or is_renamed:
            raise
        return error
    for column in compatibility_columns:
        session.emit(
            Warned(
                f"`{column.shows}` has a new type in the union view. Your views on it still read it "
                f"as {column.type}, from `{column.name}`, where a value that does not fit is null. "
                "Create those views again to use the new type."
            )
        )
    if view and not find_view(db, view).is_ours:
        return WarehouseError(
            f"{view} exists, and is not a union view of ixc-assets.",
            "Rename it, or choose another `union_schema`.",
        )
    return None
