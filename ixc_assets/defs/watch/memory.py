"""What the watch remembers between ticks, in Dagster's storage. Losing it loses no data."""

from datetime import datetime

import dagster as dg
import msgspec

from ixc_assets.defs.internals.storage import read_value, write_value
from ixc_assets.monitoring.retries import Tries


class Memory(msgspec.Struct):
    first_seen: dict[str, datetime] = {}
    """For each stream that never synced. No tick before that was meant for it."""
    tries: dict[str, Tries] = {}
    """For each stream of a schedule that is behind."""
    unseen_since: dict[str, datetime] = {}
    """For each client whose warehouse cannot be read."""
    unreported_failures: list[str] = []
    """Of a tick that had runs to launch, and so could not fail."""
    pruned_at: datetime | None = None
    pruned_up_to: str | None = None
    """The last run that an unfinished sweep kept."""


def recall(instance: dg.DagsterInstance, watch: str) -> Memory:
    return msgspec.json.decode(read_value(instance, watch) or "{}", type=Memory)


def keep(instance: dg.DagsterInstance, watch: str, memory: Memory) -> None:
    write_value(instance, watch, msgspec.json.encode(memory).decode())
