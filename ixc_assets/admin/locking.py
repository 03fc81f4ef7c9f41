"""Keeps a client's runs and readers away, for a change to all its tables at once."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from ixc_assets.errors import WarehouseUnavailableError
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.locks import try_lock_stream
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.run_log import SILENCE_OF_A_DEAD_RUN
from ixc_assets.warehouse.ownership.inventory import Inventory


def lock_streams(db: Database, client: str, found: Inventory, streams: Collection[str]) -> None:
    """Keeps runs off these streams for as long as the connection lasts."""
    is_free = all(try_lock_stream(db, client, stream) for stream in sorted(streams))
    for log in (each.table for each in found.records if each.table.name == "pipeline_runs"):
        # Between two streams, a run holds no lock.
        is_free &= not db.value(
            """SELECT EXISTS (
                   SELECT FROM {runs} p JOIN {steps} s ON s.run_id = p.id
                   WHERE p.client = {name} AND p.status = 'running' GROUP BY p.id
                   HAVING bool_and(s.status <> 'running') AND max(s.finished_at) > now() - {pause})""",
            runs=log,
            steps=replace(log, name="stream_runs"),
            name=client,
            pause=SILENCE_OF_A_DEAD_RUN,
        )
    if not is_free:
        raise WarehouseUnavailableError(
            f"A run of `{client}` is under way, so nothing was changed.",
            "Let it finish, or terminate it in the UI, then run this again.",
        )


def lock_tables(
    db: Database,
    tables: Sequence[Table],
    rewrite_views: Callable[[], None],
    on_blocked: Callable[[str], None],
) -> None:
    """Takes the union views and then the tables, as readers do, and holds neither while it waits."""

    def attempt() -> bool:
        db.run("SAVEPOINT seizing")
        rewrite_views()
        if not (is_locked := not tables or ddl.try_lock(db, tables)):
            db.run("ROLLBACK TO seizing")
        return is_locked

    ddl.keep_trying(db, tables, attempt, on_blocked)
