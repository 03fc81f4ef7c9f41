"""One table's connection, lock and line in the run log, from before the plan to after the publish."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from psycopg2 import errorcodes

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import (
    AccessError,
    ErrorCode,
    IxcAssetsError,
    OutsideHoursError,
    UnreachableError,
    WarehouseError,
    about,
)
from ixc_assets.sync.events import Blocked, Listener
from ixc_assets.sync.options import Options
from ixc_assets.warehouse.db.connection import Database, StatementError, connect
from ixc_assets.warehouse.db.locks import release_locks, try_lock_stream, wait_for_stream
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl import load_progress, run_log, stream_states
from ixc_assets.warehouse.etl.run_log import RunLog
from ixc_assets.warehouse.etl.versioning import migrate
from ixc_assets.warehouse.target.layout import METRIC
from ixc_assets.warehouse.target.merge import VerifyError
from ixc_assets.warehouse.target.protection import protect


@dataclass(frozen=True)
class Run:
    """A Dagster run, as far as it concerns one client."""

    id: str
    streams: tuple[str, ...]
    options: Options


@dataclass(frozen=True)
class TableSession:
    """Of a stream or a metric."""

    client: ClientConfig
    name: str
    options: Options
    db: Database
    log: RunLog
    emit: Listener

    @property
    def table(self) -> Table:
        return Table(self.client.schema_name, self.name)

    @property
    def on_blocked(self) -> Callable[[str], None]:
        return lambda blocker: self.emit(Blocked(blocker))

    def protect_first(self) -> None:
        """So that a run which fails also protects. It waits for readers, which a publish must not."""
        protect(self.db, self.client, self.name, self.table, self.on_blocked)

    @contextmanager
    def recording_failure(self) -> Iterator[None]:
        """Wraps each step, because Dagster calls the asset and the IO manager separately."""
        with about(self.client.name, self.name):
            try:
                yield
            except BaseException as error:
                with suppress(WarehouseError):
                    self._record(error)
                raise

    def _record(self, error: BaseException) -> None:
        if isinstance(error, OutsideHoursError):
            self.log.finish(run_log.POSTPONED)
            return
        # Rows that the table refused would only be refused again, and a full disk needs the space.
        disk_full = isinstance(error, StatementError) and error.code == errorcodes.DISK_FULL
        if disk_full or (isinstance(error, StatementError | VerifyError) and not error.can_retry):
            load_progress.discard(self.db, self.client, self.name)
        if isinstance(error, IxcAssetsError):
            message, code, can_retry = str(error), error.error_code, error.can_retry
        elif isinstance(error, Exception):
            message = (
                f"The run failed with an unexpected error ({type(error).__name__}). "
                "Its log in Dagster has the details."
            )
            code, can_retry = ErrorCode.UNEXPECTED, True
        else:  # Interruptions, Dagster's among them, are not subclasses of Exception.
            message = "The run was stopped before it finished."
            code, can_retry = ErrorCode.INTERRUPTED, True
        with self.db.transaction():
            if isinstance(error, AccessError):
                self.log.record_source_error(f"{error.cause} {error.fix}".strip(), can_retry)
            if isinstance(error, VerifyError):
                self.log.update(stage="VERIFY")
            if code is ErrorCode.INTERRUPTED:
                self.log.abandon_other_tables()
            self.log.finish("failed", error=message, error_code=code, can_retry=can_retry)


@dataclass(frozen=True)
class Session(TableSession):
    stream: StreamConfig


@contextmanager
def open_session(
    client: ClientConfig, stream: StreamConfig, run: Run, emit: Listener
) -> Iterator[Session | None]:
    """None if another run has the stream: waiting for it would hold one of Dagster's run slots."""
    with ExitStack() as stack:
        with about(client.name, stream.name):
            db, joined = _join(stack, client, stream.name, run, emit)
            session = _begin(db, joined, client, stream, run.options, emit)
        yield session


@contextmanager
def open_metric_session(
    client: ClientConfig, name: str, run: Run, emit: Listener
) -> Iterator[TableSession]:
    with ExitStack() as stack:
        with about(client.name, name):
            db, joined = _join(stack, client, name, run, emit)
            # A build is short, and the one in progress may have read the streams before this run.
            wait_for_stream(db, client.name, name)
            log = RunLog.begin(db, joined.id, name, METRIC, METRIC)
        session = TableSession(client, name, run.options, db, log, emit)
        with session.recording_failure():
            session.protect_first()
        yield session


def _join(
    stack: ExitStack, client: ClientConfig, name: str, run: Run, emit: Listener
) -> tuple[Database, run_log.PipelineRun]:
    db = stack.enter_context(closing(connect(client, run.id)))
    stack.callback(release_locks, db)
    migrate(db, client, client.config_file, lambda blocker: emit(Blocked(blocker)))
    joined = run_log.join(db, run.id, run.streams, name, is_full=run.options.full)
    if joined.is_new and run.options.full:
        stream_states.request_full_run(db, run.streams)
    return db, joined


def _begin(
    db: Database,
    joined: run_log.PipelineRun,
    client: ClientConfig,
    stream: StreamConfig,
    options: Options,
    emit: Listener,
) -> Session | None:
    if not try_lock_stream(db, client.name, stream.name):
        run_log.record_table_end(db, joined.id, stream.name)
        return None
    if not options.only_some_rows and run_log.is_full_run_postponed(db, stream.name):
        options = replace(options, full=True)
    asked = "rows" if options.only_some_rows else "full" if options.full else None
    log = RunLog.begin(db, joined.id, stream.name, stream.source, asked)
    session = Session(client, stream.name, options, db, log, emit, stream)
    with session.recording_failure():
        session.protect_first()
        error, can_retry = log.source_error()
        if error:
            raise (UnreachableError if can_retry else AccessError)(error)
        if joined.is_new:
            run_log.prune(db, client.retention)
            load_progress.discard_stale(db, client.etl_schema)
        hours, now = client.hours_of(stream), datetime.now(UTC)
        if not hours.is_open(now):
            raise OutsideHoursError(hours.notice(now))
    return session
