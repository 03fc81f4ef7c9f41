"""What one client's warehouse said at one moment."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from ixc_assets.config import ClientConfig
from ixc_assets.monitoring.health import NO_DATABASE, StreamHealth, judge, unreadable
from ixc_assets.warehouse.etl.activity import Activity


@dataclass(frozen=True)
class Report:
    client: ClientConfig
    taken_at: datetime
    activity: Mapping[str, Activity] = field(default_factory=dict)
    connected_runs: frozenset[str] = frozenset()
    error: str | None = None
    unsynced: Collection[str] = ()
    """Streams that left the config, and are still in a union view."""

    @cached_property
    def health(self) -> list[StreamHealth]:
        if not self.error:
            return judge(self.client, self.activity, self.unsynced, self.taken_at)
        if any(stream.enabled for stream in self.client.streams):
            return [unreadable(self.client.name, NO_DATABASE, self.error)]
        return [StreamHealth(self.client.name, s.name, paused=True) for s in self.client.streams]
