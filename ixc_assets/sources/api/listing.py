"""Single queries to one endpoint. Every returned row is checked against the query's filter."""

import copy
from contextlib import nullcontext
from dataclasses import replace

from ixc_assets.config import ApiConfig, StreamConfig
from ixc_assets.config.conditions import Conditions, with_column_types
from ixc_assets.errors import (
    ConfigError,
    IgnoredFilterError,
    SourceError,
    TransientError,
    suggestion,
)
from ixc_assets.keys import BEFORE_FIRST, EVERY_KEY, LAST, Span, parse_keys
from ixc_assets.records.matching import Period
from ixc_assets.records.sanitize import as_timestamps, parse_timestamp
from ixc_assets.rows import Rows
from ixc_assets.sources.api.filters.filtered_requests import FilteredRequests
from ixc_assets.sources.api.filters.sampler import Terms
from ixc_assets.sources.api.http.client import FilterTerm, IxcClient, Query
from ixc_assets.sources.api.http.replies import ListingReply
from ixc_assets.sources.protocol import EVERYTHING, Filter, Newest, Page, Survey, TakeConnection
from ixc_assets.sources.retries import OnRetry

MAX_KEYS_PER_REQUEST = 350
_TIMESTAMPS_TO_TRY = 10


class Listing:
    def __init__(
        self,
        api: ApiConfig,
        stream: StreamConfig,
        connection: TakeConnection = nullcontext,
        on_retry: OnRetry | None = None,
    ) -> None:
        self.client = IxcClient(api, stream, connection, on_retry)
        self.where: Conditions = ()
        self.key = stream.pk_column
        self._timestamp = stream.replication_key or ""
        self._entry = stream.entry
        self._requests = FilteredRequests(self.client, stream)

    def close(self) -> None:
        self.client.close()

    def within(self, where: Conditions) -> "Listing":
        """The same listing, with these conditions on every request in place of its own."""
        limited = copy.copy(self)
        limited.where = where
        return limited

    def typed(self, conditions: Conditions) -> Conditions:
        return with_column_types(conditions, self._entry, self.key)

    def survey(self, span: Span | None = None) -> Survey:
        """Without a span, rows with no usable key count too."""
        reply = self._ask(span, EVERYTHING, Query((), self.key, size=1, descending=True))
        if not reply.rows:
            if reply.total:
                raise TransientError(
                    f"IXC counts {reply.total:,} rows but lists none.",
                    "Check the API user's permissions, then run again.",
                )
            return Survey(0, None, (), reply.server_time)
        names = reply.rows.names
        if self.key not in names:
            raise ConfigError(
                f"The listing has no column `{self.key}`.{suggestion(self.key, names)}",
                "Set `pk_column` to the endpoint's numeric key.",
            )
        [top_key] = self._checked_keys(reply.rows.pick([0]), span or Span(), EVERYTHING)
        return Survey(
            reply.total, top_key, names, reply.server_time, self.timestamps(reply.rows)[0]
        )

    def count(self, span: Span, where: Filter = EVERYTHING) -> int:
        reply = self._ask(span, where, Query((), self.key, size=1))
        self._checked_keys(reply.rows, span, where)
        return reply.total

    def newest(self, where: Filter) -> Newest:
        reply = self._ask(
            None, where, Query((), self._timestamp, _TIMESTAMPS_TO_TRY, descending=True)
        )
        timestamps = list(map(parse_timestamp, self.timestamps(reply.rows)))
        keys = parse_keys(reply.rows.column(self.key))
        by_key = {
            k: timestamp
            for k, timestamp in zip(keys, timestamps, strict=True)
            if timestamp and k is not None
        }
        return Newest(max(filter(None, timestamps), default=None), by_key, reply.total)

    def last_rows(self, span: Span, size: int) -> Rows:
        return self._ask(span, EVERYTHING, Query((), self.key, size, descending=True)).rows

    def sorted_rows(self, column: str, size: int, *, descending: bool) -> Rows:
        return self._ask(EVERY_KEY, EVERYTHING, Query((), column, size, descending)).rows

    def page(self, span: Span, where: Filter, size: int | None, *, keyless_too: bool) -> Page:
        """The first rows of a span. Rows with no usable key come only if the key is not filtered."""
        reply = self._ask(None if keyless_too else span, where, Query((), self.key, size))
        rows = reply.rows
        keys = self._checked_keys(rows, span, where)
        last = next((key for key in reversed(keys) if key is not None), span.after)
        unread = max(0, reply.total - len(rows))
        # A short page may not be the last one. Only `total` shows that no rows are left.
        if not rows or reply.total == len(rows) or last == span.through:
            return Page(rows, keys, span, None, unread)
        if last == span.after and not keyless_too:
            raise SourceError(
                f"Paging stalled: no row of a page has a whole number in `{self.key}`.",
                "Set `pk_column` to the endpoint's numeric key.",
            )
        return Page(rows, keys, Span(span.after, last), Span(last, span.through), unread)

    def timestamps(self, rows: Rows) -> list[str]:
        """The rows' update timestamps, as text that sorts as in IXC, even for invalid dates."""
        return as_timestamps(rows.column(self._timestamp))

    def _ask(self, span: Span | None, where: Filter, order: Query) -> ListingReply:
        query = replace(order, terms=self._key_terms(span, where) if span else ())
        timestamps = Period(where.since, where.until)
        return self._requests.ask(
            query, timestamps, self.typed(self.where), self.typed(where.conditions)
        )

    def _key_terms(self, span: Span, where: Filter) -> Terms:
        terms = []
        if where.keys:
            terms.append(FilterTerm(self.key, "IN", ",".join(map(str, where.keys))))
        if span.after > BEFORE_FIRST or (span.through == LAST and not where.keys):
            terms.append(FilterTerm(self.key, ">", str(span.after)))
        if span.through < LAST:
            terms.append(FilterTerm(self.key, "<=", str(span.through)))
        return tuple(terms)

    def _checked_keys(self, rows: Rows, span: Span, where: Filter) -> list[int | None]:
        keys = parse_keys(rows.column(self.key))
        usable = [key for key in keys if key is not None]
        if usable and min(usable) <= span.after:
            raise IgnoredFilterError(
                f"Paging stalled: the request was for `{self.key}` above {span.after}, but IXC sent "
                "earlier rows again.",
                "Check `pk_column` and `filter_prefix`, and any cache in front of IXC.",
            )
        if usable != sorted(usable):
            raise IgnoredFilterError(
                f"IXC did not sort by `{self.key}`, so paging could skip rows.",
                "Check `pk_column` and `filter_prefix`.",
            )
        if usable and (usable[-1] > span.through or (where.keys and set(usable) - set(where.keys))):
            raise IgnoredFilterError(
                f"IXC ignored a filter on `{self.key}`.",
                "Run `ixc-assets check` to see which filter, and check `filter_prefix`.",
            )
        return keys
