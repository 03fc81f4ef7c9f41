"""Looks at a stream without writing anything, for the checks when they run alone."""

from contextlib import closing
from dataclasses import dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import WarehouseError, about
from ixc_assets.ixc.listing import Listing
from ixc_assets.sync.reconcile import compare_only
from ixc_assets.sync.report import WAITING, Comparison, Observer
from ixc_assets.warehouse import causes
from ixc_assets.warehouse.database import connect
from ixc_assets.warehouse.etl_schema import etl_version
from ixc_assets.warehouse.locks import lock_client
from ixc_assets.warehouse.target import Target


@dataclass(frozen=True)
class Audit:
    table_rows: int
    open_letters: causes.OpenLetters
    rescued: dict[str, int]
    comparison: Comparison | None


def audit(
    client: ClientConfig, stream: StreamConfig, run_id: str, observer: Observer, *, compare: bool
) -> Audit:
    with about(client.name, stream.name), closing(connect(client, run_id)) as db:
        db.run("SET default_transaction_read_only = on")
        lock_client(db, client.name, lambda: observer.say(WAITING))
        target = Target(db, client, stream)
        if not (target.exists and etl_version(db, client)):
            raise WarehouseError("There is no table to check yet. Materialize the asset first.")
        with closing(Listing(client.api, stream)) as listing:
            comparison = compare_only(listing, target) if compare else None
        return Audit(
            target.rows,
            causes.summarize(target.db, stream.name),
            target.rescued_values(),
            comparison,
        )
