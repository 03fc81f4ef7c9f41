"""Deletes our old runs from Dagster's storage. It works for a few seconds at each tick."""

import time
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

import dagster as dg

from ixc_assets.config import ClientConfig, Config
from ixc_assets.defs.internals.schedules import purge_ticks
from ixc_assets.defs.internals.storage import (
    delete_check_executions,
    runs_of_latest_checks,
)
from ixc_assets.defs.scheduling.runs import OurRun, Runs
from ixc_assets.defs.watch.memory import Memory

_PRUNE_EVERY = timedelta(hours=1)
_WATCH_TICK_RETENTION = timedelta(days=1)
"""The watch has 1,440 ticks a day."""
_SECONDS_PER_TICK = 8
_PAGE = 100


def prune(
    instance: dg.DagsterInstance, config: Config, watch: str, memory: Memory, now: datetime
) -> None:
    if memory.pruned_at and now - memory.pruned_at < _PRUNE_EVERY:
        return
    deadline = time.monotonic() + _SECONDS_PER_TICK
    purge_ticks(instance, watch, now - _WATCH_TICK_RETENTION)
    if not config.clients or _prune_runs(instance, config.clients, memory, now, deadline):
        memory.pruned_at, memory.pruned_up_to = now, None


def _prune_runs(
    instance: dg.DagsterInstance,
    clients: Mapping[str, ClientConfig],
    memory: Memory,
    now: datetime,
    deadline: float,
) -> bool:
    """True once it has seen every old run."""
    old = dg.RunsFilter(created_before=now - min(client.retention for client in clients.values()))
    runs = Runs(instance, clients.values())
    while page := instance.get_run_records(old, _PAGE, ascending=True, cursor=memory.pruned_up_to):
        expired = [
            run
            for run in runs.among(page)
            if run.run.is_finished
            and not run.has_other_steps
            and all(
                now - (run.ended_at or run.created_at) > clients[c].retention for c in run.clients
            )
        ]
        latest = _latest_runs(instance, expired)
        to_delete = {run.id: run for run in expired if run.id not in latest}
        for run_id in (record.dagster_run.run_id for record in page):
            if run_id in to_delete:
                delete_check_executions(instance, run_id, _assets(to_delete[run_id]))
                instance.delete_run(run_id)
            else:
                memory.pruned_up_to = run_id
            if time.monotonic() > deadline:
                return False
    return True


def _assets(run: OurRun) -> set[dg.AssetKey]:
    return {*map(dg.AssetKey, run.streams.values()), *(run.run.asset_selection or ())}


def _latest_runs(instance: dg.DagsterInstance, runs: Sequence[OurRun]) -> set[str | None]:
    """Those that hold the latest run, materialization or check of one of these runs' assets."""
    if not runs:
        return set()
    latest: set[str | None] = set()
    for record in instance.get_asset_records([*{key for run in runs for key in _assets(run)}]):
        event = record.asset_entry.last_materialization
        latest |= {record.asset_entry.last_run_id, event.run_id if event else None}
    checks = {key for run in runs if run.only_checks for key in run.run.asset_check_selection or ()}
    return latest | runs_of_latest_checks(instance, [*checks]) if checks else latest
