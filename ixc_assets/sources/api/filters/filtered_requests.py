"""Sends a filtered query as the requests that IXC needs, and checks each row against the filter."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Conditions
from ixc_assets.errors import IgnoredFilterError
from ixc_assets.keys import BEFORE_FIRST, parse_key
from ixc_assets.records.matching import Period, compared_as, holds
from ixc_assets.records.sanitize import as_timestamps
from ixc_assets.rows import Rows
from ixc_assets.sources.api.filters.dialect import Dialect
from ixc_assets.sources.api.filters.sampler import Terms
from ixc_assets.sources.api.http.client import FilterTerm, IxcClient, Query
from ixc_assets.sources.api.http.replies import ListingReply
from ixc_assets.sources.filter_errors import (
    ConditionIgnoredError,
    refuse_text_comparison,
)


class FilteredRequests:
    """For one endpoint. Threads may share it."""

    def __init__(self, client: IxcClient, stream: StreamConfig) -> None:
        self._client = client
        self._key = stream.pk_column
        self._timestamp = stream.replication_key or ""
        self._dialect = Dialect(stream, self._send)
        self._dates_that_matched: set[str] = set()
        self._densest: Terms = ()

    def ask(
        self, query: Query, timestamps: Period, where: Conditions, others: Conditions
    ) -> ListingReply:
        """`query` has the terms on the key. `where` is the stream's own filter.

        Timestamps almost always use the ISO format, so their format is tested only after an empty
        or wrong reply. The format of other dates is tested first. So is that of every date in
        `where`, because all counts depend on it.
        """
        conditions, keys = (*where, *others), query.terms
        on_dates = [each for each in conditions if compared_as(each) == "moment"]
        columns = [self._timestamp] if any(timestamps) else []
        columns += [each.column for each in on_dates]
        self._dialect.prove_dates(
            (each.column for each in on_dates if each in where or each.column_type != "timestamp"),
            keys,
            where,
        )

        def alternatives() -> list[Terms]:
            cursor = self._dialect.period_terms(self._timestamp, timestamps)
            return [(*cursor, *terms) for terms in self._dialect.alternatives(conditions, keys)]

        while True:
            sent = alternatives()
            reply = self._send_each(query, sent)
            try:
                self._check(reply.rows, timestamps, conditions)
            except ConditionIgnoredError as error:
                with suppress(IgnoredFilterError):
                    self._dialect.prove_dates({error.column} & set(columns), keys)
                if alternatives() == sent:
                    raise
                continue
            if reply.rows:
                self._dates_that_matched.update(columns)
                return reply
            self._dialect.prove_dates(set(columns) - self._dates_that_matched, keys)
            if alternatives() == sent:
                return reply

    def _send(self, query: Query) -> ListingReply:
        """Repeats the request if the reply is empty, because IXC sometimes sends no rows by mistake."""
        reply = self._client.list(query)
        return reply if reply.rows else self._client.list(query)

    def _send_each(self, query: Query, alternatives: list[Terms]) -> ListingReply:
        if len(alternatives) == 1:
            return self._send(replace(query, terms=(*query.terms, *alternatives[0])))
        is_page = query.sort == self._key and not query.descending and query.size != 1
        replies = []
        through = None
        # The page ends where the alternative with the most rows ends. So that one is sent first,
        # and the others are limited to its last key.
        for terms in sorted(alternatives, key=lambda terms: terms != self._densest):
            # A term on the key would hide rows with no usable key, so none is added to a query that
            # has none.
            is_limited = through is not None and query.terms
            limit = [FilterTerm(self._key, "<=", str(through))] if is_limited else []
            replies.append(self._send(replace(query, terms=(*query.terms, *limit, *terms))))
            last = _last_complete_key(replies[-1], self._key) if is_page else None
            if last is not None and (through is None or last < through):
                through, self._densest = last, terms
        return _merge(replies, query, self._key, through)

    def _check(self, rows: Rows, timestamps: Period, conditions: Conditions) -> None:
        if rows and any(timestamps):
            listed, (since, until) = as_timestamps(rows.column(self._timestamp)), timestamps
            too_old = since and min(listed) < str(since)
            if too_old or (until and max(listed) > str(until)):
                raise ConditionIgnoredError(self._timestamp, is_cursor=True)
        for condition in conditions:
            wrong = [v for v in set(rows.column(condition.column)) if holds(condition, v) is False]
            if wrong:
                refuse_text_comparison(condition, wrong, is_listed=True)
                raise ConditionIgnoredError(condition.column)


def _last_complete_key(reply: ListingReply, key: str) -> int | None:
    """The key up to which a partial reply, sorted by key, has all rows.

    None if the reply is not partial.
    """
    if not reply.rows or reply.total == len(reply.rows):
        return None
    return max(map(_sort_key, reply.rows.column(key)))


def _merge(
    replies: Sequence[ListingReply], query: Query, key: str, through: int | None
) -> ListingReply:
    """As if IXC had an OR. The rows are in the query's order, and no key is above `through`."""
    found: list[tuple[Rows, int]] = []
    sort_keys: list[int] = []
    later: set[int] = set()
    total = sum(reply.total for reply in replies)
    for reply in reversed(replies):
        keys = list(map(_sort_key, reply.rows.column(key)))
        for number, sort_key in enumerate(keys):
            if sort_key in later:
                total -= 1  # It was edited between two requests, and both listed it.
            elif through is None or sort_key <= through:
                found.append((reply.rows, number))
                sort_keys.append(sort_key)
        later.update(set(keys) - {BEFORE_FIRST})
    if len({rows.names for rows, _ in found}) == 1:
        rows = Rows(found[0][0].names, [rows.structs[number] for rows, number in found])
    else:
        rows = Rows.of([dict(zip(rows.names, rows[n], strict=True)) for rows, n in found])
    values: Sequence[int] | Sequence[str] = (
        sort_keys if query.sort == key else rows.column(query.sort)
    )
    order = sorted(range(len(rows)), key=lambda n: values[n], reverse=query.descending)
    total = total if through is None else max(total, len(rows) + 1)
    return ListingReply(total, rows.pick(order[: query.size]), replies[-1].server_time)


def _sort_key(text: str) -> int:
    key = parse_key(text)
    return BEFORE_FIRST if key is None else key
