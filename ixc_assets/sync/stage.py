"""The asset's body: plans the run, reads from IXC into staging, and verifies what it read."""

import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from ixc_assets.errors import WarehouseError
from ixc_assets.keys import EVERY_KEY
from ixc_assets.records.batch import BatchMaker
from ixc_assets.records.columns import Columns
from ixc_assets.sources import open_source
from ixc_assets.sources.protocol import Source, Survey
from ixc_assets.sync.connection_limiter import ConnectionLimiter
from ixc_assets.sync.events import Planned, Resumed, Retried, Warned
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.extract.fetcher import Fetcher
from ixc_assets.sync.extract.filter_checks import prove_filters
from ixc_assets.sync.extract.new_columns import add_missing_columns
from ixc_assets.sync.extract.open_rows import OpenRows
from ixc_assets.sync.extract.reader import Reached, read
from ixc_assets.sync.identity.decision import require_same_ixc
from ixc_assets.sync.load_locations import note_run
from ixc_assets.sync.planning.erasure import refuse_unconfirmed
from ixc_assets.sync.planning.fingerprints import staging_fingerprint
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.sync.planning.planner import make_plan, surveys_recent_keys_only
from ixc_assets.sync.planning.preconditions import check_preconditions
from ixc_assets.sync.planning.retyping import retyping_losses
from ixc_assets.sync.planning.survey import survey_source
from ixc_assets.sync.session import Session
from ixc_assets.sync.verify.judgement import Verification
from ixc_assets.sync.verify.verifier import verify
from ixc_assets.warehouse.db.tables import StreamTables
from ixc_assets.warehouse.etl.checkpoints import write_checkpoint
from ixc_assets.warehouse.etl.load_progress import Progress
from ixc_assets.warehouse.etl.versioning import ensure_schema
from ixc_assets.warehouse.staging import staging_tables
from ixc_assets.warehouse.staging.known_keys import last_keys_span
from ixc_assets.warehouse.staging.staging_tables import Staging
from ixc_assets.warehouse.target.inspection import StoredState, read_state, stream_tables

RECENT_KEYS = 20_000


@dataclass(frozen=True)
class Staged:
    """The asset's output: a handle on rows that wait to be published."""

    session: Session
    state: StoredState
    plan: Plan
    tables: StreamTables
    staging: Staging
    columns: Columns
    open_rows: OpenRows
    reached: Reached
    verification: Verification
    requests: int
    timings: Mapping[str, timedelta]


def extract(session: Session) -> Staged:
    client, emit = session.client, session.emit
    with (
        session.recording_failure(),
        closing(ConnectionLimiter(client, session.stream.source, emit)) as limiter,
        open_source(
            client,
            session.stream,
            limiter.take,
            lambda error, wait: emit(Retried(error.cause, wait)),
        ) as source,
    ):
        try:
            return _extract(session, source, limiter)
        finally:
            with suppress(WarehouseError):
                session.log.update(requests=source.requests)


def _extract(session: Session, source: Source, limiter: ConnectionLimiter) -> Staged:
    started = time.perf_counter()
    client, stream, db = session.client, session.stream, session.db
    state = read_state(db, client, stream)
    check_preconditions(client, stream, state, session.options)
    require_same_ixc(session)
    tables = stream_tables(client, stream, state)
    only_recent = surveys_recent_keys_only(stream, state, session.options)
    span = last_keys_span(db, tables, RECENT_KEYS) if only_recent else EVERY_KEY
    source, surveyed = survey_source(source, client, stream, state, span)
    plan = make_plan(client, stream, state, surveyed, session.options)
    source = source.selecting(plan.selection)

    refuse_unconfirmed(
        client, stream, session.options, retyping_losses(db, stream, plan.columns, tables)
    )

    reading = plan.reading
    resumed = reading.resume
    session.log.update(mode=reading.mode)
    session.emit(Planned(str(reading)))
    for warning in (*note_run(db, client, stream, tables.exists), *plan.warnings):
        session.emit(Warned(warning))
    if reading.is_full or plan.compares_checksums:
        limiter.as_full_load(surveyed.survey.server_time)
    if reading.is_repair:
        # If this run fails, the next one may no longer see why a repair is needed.
        write_checkpoint(db, stream.name, settings_fingerprint=None)
    for warning in prove_filters(source, stream, plan, state, surveyed.survey.top_key):
        session.emit(Warned(warning))
    ensure_schema(db, client.schema_name)
    columns = plan.columns.columns(resumed.progress.names if resumed else {})
    tables = add_missing_columns(session, state, tables, columns)
    expected = surveyed.survey.total if reading.is_full and surveyed.span == EVERY_KEY else None
    staging = _open_staging(session, plan, tables, columns, expected, surveyed.survey)
    since = resumed.started_at if resumed else db.value("SELECT now()")
    open_rows = OpenRows(db, stream, source.typed(plan.recheck), since)
    fetcher = Fetcher(
        source,
        surveyed.survey.top_key,
        plan.columns.guard,
        BatchMaker(stream, columns, client.hash_key, plan.columns.held),
        staging,
        session.emit,
        expected,
        open_rows.note,
    )
    run = Extraction(stream, plan, state, surveyed, tables, fetcher)
    verified_window = read(run)
    verification = verify(run, client, session.options, surveyed.survey.staleness)
    reached = Reached(run.known_keys.greatest(), verified_window)
    timings = {
        "EXTRACT": timedelta(seconds=time.perf_counter() - started),
        "VALIDATE": fetcher.cleaning_time,
    }
    requests = source.requests
    return Staged(
        session,
        state,
        plan,
        tables,
        staging,
        columns,
        open_rows,
        reached,
        verification,
        requests,
        timings,
    )


def _open_staging(
    session: Session,
    plan: Plan,
    tables: StreamTables,
    columns: Columns,
    expected: int | None,
    survey: Survey,
) -> Staging:
    client, db, reading = session.client, session.db, plan.reading
    progress = Progress(
        plan.next_cursor,
        dict(columns.names),
        plan.position,
        source_address=plan.source.address,
        checksum_version=plan.selection.checksum_version,
        expected=expected,
        allowed_hours=client.hours_of(session.stream),
    )
    stored = columns.stored.values()
    if not reading.is_full:
        pair = staging_tables.temporary_tables(db, tables, stored)
    elif reading.resume:
        progress = replace(
            reading.resume.progress,
            names=progress.names,
            allowed_hours=progress.allowed_hours,
            expected=expected or reading.resume.progress.expected,
        )
        pair = staging_tables.resumed_tables(db, client, tables, reading.resume)
        session.emit(Resumed(progress.extracted))
    else:
        fingerprint = staging_fingerprint(client, session.stream)
        if survey.staleness and not plan.selection.salt:
            fingerprint = ""  # Without checksums, a run that resumed it would trust its old pages.
        pair = staging_tables.new_durable_tables(db, client, tables, stored, fingerprint, progress)
    checksums = staging_tables.open_checksums(db, tables, *pair) if plan.selection.salt else None
    staging = Staging(db, *pair, progress, session.on_blocked, checksums)
    staging.add_missing_columns(stored)
    return staging
