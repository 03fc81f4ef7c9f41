"""The questions a sync asks of one endpoint. Every row is checked against the filter it was for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

from ixc_assets.config import ApiConfig, StreamConfig
from ixc_assets.errors import ConfigError, IgnoredFilterError, SourceError, suggestion
from ixc_assets.ixc.client import IxcClient, Query, Term
from ixc_assets.ixc.replies import Reply
from ixc_assets.keys import BEFORE_FIRST, LAST, Span, parse_key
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


EVERYTHING = Filter()


@dataclass(frozen=True)
class Survey:
    total: int
    top_key: int | None
    columns: tuple[str, ...]
    server_time: datetime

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
    def __init__(self, api: ApiConfig, stream: StreamConfig) -> None:
        self.client = IxcClient(api, stream)
        self._key = stream.pk_column
        self._stamp = stream.replication_key or ""

    def close(self) -> None:
        self.client.close()

    def survey(self) -> Survey:
        reply = self.ask(Query((), self._key, size=1, descending=True))
        if not reply.rows:
            if reply.total:
                raise SourceError(
                    f"IXC counts {reply.total:,} rows but lists none. Check the API user's "
                    "permissions, then run again."
                )
            return Survey(0, None, (), reply.server_time)
        names = reply.rows.names
        if self._key not in names:
            raise ConfigError(
                f"The listing has no column `{self._key}`. Set `pk_column` to its numeric key."
                + suggestion(self._key, names)
            )
        top_key = parse_key(reply.rows.column(self._key)[0])
        return Survey(reply.total, top_key, names, reply.server_time)

    def count(self, span: Span, where: Filter = EVERYTHING) -> int:
        reply = self.ask(Query(self._terms(span, where), self._key, size=1))
        self._checked_keys(reply.rows, span, where)
        return reply.total

    def newest_stamp(self, where: Filter) -> datetime | None:
        query = Query(self._stamp_terms(where), self._stamp, _STAMPS_TO_TRY, descending=True)
        rows = self.ask(query).rows
        self._check_stamps(rows, where)
        return max(filter(None, map(parse_stamp, self.stamps(rows))), default=None)

    def page(self, span: Span, where: Filter, size: int | None, *, keyless_too: bool) -> Page:
        """The first rows of a span. Only a request with no filter on the key sees keyless rows."""
        terms = self._stamp_terms(where) if keyless_too else self._terms(span, where)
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
                f"Paging stalled: no row of a page has a whole number in `{self._key}`. Set "
                "`pk_column` to the listing's numeric key."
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
        return (*terms, *self._stamp_terms(where))

    def _stamp_terms(self, where: Filter) -> tuple[Term, ...]:
        since = [Term(self._stamp, ">=", str(where.since))] if where.since else []
        until = [Term(self._stamp, "<=", str(where.until))] if where.until else []
        return (*since, *until)

    def _checked_keys(self, rows: Rows, span: Span, where: Filter) -> list[int | None]:
        keys = list(map(parse_key, rows.column(self._key)))
        usable = [key for key in keys if key is not None]
        if usable and min(usable) <= span.after:
            raise IgnoredFilterError(
                f"Paging stalled: asked for `{self._key}` above {span.after}, IXC sent earlier "
                "rows again. Check `pk_column` and `filter_prefix`, and any cache in front of IXC."
            )
        if usable != sorted(usable):
            raise IgnoredFilterError(
                f"IXC did not sort by `{self._key}`, so paging could skip rows. Check `pk_column` "
                "and `filter_prefix`."
            )
        if usable and (usable[-1] > span.through or (where.keys and set(usable) - set(where.keys))):
            raise IgnoredFilterError(
                f"IXC ignored a filter on `{self._key}`. Run `ixc-assets check` to see which, and "
                "check `filter_prefix`."
            )
        self._check_stamps(rows, where)
        return keys

    def _check_stamps(self, rows: Rows, where: Filter) -> None:
        if not (rows and (where.since or where.until)):
            return
        stamps = self.stamps(rows)
        too_old = where.since and min(stamps) < str(where.since)
        if too_old or (where.until and max(stamps) > str(where.until)):
            raise IgnoredFilterError(
                f"IXC ignored the filter on `{self._stamp}`. Check `replication_key`, or use "
                "`strategy: full`."
            )
