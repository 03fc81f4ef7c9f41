"""One asset for each client and endpoint. Its body extracts; the IO manager publishes."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import overdue_after
from ixc_assets.defs import names, run_summary
from ixc_assets.defs.steps import as_dagster_failure, recording_health
from ixc_assets.defs.streams import checks
from ixc_assets.defs.streams.options import CLIENT_KEY, CONFIG_KEY, STREAM_KEY, client_run
from ixc_assets.errors import ConfigError, OutsideHoursError
from ixc_assets.markdown import as_markdown
from ixc_assets.shell_commands import for_any_shell
from ixc_assets.sync import events
from ixc_assets.sync.outcome import Outcome
from ixc_assets.sync.session import open_session
from ixc_assets.sync.stage import extract

ObserverFactory = Callable[[StreamConfig], events.Listener]

_SECONDS_BETWEEN_PROGRESS_LINES = 30


def stream_asset(
    client: ClientConfig,
    stream: StreamConfig,
    observe: ObserverFactory | None,
    config_error: ConfigError | None,
    where: tuple[str, ...] = (),
) -> dg.AssetsDefinition:
    """With a `config_error`, such as a missing secret, it loads like any other and its runs fail.

    `where` is that of `sync --where`, which must not pass through Dagster.
    """
    key = dg.AssetKey([client.name, stream.name])
    table = dg.AssetOut(
        key=key,
        is_required=False,
        io_manager_key=names.IO_MANAGER,
        group_name=client.identifier,
        description=as_markdown(stream.description),
        kinds={"ixc", "postgres"},
        freshness_policy=_freshness_policy(client, stream),
        metadata={
            "dagster/table_name": f"{client.schema_name}.{stream.name}",
            "api_endpoint": stream.api_endpoint,
            "strategy": stream.strategy,
            # A host project may change the asset's key, so nothing at run time goes by that.
            CLIENT_KEY: client.name,
            STREAM_KEY: stream.name,
            CONFIG_KEY: str(client.config_file),
        },
    )

    # A subsettable multi-asset of one asset is what lets the UI run the checks alone.
    @dg.multi_asset(
        name=names.op_name(client.name, stream.name),
        outs={names.OUTPUT: table},
        check_specs=checks.specs(client, key, checks.OF_A_STREAM),
        can_subset=True,
        required_resource_keys={names.OPTIONS, run_summary.RESOURCE},
        op_tags={"dagster/priority": str(priority(stream)), names.CLIENT_TAG: client.name},
    )
    def sync(context: dg.AssetExecutionContext) -> Iterator[Any]:
        emit = _RunLogger(context, client, observe(stream) if observe else events.ignore)
        with as_dagster_failure(client):
            if config_error:
                raise config_error
            with recording_health(client):
                if context.selected_asset_keys and stream.enabled:
                    run = client_run(context, client, where)
                    try:
                        with open_session(client, stream, run, emit) as session:
                            if session:
                                yield dg.Output(extract(session), names.OUTPUT)
                    except OutsideHoursError as closed:
                        emit(events.Postponed(closed.cause))
                # The IO manager has published by now, so the checks belong to that materialization.
                if emit.outcome and emit.outcome.comparison:
                    results = checks.after_sync(client, stream, emit.outcome)
                else:
                    is_alone = not context.selected_asset_keys
                    if not (is_alone or emit.outcome or emit.is_postponed):
                        emit(events.Skipped(is_paused=not stream.enabled))
                    results = checks.without_sync(
                        context, client, stream, compare=is_alone, is_postponed=emit.is_postponed
                    )
        selected = {check.name for check in context.selected_asset_check_keys}
        yield from (result for result in results if result.check_name in selected)

    return sync


def _freshness_policy(client: ClientConfig, stream: StreamConfig) -> dg.FreshnessPolicy | None:
    """One window, the widest that the overdue rule allows: Dagster's cron policy has no grace."""
    cron = stream.enabled and (stream.schedule or stream.full_schedule)
    hours = client.hours_of(stream)
    return dg.FreshnessPolicy.time_window(overdue_after(cron, hours)) if cron else None


def priority(stream: StreamConfig) -> int:
    """Within a run, the quick streams go first. The metrics take the places in between."""
    entry = stream.entry
    slowness = (0 if entry.weekly_full else 4) + 2 * entry.large + (stream.strategy == "full")
    return -10 * slowness


class _RunLogger:
    """Writes to the run's log in the UI, and passes everything on."""

    def __init__(
        self, context: dg.AssetExecutionContext, client: ClientConfig, other: events.Listener
    ) -> None:
        self.outcome: Outcome | None = None
        self.is_postponed = False
        self._log, self._client = context.log, client
        self._other = other
        self._last_progress = time.monotonic()

    def __call__(self, event: events.Event) -> None:
        self._other(event)
        write = self._log.info
        match event:
            case events.Advanced():
                if time.monotonic() - self._last_progress < _SECONDS_BETWEEN_PROGRESS_LINES:
                    return
                self._last_progress = time.monotonic()
            case events.Warned() | events.Retried() | events.Blocked():
                write = self._log.warning
            case events.Postponed():
                self.is_postponed = True
            case events.Published(outcome):
                self.outcome = outcome
                write = self._log.error if outcome.failure else write
        write(for_any_shell(str(event), self._client))
        if isinstance(event, events.Published) and event.outcome.rejected:
            self._log.warning(event.outcome.rejection_warning)
