"""Looks, before IXC is read, for values that a new column type would change permanently."""

from collections.abc import Iterator

from ixc_assets.config import StreamConfig
from ixc_assets.sync.planning.column_plan import ColumnPlan
from ixc_assets.sync.planning.erasure import Loss, changed_by_a_type
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import StreamTables
from ixc_assets.warehouse.target.schema_evolution import is_reversible


def retyping_losses(
    db: Database, stream: StreamConfig, plan: ColumnPlan, tables: StreamTables
) -> Iterator[Loss]:
    columns = plan.columns().stored.values()
    for table, column_changes in plan.column_changes_by_table(tables).items():
        for column in columns:
            can_be_fetched = table == tables.main and not (
                stream.keep_deleted or column.ixc_name in plan.unlisted
            )
            if (
                column.name in column_changes.retyped
                and not (can_be_fetched or column.hashed)
                and not is_reversible(db, table, column)
            ):
                yield changed_by_a_type(column.name, column.type, str(table))
