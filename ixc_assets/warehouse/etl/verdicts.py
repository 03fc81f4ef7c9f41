"""`etl.verdicts`: each table's health as it was last worked out, which `etl.stream_health` shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec
from psycopg2 import errorcodes

from ixc_assets.findings import Finding
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.locks import lock_id


@dataclass(frozen=True)
class Verdict:
    stream: str
    state: str
    healthy: bool
    full_owed: bool
    error: str | None
    error_code: str | None
    findings: Sequence[Finding]
    """Those that follow from the config and the time, and that no run found."""
    valid_until: datetime | None
    """When a healthy table would be overdue, if nothing ran or judged it again."""


def lock_verdicts(db: Database) -> None:
    """Call it before reading what will be judged, so that an older verdict never replaces a newer."""
    db.run(
        "SELECT pg_advisory_xact_lock({id})", id=lock_id("verdicts", db.etl_schema, db.client_name)
    )


def replace_verdicts(db: Database, verdicts: Sequence[Verdict]) -> None:
    """A client that has no run gets none, so that nothing of a forgotten client comes back.

    It keeps the old ones while `forget` or `rename` holds them.
    """
    statements = db.compose(
        """SET LOCAL lock_timeout = '100ms';
           DELETE FROM {etl}.verdicts WHERE client = {client};
           INSERT INTO {etl}.verdicts
           SELECT {client}, stream, state, healthy, full_owed, error, error_code, findings,
                  valid_until, now()
           FROM jsonb_populate_recordset(NULL::{etl}.verdicts, {verdicts})
           WHERE EXISTS (SELECT FROM {etl}.pipeline_runs WHERE client = {client});
           INSERT INTO {etl}.verdicts (client, stream, state, healthy, full_owed, findings, judged_at)
           SELECT client, stream, 'not in the config', true, false, '[]', now()
           FROM {etl}.stream_states WHERE client = {client} ON CONFLICT DO NOTHING""",
        verdicts=msgspec.json.encode(verdicts).decode(),
    )
    db.succeeds(statements, unless=errorcodes.LOCK_NOT_AVAILABLE)
