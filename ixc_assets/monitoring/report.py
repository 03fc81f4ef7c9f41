"""What one look at a client's warehouse found."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.monitoring.health import NO_DATABASE, StreamHealth, judge, unreadable
from ixc_assets.warehouse.etl.activity import Activity


@dataclass(frozen=True)
class Report:
    client: ClientConfig
    taken_at: datetime
    activity: Mapping[str, Activity] = field(default_factory=dict)
    connected_runs: frozenset[str] = frozenset()
    error: str | None = None
    is_config_error: bool = False
    unsynced: Collection[str] = ()
    """Streams that left the config, and are still in a union view."""

    @cached_property
    def health(self) -> list[StreamHealth]:
        return self.health_of(self.client.streams)

    def health_of(self, streams: Sequence[StreamConfig]) -> list[StreamHealth]:
        """The `unsynced` streams are included only if `streams` are all of the client's."""
        names = [stream.name for stream in streams]
        if not self.error:
            is_whole = len(streams) == len(self.client.streams)
            health = judge(self.client, self.activity, self.unsynced, self.taken_at)
            return [each for each in health if is_whole or each.stream in names]
        if streams and not any(stream.enabled for stream in streams):
            return [StreamHealth(self.client.name, name, paused=True) for name in names]
        return [unreadable(self.client.name, NO_DATABASE, self.error)]
