"""One stream's run. The asset calls `extract`, and the IO manager `publish`."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime, timedelta

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import (
    HeavyQueryError,
    IgnoredFilterError,
    IxcAssetsError,
    MassDeleteError,
    WarehouseError,
    WarehouseUnavailableError,
    about,
)
from ixc_assets.ixc.listing import Filter, Listing, Survey
from ixc_assets.records.batch import BatchMaker
from ixc_assets.records.columns import Columns
from ixc_assets.sync import plan
from ixc_assets.sync.cursor import ceiling
from ixc_assets.sync.extractor import Extractor
from ixc_assets.sync.guard import Guard
from ixc_assets.sync.reading import read_delta, read_full
from ixc_assets.sync.report import RESUMING, WAITING, Observer, Options, Outcome
from ixc_assets.warehouse import causes, runs
from ixc_assets.warehouse.checkpoints import Checkpoint, read_checkpoint, write_checkpoint
from ixc_assets.warehouse.database import connect
from ixc_assets.warehouse.etl_schema import ensure_schema, migrate
from ixc_assets.warehouse.locks import lock_client, release_locks
from ixc_assets.warehouse.publish import Publication
from ixc_assets.warehouse.staging import Progress, Staging, discard, discard_stale
from ixc_assets.warehouse.target import Target, column_types


class StreamRun:
    """Holds the connection and the client's lock from `extract` until `publish` ends or fails."""

    def __init__(
        self, client: ClientConfig, stream: StreamConfig, options: Options, observer: Observer
    ) -> None:
        self.client = client
        self.stream = stream
        self.outcome: Outcome | None = None
        self._options = options
        self._observer = observer
        self._held = ExitStack()
        self._log: runs.RunLog | None = None
        self._stage = "EXTRACT"
        self._timings: dict[str, timedelta] = {}
        self._requests = 0
        self._resumed = False

    def extract(self, dagster_run_id: str, planned_streams: int = 1) -> None:
        with self._failing_cleanly():
            db = self._held.enter_context(closing(connect(self.client, dagster_run_id)))
            self._db = db = db.bound(stream=self.stream.name)
            migrate(db, self.client)
            lock_client(db, self.client.name, lambda: self._observer.say(WAITING))
            self._held.callback(release_locks, db)
            self._log = runs.RunLog.begin(db, dagster_run_id, planned_streams)
            runs.prune(db, self.client.retention)
            discard_stale(db)
            self._target = Target(db, self.client, self.stream)
            self._checkpoint = read_checkpoint(db)
            plan.refuse_mixing(self._target, self._checkpoint, self._options)
            ensure_schema(db, self.client.schema_name)
            with self._timed("EXTRACT"), closing(Listing(self.client.api, self.stream)) as listing:
                try:
                    self._read(listing)
                finally:
                    self._requests = listing.client.requests

    def publish(self) -> Outcome:
        assert self._log, "extract comes first"
        with self._held, self._failing_cleanly():
            self._log.note(stage="LOAD")
            with self._db.transaction():
                outcome = self._load_and_verify(self._log)
        self.outcome = outcome
        self._observer.published(outcome)
        return outcome

    def close(self) -> None:
        self._held.close()

    def _read(self, listing: Listing) -> None:
        target, stored = self._target, self._checkpoint.cursor
        survey = listing.survey()
        for warning in plan.check_columns(self.stream, survey.columns):
            self._observer.warn(warning)
        self._columns = columns = Columns(self.stream, target.layout.names)
        columns.add(survey.columns)
        reason = plan.reason_for_full(target, self._checkpoint, columns, self._options)
        self._staging = staging = Staging(target, Progress(None, {}), full=bool(reason))
        fingerprint = plan.staging_fingerprint(self.client, self.stream)
        if staging.full and staging.resume(fingerprint):
            self._resumed = True
            self._columns = columns = Columns(self.stream, staging.progress.names)
            self._observer.say(f"{RESUMING}, {staging.progress.extracted:,} rows in.")
        else:
            staging.progress = Progress(self._ceiling(listing, survey), dict(columns.names))
            staging.create(columns.stored.values(), fingerprint)
            self._observer.say(f"Full load: {reason}." if reason else f"Delta from {stored}.")
        maker = BatchMaker(self.stream, columns, self.client.hash_key)
        extractor = Extractor(listing, survey, maker, staging, self._observer)
        guard = Guard(target.rows, staging.full, self._options.allow_mass_delete)
        if stored and not staging.full:
            self._reading = read_delta(extractor, guard, stored)
        else:
            self._reading = read_full(extractor, guard, stored)
        self._timings["VALIDATE"] = extractor.cleaning_time

    def _ceiling(self, listing: Listing, survey: Survey) -> datetime | None:
        if self.stream.replication_key not in survey.columns:
            return None
        now = survey.wall_clock(self.client.timezone)
        try:
            newest = listing.newest_stamp(Filter(until=now))
        except (HeavyQueryError, IgnoredFilterError) as error:
            if self.stream.strategy == "delta":
                raise
            self._observer.warn(f"This full load sets no cursor. {error}")
            return None
        return ceiling(newest, now, self.stream.lookback)

    def _load_and_verify(self, log: runs.RunLog) -> Outcome:
        target, staging, reading = self._target, self._staging, self._reading
        shape = plan.shape(self.client, self.stream)
        publication = Publication(staging, self._columns)
        rejected = staging.rejected_rows()
        with self._timed("LOAD"):
            changes, new_letters = publication.load(
                log.run_id, settings_changed=shape != self._checkpoint.shape
            )
        with self._timed("VERIFY"):
            table_rows = publication.verify(changes)
        write_checkpoint(self._db, Checkpoint(reading.cursor, self.client.api.base_url, shape))
        outcome = Outcome(
            full=staging.full,
            resumed=self._resumed,
            extracted=staging.progress.extracted,
            rejected=rejected,
            repeated=staging.progress.repeated,
            changes=changes,
            table_rows=table_rows,
            column_types=column_types(self._db, target.qualified(self.stream.name)),
            cursor_before=self._checkpoint.cursor,
            cursor_after=reading.cursor,
            requests=self._requests,
            timings=self._timings,
            comparison=reading.comparison,
            new_letters=new_letters,
            open_letters=causes.summarize(self._db, self.stream.name),
            rescued=target.rescued_values(),
        )
        log.finish("success", **self._effort(), **_counts(outcome))
        return outcome

    def _effort(self) -> dict[str, object]:
        timings = {stage.lower(): took.total_seconds() for stage, took in self._timings.items()}
        return {"stage": self._stage, "requests": self._requests, "timings": timings}

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        self._stage = stage
        started = time.perf_counter()
        try:
            yield
        finally:
            self._timings[stage] = timedelta(seconds=time.perf_counter() - started)

    @contextmanager
    def _failing_cleanly(self) -> Iterator[None]:
        with about(self.client.name, self.stream.name):
            try:
                yield
            except BaseException as error:
                with self._held, suppress(WarehouseError):
                    self._record_failure(error)
                raise

    def _record_failure(self, error: BaseException) -> None:
        if not self._log:
            return
        known = isinstance(error, IxcAssetsError)
        # Rows that the table or the guard refused would only be refused again.
        refused = isinstance(error, MassDeleteError | WarehouseError)
        with self._db.transaction():
            if refused and not isinstance(error, WarehouseUnavailableError):
                discard(self._db, self.client.name, self.stream.name)
            message = str(error) if known else f"Stopped by {type(error).__name__}."
            self._log.finish("failed", error=message, **self._effort())


def _counts(outcome: Outcome) -> dict[str, object]:
    comparison = outcome.comparison
    return {
        "mode": outcome.mode,
        **outcome.row_counts,
        "table_rows": outcome.table_rows,
        "source_rows": comparison and comparison.source_rows,
        "matches_source": comparison and not comparison.problem,
        "error": outcome.mismatch,
        "new_dead_letters": outcome.new_letters,
        "rescued_values": sum(outcome.rescued.values()),
        "cursor_before": outcome.cursor_before,
        "cursor_after": outcome.cursor_after,
    }
