"""`etl.sources`: for each source of a client, its address and whether that is the client's IXC."""

from dataclasses import dataclass
from enum import StrEnum

from ixc_assets.warehouse.db.connection import Database


class SourceVerdict(StrEnum):
    """The values are a stored format. Only `SAME` is final."""

    SAME = "same"
    UNCHECKED = "unchecked"
    """The client has had it from the start, so it may be read until rows show another IXC."""
    DIFFERENT = "different"
    NO_EVIDENCE = "no_evidence"
    NO_ANSWER = "no_answer"


@dataclass(frozen=True)
class KnownSource:
    address: str
    verdict: SourceVerdict
    run_id: int | None


def read_source(db: Database, source: str) -> KnownSource | None:
    found = db.row(
        "SELECT * FROM {etl}.sources WHERE client = {client} AND source = {source}", source=source
    )
    return KnownSource(found.address, SourceVerdict(found.verdict), found.run_id) if found else None


def write_source(db: Database, source: str, known: KnownSource) -> None:
    db.run(
        """INSERT INTO {etl}.sources (client, source, address, verdict, run_id)
           VALUES ({client}, {source}, {known.address}, {known.verdict.value}, {known.run_id})
           ON CONFLICT (client, source) DO UPDATE
           SET address = excluded.address, verdict = excluded.verdict, run_id = excluded.run_id""",
        source=source,
        known=known,
    )


def addresses_of_unfinished_loads(db: Database) -> list[str]:
    return db.values(
        """SELECT progress ->> 'base_url' FROM {etl}.staged_loads
           WHERE client = {client} AND progress ->> 'extracted' <> '0'"""
    )


def was_loaded_from(db: Database, source: str, address: str) -> bool:
    """The run log knows a source that the streams have left, and a checkpoint outlives that log."""
    return address in addresses_of_unfinished_loads(db) or bool(
        db.value(
            """SELECT EXISTS (
                   SELECT FROM {etl}.checkpoints
                   WHERE client = {client} AND metadata ->> 'base_url' = {address}
                   UNION ALL SELECT FROM {etl}.stream_runs
                   WHERE client = {client} AND source = {source} AND status = 'success')""",
            source=source,
            address=address,
        )
    )
