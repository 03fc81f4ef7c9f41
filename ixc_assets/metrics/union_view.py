"""Keeps a metric's table in the client's union view."""

from ixc_assets.config import ClientConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.metrics.metric import Metric
from ixc_assets.metrics.table import table_of
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.union_views import rewrite
from ixc_assets.warehouse.union_views.members import Membership, memberships
from ixc_assets.warehouse.union_views.view import find_view


def update_union(
    db: Database, client: ClientConfig, metric: Metric, on_blocked: rewrite.OnBlocked
) -> Table | None:
    """Returns the view, if the client has one."""
    view = Table(client.union_schema, metric.name) if client.union_schema else None
    columns = {name: name for name in metric.columns}
    new = [Membership(view, table_of(client, metric), columns)] if view else []
    with db.transaction():
        old = memberships(db, client.name, metric.name, home=client.schema_name)
        if old != new:
            rewrite.move(db, client.name, old, new, on_blocked)
    if view and not find_view(db, view).is_ours:
        raise WarehouseError(
            f"The table was written, but {view} exists, and is not a union view of ixc-assets.",
            "Rename it, or choose another `union_schema`.",
        )
    return view
