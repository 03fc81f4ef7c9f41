"""What the rules need to know about a Dagster run that holds streams of ours."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

LONG_AFTER = timedelta(minutes=2)


class RunStatus(Enum):
    QUEUED = auto()
    STARTING = auto()
    STARTED = auto()
    CANCELING = auto()
    FINISHED = auto()


@dataclass(frozen=True, kw_only=True)
class RunFacts:
    id: str
    status: RunStatus
    streams: Mapping[str, tuple[str, str]]
    """The client and the stream of each step of ours."""
    created_at: datetime
    started_at: datetime | None = None
    ended_at: datetime | None = None
    full: bool = False
    only_checks: bool = False
    has_other_steps: bool = False
    """Whether it also runs assets of a host project."""
    has_overrides: bool = False
    is_from_command: bool = False
    is_tagged_long: bool = False
    was_preempted: bool = False

    @property
    def clients(self) -> set[str]:
        return {client for client, _ in self.streams.values()}

    def syncs(self, client: str, stream: str) -> bool:
        return (client, stream) in self.streams.values() and not self.only_checks

    def has_run_long(self, now: datetime) -> bool:
        return bool(self.started_at and now - self.started_at > LONG_AFTER)

    def is_long(self, now: datetime) -> bool:
        return self.full or self.is_tagged_long or self.has_run_long(now)
