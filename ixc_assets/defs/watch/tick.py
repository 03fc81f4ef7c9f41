"""The watch's tick. Each of its tasks is done even if another one fails."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

import dagster as dg

from ixc_assets.config import Config
from ixc_assets.config.endpoints import REPORT_MAIL
from ixc_assets.defs import alerts, dashboard, names
from ixc_assets.defs.config import last_loaded
from ixc_assets.defs.scheduling.runs import OurRun, Runs
from ixc_assets.defs.scheduling.schedules import TickResult, run_request
from ixc_assets.defs.watch import slots
from ixc_assets.defs.watch.catch_up import catch_up
from ixc_assets.defs.watch.memory import keep, recall
from ixc_assets.defs.watch.pruning import prune
from ixc_assets.diagnostics.health_report import take_reports
from ixc_assets.monitoring.health import CONFIG_ERROR, unreadable
from ixc_assets.monitoring.problems import RunContext
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.retries import note_new_streams
from ixc_assets.monitoring.runs import RunStatus
from ixc_assets.monitoring.schedules import schedules_of
from ixc_assets.monitoring.slots import Launch

_SECONDS_FOR_ALERTS = 15
_SECONDS_FOR_HEARTBEATS = 5
_SECONDS_BEFORE_PRUNING = 30
"""Dagster gives a tick 60 seconds. A tick that is already slow leaves the pruning to a later one."""
_LONGEST_TAG = 500
_NOTHING_TO_DO = "There was nothing to retry, end or send."
_PREVIEW = "There is nothing to retry. This is a preview, so nothing was sent or started."

_log = logging.getLogger("ixc_assets.watch")


def watch(
    instance: dg.DagsterInstance,
    config: Config,
    name: str,
    now: datetime,
    replaced_names: Sequence[Report] = (),
    *,
    preview: bool = False,
) -> TickResult:
    """A preview only finds the runs to launch."""
    tick = _Tick(instance, config, name, now, replaced_names, preview)
    if preview:
        tick.plan_retries()
        return [run_request(launch) for launch in tick.launches] or dg.SkipReason(_PREVIEW)
    for title, task in (
        ("Ending dead runs", tick.end_dead_runs),
        ("Limiting long runs", tick.limit_long_runs),
        ("Refreshing the dashboards", tick.refresh_dashboards),
        ("Sending alerts", tick.send_alerts),
        ("Deleting old runs", tick.prune),
        # Last, so that the runs are launched just after it has seen which ones exist.
        ("Planning retries", tick.plan_retries),
    ):
        with _noting_failure(title, tick.failures):
            task()
    if not tick.failures:
        tick.send_heartbeats()
    return tick.finish()


class _Tick:
    def __init__(
        self,
        instance: dg.DagsterInstance,
        config: Config,
        name: str,
        now: datetime,
        replaced_names: Sequence[Report],
        preview: bool,
    ) -> None:
        self._instance, self._config, self._name, self._now = instance, config, name, now
        self._replaced = {report.client.name: report for report in replaced_names}
        self._started = time.monotonic()
        clients = config.clients
        self._schedules = [each for client in clients.values() for each in schedules_of(client)]
        runs = Runs(instance, clients.values())
        self._unfinished, self._stopped = runs.unfinished(), runs.stopped()
        self._silent = slots.silent_runs(instance, self._unfinished, now)
        ids = {c: [run.id for run in self._silent if c in run.clients] for c in clients}
        self._reports = take_reports(clients.values(), ids, now, preview=preview)
        memory = self._memory = recall(instance, name)
        memory.first_seen = note_new_streams(memory.first_seen, self._reports.values(), now)
        memory.unseen_since = {
            c: memory.unseen_since.get(c, now) for c, each in self._reports.items() if each.error
        }
        self._tries = memory.tries
        self._dead: list[OurRun] = []
        self._notes: list[str] = []
        self.launches: list[Launch] = []
        self.failures: list[str] = []

    def end_dead_runs(self) -> None:
        unreadable_since = self._memory.unseen_since
        for run in self._silent:
            if slots.end_if_dead(self._instance, run, self._reports, unreadable_since, self._now):
                self._notes.append(f"Run {run.id[:8]} was ended because its process had died.")
                self._dead.append(run)
                self._unfinished.remove(run)
                self._stopped += [run] if run.status is RunStatus.CANCELING else []

    def limit_long_runs(self) -> None:
        clients = self._config.clients
        for run in slots.limit_long_runs(self._instance, self._unfinished, clients, self._now):
            self._notes.append(f"Run {run.id[:8]} was preempted so that short runs can start.")

    def refresh_dashboards(self) -> None:
        broken = {**self._config.broken, **{c: str(r.error) for c, r in self._replaced.items()}}
        healths = {client: report.health for client, report in self._reports.items()}
        healths |= {c: [unreadable(c, CONFIG_ERROR, error)] for c, error in broken.items()}
        dashboard.refresh(self._instance, healths, self._config.clients)

    def send_alerts(self) -> None:
        last_loaded.save(self._config.path)
        if broken := ", ".join(self._config.broken):
            self._notes.append(f"These clients do not sync because of their config: {broken}.")
        reports = [
            *(self._reports | self._replaced).values(),
            *last_loaded.broken_reports(self._config, self._now),
        ]
        runs = RunContext(self._unfinished, self._stopped, self._dead, self._memory.first_seen)
        self._notes += map(
            str, alerts.send_alerts(self._instance, reports, runs, _SECONDS_FOR_ALERTS)
        )

    def prune(self) -> None:
        if time.monotonic() - self._started < _SECONDS_BEFORE_PRUNING:
            prune(self._instance, self._config, self._name, self._memory, self._now)

    def plan_retries(self) -> None:
        self.launches, self._tries = catch_up(
            self._instance, self._schedules, self._reports, self._stopped, self._memory, self._now
        )

    def send_heartbeats(self) -> None:
        """It never fails the tick. A client with a mistake in its config keeps its last address."""
        broken = last_loaded.broken_reports(self._config, self._now)
        clients = [*self._config.clients.values(), *(report.client for report in broken)]
        self._notes += alerts.send_heartbeats(clients, _SECONDS_FOR_HEARTBEATS)

    def finish(self) -> TickResult:
        """A failed tick launches nothing, so one with retries leaves its failure to the next."""
        memory = self._memory
        failures = [*dict.fromkeys([*memory.unreported_failures, *self.failures])]
        fails = failures and (memory.unreported_failures or not self.launches)
        memory.unreported_failures = [] if fails else failures
        memory.tries = memory.tries if fails else self._tries
        keep(self._instance, self._name, memory)
        if fails:
            raise dg.Failure(" ".join([*failures, *self._notes]))
        if not self.launches:
            return dg.SkipReason(" ".join(self._notes) or _NOTHING_TO_DO)
        # Dagster keeps no message for a tick that launches runs, so the runs carry it.
        summary = " ".join([*failures, _describe(self.launches), *self._notes])
        tags = {names.TICK_TAG: summary[:_LONGEST_TAG]}
        return [run_request(launch, tags) for launch in self.launches]


def _describe(launches: Sequence[Launch]) -> str:
    mails = sum(launch.tables == [REPORT_MAIL] for launch in launches)
    count = sum(len(launch.tables) for launch in launches) - mails
    tables = "1 stream or metric" if count == 1 else f"{count} streams or metrics"
    started = [f"{tables} after a failed run or a missed tick"] if count else []
    started += [f"the mail of {mails} {'report' if mails == 1 else 'reports'}"] if mails else []
    return f"The watch started {', and '.join(started)}."


@contextmanager
def _noting_failure(title: str, failures: list[str]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _log.exception("%s failed.", title)
        # Dagster stores this text, and the error's own could hold the address of a webhook.
        failures.append(
            f"{title} failed with {type(error).__name__}. The code server's log has the details."
        )
