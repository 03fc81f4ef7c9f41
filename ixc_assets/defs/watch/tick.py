"""The watch's tick. Each of its chores is done even if another fails."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

import dagster as dg

from ixc_assets.config import Config, load_config
from ixc_assets.defs import alerts, dashboard, names
from ixc_assets.defs.internals.schedules import stopped_schedules
from ixc_assets.defs.jobs import catch_up_job
from ixc_assets.defs.reports import take_reports
from ixc_assets.defs.runs import Runs
from ixc_assets.defs.slots import Slots
from ixc_assets.defs.timetables import timetables
from ixc_assets.defs.watch import dead_runs
from ixc_assets.defs.watch.catch_up import catch_up
from ixc_assets.defs.watch.memory import Memory, keep, recall
from ixc_assets.defs.watch.pruning import prune
from ixc_assets.errors import ConfigError
from ixc_assets.monitoring.health import CONFIG_ERROR, unreadable
from ixc_assets.monitoring.problems import RunContext
from ixc_assets.monitoring.report import Report

_Tick = list[dg.RunRequest] | dg.SkipReason

_log = logging.getLogger("ixc_assets.watch")


def watch_definitions(config: Config, prefix: str) -> dg.Definitions:
    name, read_at = f"{prefix}_watch", _changed_at(config)
    jobs = [catch_up_job(f"{prefix}_catch_up", config.clients.values())] if config.clients else []

    def tick(context: dg.ScheduleEvaluationContext) -> Iterator[Any]:
        current = config if _changed_at(config) == read_at else as_it_is_now(config)
        result = watch(context.instance, current, name, datetime.now(UTC))
        yield from result if isinstance(result, list) else [result]

    schedule = dg.ScheduleDefinition(
        name=name,
        # With no sound client it launches nothing, but a schedule must name a job.
        job_name=jobs[0].name if jobs else names.job_name(next(iter(config.broken))),
        description="Fails dead runs, retries, refreshes the dashboards, alerts and prunes.",
        cron_schedule="* * * * *",
        execution_timezone="UTC",
        execution_fn=tick,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    return dg.Definitions(jobs=jobs, schedules=[schedule])


def as_it_is_now(loaded: Config) -> Config:
    """Runs read the file afresh, so the watch must too. It can launch only what was loaded."""
    try:
        config = load_config(loaded.path)
    except ConfigError as error:
        return Config(loaded.path, {}, dict.fromkeys([*loaded.clients, *loaded.broken], error))
    clients = {}
    for name in loaded.clients.keys() & config.clients.keys():
        known = {stream.name for stream in loaded.clients[name].streams}
        client = config.clients[name]
        clients[name] = replace(client, streams=tuple(s for s in client.streams if s.name in known))
    return replace(config, clients=dict(sorted(clients.items())))


def _changed_at(config: Config) -> list[int]:
    files = (config.path, config.path.with_name(".env"))
    return [file.stat().st_mtime_ns for file in files if file.exists()]


def watch(instance: dg.DagsterInstance, config: Config, name: str, now: datetime) -> _Tick:
    clients, memory, notes = config.clients, recall(instance, name), list[str]()
    minute = now.replace(second=0, microsecond=0)
    runs = Runs(instance, clients.values())
    unfinished, stopped = runs.unfinished(), runs.stopped()
    suspects = dead_runs.suspects(instance, unfinished, now)
    of_client = {client: [r.id for r in suspects if client in r.clients] for client in clients}
    reports = take_reports(clients.values(), of_client, now)
    _note_new_streams(memory, reports, minute)
    memory.unseen_since = {
        c: memory.unseen_since.get(c, now) for c, r in reports.items() if r.error
    }

    dead, requests = [], []
    with _chore("Ending dead runs", notes):
        dead = [
            run for run in suspects if dead_runs.end_if_dead(instance, run, reports, memory, now)
        ]
        notes += [f"Run {run.id[:8]} was dead." for run in dead]
        unfinished = [run for run in unfinished if run.id not in {each.id for each in dead}]
        stopped += [run for run in dead if run.run.status == dg.DagsterRunStatus.CANCELING]
    with _chore("Making room", notes):
        giving_way = dead_runs.make_room(instance, unfinished, clients, now)
        notes += [f"Run {run.id[:8]} gave way to shorter ones." for run in giving_way]
    with _chore("Catching up", notes):
        every = [timetable for client in clients.values() for timetable in timetables(client)]
        off = stopped_schedules(instance, {timetable.name for timetable in every})
        running = [timetable for timetable in every if timetable.name not in off]
        slots = Slots(instance, unfinished, stopped, now)
        launches = catch_up(running, reports, slots, stopped, memory, minute, now)
        requests = [launch.request() for launch in launches]
    with _chore("Refreshing the dashboards", notes):
        healths = {client: report.health for client, report in reports.items()}
        healths |= {c: [unreadable(c, CONFIG_ERROR, error)] for c, error in config.broken.items()}
        dashboard.refresh(instance, healths, clients)
    with _chore("Alerting", notes):
        known = RunContext(unfinished, stopped, dead, memory.first_seen)
        outlines = config.without_secrets.items()
        unready = [Report(each.client, now, error=str(config.broken[c])) for c, each in outlines]
        notes += map(str, alerts.send_alerts(instance, [*reports.values(), *unready], known, 15))
    with _chore("Pruning", notes):
        prune(instance, config, name, memory, now)
    keep(instance, name, memory)
    return requests or dg.SkipReason(" ".join(notes) or "Nothing to catch up on.")


@contextmanager
def _chore(title: str, notes: list[str]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _log.exception("%s failed.", title)
        notes.append(f"{title} failed with {type(error).__name__}: the code server's log has more.")


def _note_new_streams(memory: Memory, reports: Mapping[str, Report], minute: datetime) -> None:
    just_before = minute - timedelta(seconds=1)
    memory.first_seen = {
        label: memory.first_seen.get(label, just_before)
        for name, report in reports.items()
        for stream in report.client.streams
        if stream.enabled and (report.error or not report.activity[stream.name].success)
        for label in [f"{name}/{stream.name}"]
    }
