"""The questions a sync asks of one endpoint. Every row is checked against the filter it was for."""

import copy
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from ixc_assets.config import ApiConfig, StreamConfig
from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.errors import (
    ConfigError,
    IgnoredFilterError,
    SourceError,
    TransientError,
    suggestion,
)
from ixc_assets.ixc.client import IxcClient, Query, Term
from ixc_assets.ixc.replies import Reply
from ixc_assets.keys import BEFORE_FIRST, LAST, Span, parse_key
from ixc_assets.records.matching import holds
from ixc_assets.records.sanitize import parse_stamp
from ixc_assets.rows import Rows

MAX_KEYS_A_REQUEST = 350
_STAMPS_TO_TRY = 10


@dataclass(frozen=True)
class Filter:
    """Limits beyond a span of keys. Stamps are inclusive."""

    since: datetime | None = None
    until: datetime | None = None
    keys: Sequence[int] = ()
    conditions: Conditions = ()
    """With columns in IXC's spelling, and dates in place of `N days ago`."""


EVERYTHING = Filter()


@dataclass(frozen=True)
class Newest:
    """The latest stamps in a range of them."""

    stamp: datetime | None
    by_key: dict[int, datetime]
    total: int
    """All the rows stamped in that range."""


@dataclass(frozen=True)
class Survey:
    total: int
    top_key: int | None
    columns: tuple[str, ...]
    server_time: datetime
    top_stamp: str = ""
    """The top row's update column, as it came."""

    def wall_clock(self, timezone: tzinfo) -> datetime:
        """The server's time as it would stamp a row."""
        return self.server_time.astimezone(timezone).replace(tzinfo=None)


@dataclass(frozen=True)
class Page:
    rows: Rows
    keys: list[int | None]
    covered: Span
    """These rows are all that IXC holds in this span."""
    rest: Span | None
    """What is left of the span that was asked for."""
    unread: int
    """Rows that IXC counts beyond this page. With no `rest`, it counts them but lists none."""


class Listing:
    def __init__(
        self,
        api: ApiConfig,
        stream: StreamConfig,
        connection: Callable[[], AbstractContextManager[object]] = nullcontext,
        on_retry: Callable[[TransientError, timedelta], None] = lambda error, wait: None,
    ) -> None:
        self.client = IxcClient(api, stream, connection, on_retry)
        self.where: Conditions = ()
        self._timestamps = {stream.replication_key, *stream.entry.columns.get("timestamp", ())}
        self._key = stream.pk_column
        self._stamp = stream.replication_key or ""

    def close(self) -> None:
        self.client.close()

    def within(self, where: Conditions) -> "Listing":
        """The same listing, with these conditions on every request in place of its own."""
        limited = copy.copy(self)
        limited.where = where
        return limited

    def survey(self, span: Span | None = None) -> Survey:
        """Without a span it counts keyless rows too."""
        terms = self._terms(span, EVERYTHING) if span else self._other_terms(EVERYTHING)
        reply = self.ask(Query(terms, self._key, size=1, descending=True))
        if not reply.rows:
            if reply.total:
                raise TransientError(
                    f"IXC counts {reply.total:,} rows but lists none.",
                    "Check the API user's permissions, then run again.",
                )
            return Survey(0, None, (), reply.server_time)
        names = reply.rows.names
        if self._key not in names:
            raise ConfigError(
                f"The listing has no column `{self._key}`.{suggestion(self._key, names)}",
                "Set `pk_column` to its numeric key.",
            )
        [top_key] = self._checked_keys(reply.rows.pick([0]), span or Span(), EVERYTHING)
        return Survey(reply.total, top_key, names, reply.server_time, self.stamps(reply.rows)[0])

    def count(self, span: Span, where: Filter = EVERYTHING) -> int:
        reply = self.ask(Query(self._terms(span, where), self._key, size=1))
        self._checked_keys(reply.rows, span, where)
        return reply.total

    def newest(self, where: Filter) -> Newest:
        reply = self.ask(
            Query(self._other_terms(where), self._stamp, _STAMPS_TO_TRY, descending=True)
        )
        self._check_stamps(reply.rows, where)
        stamps = list(map(parse_stamp, self.stamps(reply.rows)))
        keys = map(parse_key, reply.rows.column(self._key))
        by_key = {
            k: stamp for k, stamp in zip(keys, stamps, strict=True) if stamp and k is not None
        }
        return Newest(max(filter(None, stamps), default=None), by_key, reply.total)

    def page(self, span: Span, where: Filter, size: int | None, *, keyless_too: bool) -> Page:
        """The first rows of a span. Only a request with no filter on the key sees keyless rows."""
        terms = self._other_terms(where) if keyless_too else self._terms(span, where)
        reply = self.ask(Query(terms, self._key, size))
        rows = reply.rows
        keys = self._checked_keys(rows, span, where)
        last = next((key for key in reversed(keys) if key is not None), span.after)
        unread = max(0, reply.total - len(rows))
        # A short page is not the end: only `total` says that a page holds all that is left.
        if not rows or reply.total == len(rows) or last == span.through:
            return Page(rows, keys, span, None, unread)
        if last == span.after and not keyless_too:
            raise SourceError(
                f"Paging stalled: no row of a page has a whole number in `{self._key}`.",
                "Set `pk_column` to the listing's numeric key.",
            )
        return Page(rows, keys, Span(span.after, last), Span(last, span.through), unread)

    def stamps(self, rows: Rows) -> list[str]:
        """The rows' stamps as text that orders as IXC orders it, impossible dates included."""
        stamps = rows.column(self._stamp)
        return [f"{stamp} 00:00:00" if len(stamp) == 10 else stamp[:19] for stamp in stamps]

    def ask(self, query: Query) -> Reply:
        """An empty reply is believed only when a second one agrees."""
        reply = self.client.list(query)
        return reply if reply.rows else self.client.list(query)

    def _terms(self, span: Span, where: Filter) -> tuple[Term, ...]:
        terms = []
        if where.keys:
            terms.append(Term(self._key, "IN", ",".join(map(str, where.keys))))
        if span.after > BEFORE_FIRST or (span.through == LAST and not where.keys):
            terms.append(Term(self._key, ">", str(span.after)))
        if span.through < LAST:
            terms.append(Term(self._key, "<=", str(span.through)))
        return (*terms, *self._other_terms(where))

    def _other_terms(self, where: Filter) -> tuple[Term, ...]:
        since = [Term(self._stamp, ">=", str(where.since))] if where.since else []
        until = [Term(self._stamp, "<=", str(where.until))] if where.until else []
        return (*since, *until, *map(self._term, (*self.where, *where.conditions)))

    def _term(self, condition: Condition) -> Term:
        values: Sequence[str] = condition.values
        if condition.column in self._timestamps:
            # IXC has been seen to ignore a timestamp in any other spelling.
            values = [str(parse_stamp(value) or value) for value in values]
        return Term(condition.column, condition.operator.upper(), ",".join(values))

    def _checked_keys(self, rows: Rows, span: Span, where: Filter) -> list[int | None]:
        keys = list(map(parse_key, rows.column(self._key)))
        usable = [key for key in keys if key is not None]
        if usable and min(usable) <= span.after:
            raise IgnoredFilterError(
                f"Paging stalled: asked for `{self._key}` above {span.after}, IXC sent earlier "
                "rows again.",
                "Check `pk_column` and `filter_prefix`, and any cache in front of IXC.",
            )
        if usable != sorted(usable):
            raise IgnoredFilterError(
                f"IXC did not sort by `{self._key}`, so paging could skip rows.",
                "Check `pk_column` and `filter_prefix`.",
            )
        if usable and (usable[-1] > span.through or (where.keys and set(usable) - set(where.keys))):
            raise IgnoredFilterError(
                f"IXC ignored a filter on `{self._key}`.",
                "Run `ixc-assets check` to see which, and check `filter_prefix`.",
            )
        self._check_stamps(rows, where)
        self._check_conditions(rows, where)
        return keys

    def _check_conditions(self, rows: Rows, where: Filter) -> None:
        for condition in (*self.where, *where.conditions):
            if any(
                holds(condition, value) is False for value in set(rows.column(condition.column))
            ):
                raise IgnoredFilterError(
                    f"IXC ignored the condition on `{condition.column}`.",
                    "Check its value, or leave it out of `where` and `recheck`.",
                )

    def _check_stamps(self, rows: Rows, where: Filter) -> None:
        if not (rows and (where.since or where.until)):
            return
        stamps = self.stamps(rows)
        too_old = where.since and min(stamps) < str(where.since)
        if too_old or (where.until and max(stamps) > str(where.until)):
            raise IgnoredFilterError(
                f"IXC ignored the filter on `{self._stamp}`.",
                "Check `replication_key`, or use `strategy: full`.",
            )
