"""The events that a run emits. Each one reads as a line of its log."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from ixc_assets.sync.outcome import Outcome


@dataclass(frozen=True)
class _Line:
    text: str

    def __str__(self) -> str:
        return self.text


class Planned(_Line):
    pass


class Waited(_Line):
    pass


class Postponed(_Line):
    """The stream stopped, or did not begin, because of `allowed_hours`."""


class Warned(_Line):
    pass


@dataclass(frozen=True)
class Resumed:
    rows: int

    def __str__(self) -> str:
        return f"Resuming a full load that had already read {self.rows:,} rows."


@dataclass(frozen=True)
class Advanced:
    rows: int
    expected: int | None

    def __str__(self) -> str:
        return f"Read {self.rows:,}{f' of {self.expected:,}' if self.expected else ''} rows."


@dataclass(frozen=True)
class Retried:
    cause: str
    wait: timedelta

    def __str__(self) -> str:
        return f"{self.cause} Trying again in {self.wait.total_seconds():.0f} s."


@dataclass(frozen=True)
class Blocked:
    blocker: str

    def __str__(self) -> str:
        return f"Waiting to alter a table that is locked by {self.blocker}."


@dataclass(frozen=True)
class Skipped:
    is_paused: bool = False

    def __str__(self) -> str:
        why = "it is paused" if self.is_paused else "another run is syncing it"
        return f"This stream was skipped, because {why}."


@dataclass(frozen=True)
class NewColumns:
    stored: list[str]
    dropped: list[str]
    is_first_load: bool

    def __str__(self) -> str:
        parts = {"stored": self.stored, "not stored": self.dropped}
        listed = (f"{', '.join(names)} ({kind})" for kind, names in parts.items() if names)
        return f"New columns: {'; '.join(listed)}."


@dataclass(frozen=True)
class Published:
    outcome: Outcome

    def __str__(self) -> str:
        return self.outcome.summary


Event = (
    Planned
    | Waited
    | Resumed
    | Advanced
    | Retried
    | Blocked
    | Skipped
    | Postponed
    | NewColumns
    | Warned
    | Published
)
Listener = Callable[[Event], None]


def ignore(event: Event) -> None:
    pass
