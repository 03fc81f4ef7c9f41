"""What one look at a client's warehouse found."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.metrics import metrics_after, metrics_of
from ixc_assets.monitoring.health import (
    NO_DATABASE,
    Health,
    judge_stream,
    left_in_a_union,
    unreadable,
)
from ixc_assets.monitoring.mail_health import MailHealth, MailState, judge_mail
from ixc_assets.monitoring.metric_health import MetricHealth, judge_metric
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
    mail_state: MailState = field(default_factory=MailState)

    @cached_property
    def streams(self) -> dict[str, Health]:
        is_any_loading = any(each.is_loading for each in self.activity.values())
        return {
            each.name: judge_stream(
                self.client, each, self.activity[each.name], is_any_loading, self.taken_at
            )
            for each in self.client.streams
        }

    @cached_property
    def metrics(self) -> dict[str, MetricHealth]:
        judged: dict[str, MetricHealth] = {}
        for each in () if self.error else metrics_of(self.client):
            judged[each.name] = judge_metric(
                self.client, each, self.activity, self.streams, judged, self.taken_at
            )
        return judged

    @cached_property
    def mail(self) -> MailHealth | None:
        if self.error or not self.client.report.has_health:
            return None
        return judge_mail(self.client, self.mail_state, self.activity, self.taken_at)

    @cached_property
    def health(self) -> list[Health]:
        return self.health_of(self.client.streams)

    def health_of(self, streams: Sequence[StreamConfig]) -> list[Health]:
        """With the metrics that read them. `unsynced` and the mail come only with all the streams."""
        client, names = self.client, [stream.name for stream in streams]
        is_paused = bool(streams) and not any(stream.enabled for stream in streams)
        if self.error and is_paused:
            return [Health(client=client.name, stream=name, paused=True) for name in names]
        if self.error:
            return [unreadable(client.name, NO_DATABASE, self.error)]
        has_all = len(streams) == len(client.streams)
        unsynced = self.unsynced if has_all and not is_paused else ()
        return [
            *(self.streams[name] for name in names),
            *(self.metrics[each.name].health for each in metrics_after(client, names)),
            *(left_in_a_union(client, name) for name in unsynced),
            *([self.mail.health] if has_all and self.mail else []),
        ]
