"""Tests each kind of request that a sync sends, in a way that shows whether IXC ignores it."""

from datetime import datetime, timedelta

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.conditions import EMPTY, Condition, Conditions
from ixc_assets.diagnostics.check.results import ProbeResult
from ixc_assets.diagnostics.check.sample import OLDEST_ROWS, Sample
from ixc_assets.errors import SourceError, quoted
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.records.matching import holds
from ixc_assets.sources.protocol import Filter, Source, Survey
from ixc_assets.sync.planning import filters

_CLOCK_TOLERANCE = timedelta(minutes=10)
_MAX_UTC_OFFSET = timedelta(hours=14)


class Probes:
    def __init__(
        self,
        client: ClientConfig,
        stream: StreamConfig,
        source: Source,
        survey: Survey,
        sample: Sample,
    ) -> None:
        self._zone = client.timezone.key
        self._now = survey.wall_clock(client.timezone)
        self._stream = stream
        self._source = source
        self._top_key = survey.top_key
        self._sample = sample
        self._keys = [key for key in sample.keys if key is not None]

    def key(self) -> ProbeResult:
        name, keys, top = self._stream.pk_column, self._keys, self._top_key
        if not keys or len(set(keys)) < len(keys):
            raise SourceError(
                f"`{name}` repeats or is not a whole number.",
                "Set `pk_column` to a unique numeric column.",
            )
        if top is None or keys[-1] > top + OLDEST_ROWS or (len(keys) > 1 and keys[0] == top):
            raise SourceError(
                f"IXC does not sort by `{name}` in descending order.", "Check `filter_prefix`."
            )
        self._source.count(Span(after=top - 1))
        return (
            "ok",
            f"IXC sorts and filters by `{name}`, which is unique in {len(keys):,} sampled rows.",
        )

    def grid_param(self) -> ProbeResult:
        if len(self._keys) < 3:
            return "note", "There are too few rows to test it."
        first, second = self._keys[:2]
        if self._source.count(Span(first, second)) != 1:
            raise SourceError(
                "IXC ignores `grid_param`, or its `total` does not follow the filter.",
                "A sync needs both. Check `filter_prefix`. If it is correct, ask IXC support.",
            )
        # The list is as long as those that a sync sends. The count may be lower, because rows can
        # be deleted during the test, but it cannot be higher.
        listed = self._keys[1:][: self._source.info.keys_per_request + 1]
        if not len(listed) / 2 < self._source.count(EVERY_KEY, Filter(keys=listed)) <= len(listed):
            raise SourceError(
                "IXC ignores the IN operator, which a sync needs to confirm deletes.",
                "Ask IXC support.",
            )
        return "ok", "IXC filters and counts correctly by key ranges and key lists."

    def cursor(self, newest: datetime | None) -> ProbeResult:
        # No update timestamp is this late. If IXC returns any row, the source raises an error.
        never = Filter(since=self._now.replace(year=9996, month=1, day=1))
        self._source.count(Span(through=self._top_key or 0), never)
        newest = newest or self._source.newest(Filter(until=self._now + _MAX_UTC_OFFSET)).timestamp
        if not newest:
            return (
                "note",
                f"No row has a `{self._stream.replication_key}`, so every run reads all rows.",
            )
        if not self._source.count(EVERY_KEY, Filter(since=newest)):
            raise SourceError(
                "The filter misses a row that it should find.", "Use `strategy: full`."
            )
        return "ok", f"The filter on `{self._stream.replication_key}` works."

    def conditions(self, conditions: Conditions) -> ProbeResult:
        columns = quoted({condition.column for condition in conditions})
        if not filters.can_be_sent(conditions):
            return (
                "ok",
                f"IXC cannot filter by `{EMPTY}`, so a sync looks up the stored rows by key.",
            )
        for condition in self._source.typed(conditions):
            self._try_on_failing_rows(condition)
        self._source.prove_with(conditions, [self._sample.rows])
        unfiltered = self._source.within(())
        unfiltered.count(Span(through=self._keys[-1]), Filter(conditions=conditions))
        return "ok", f"The filter on {columns} works."

    def _try_on_failing_rows(self, condition: Condition) -> None:
        """Asks for rows that do not meet the condition. The source raises if IXC returns one."""
        values = zip(self._sample.keys, self._sample.rows.column(condition.column), strict=True)
        failing = [k for k, value in values if k is not None and holds(condition, value) is False]
        if failing:
            asked = Filter(keys=failing[:20], conditions=(condition,))
            self._source.within(()).count(EVERY_KEY, asked)

    def timezone(self) -> ProbeResult:
        now, zone = self._now, self._zone
        newest = self._source.newest(Filter(now - _MAX_UTC_OFFSET, now + _MAX_UTC_OFFSET)).timestamp
        if newest and newest > now + _CLOCK_TOLERANCE:
            ahead = (newest - now) / timedelta(hours=1)
            return "failed", (
                f"The newest update timestamp is {ahead:.1f} h ahead of the clock in {zone}. Set "
                "`timezone` to the time zone of the IXC server."
            )
        if newest and newest > now - 3 * _CLOCK_TOLERANCE:
            return "ok", f"The newest update timestamp agrees with {zone}."
        hours, rest = divmod(now - (newest or datetime.min), timedelta(hours=1))
        if hours <= 3 and rest < _CLOCK_TOLERANCE:
            return "note", (
                f"The newest update timestamp is {hours} h behind the clock in {zone}. If this table "
                f"changes all the time, the IXC server's time zone is {hours} h further west. Set "
                "`timezone` to that zone."
            )
        return "note", (
            f"No row was updated in the last half hour, by the clock in {zone}, so the time zone "
            "could not be tested. Edit a row in IXC and run `check` again. If this note remains, set "
            "`timezone` to the time zone of the IXC server, which is probably further west."
        )
