"""When a run that Dagster shows as unfinished has lost its process."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta

from ixc_assets.monitoring.runs import RunFacts
from ixc_assets.warehouse.etl.liveness import SILENCE, is_alive

_LONGER_WITHOUT_A_WAREHOUSE = timedelta(minutes=2)


@dataclass(frozen=True, kw_only=True)
class SignsOfLife:
    silent_for: timedelta
    is_connected: bool = False
    warehouses_unreadable_for: Sequence[timedelta] = ()
    start_timeout: timedelta = timedelta()
    """How long the instance lets a run wait for a worker."""
    retry_wait: timedelta = timedelta()
    """How long a live run sleeps under a host project's retry policy."""
    steps_in_progress: Collection[str] = ()


def is_dead(run: RunFacts, signs: SignsOfLife) -> bool:
    unreadable = signs.warehouses_unreadable_for
    if any(time < SILENCE for time in unreadable):  # One report can fail while the run is well.
        return False
    if not run.started_at:
        is_late = signs.silent_for > signs.start_timeout
        return is_late and not is_alive(signs.is_connected, signs.silent_for)
    steps = set(signs.steps_in_progress)
    # A host project's slow step looks the same as a dead one.
    if run.has_other_steps and not (steps and steps <= run.streams.keys()):
        return False
    excused = signs.retry_wait + (_LONGER_WITHOUT_A_WAREHOUSE if unreadable else timedelta())
    return not is_alive(signs.is_connected, signs.silent_for - excused)
