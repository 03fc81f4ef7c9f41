"""Tries out, against the user's own IXC, every behaviour that a sync relies on. Writes nothing."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import AccessError, IxcAssetsError, SourceError, UnknownRefusalError
from ixc_assets.ixc.client import Query, Term
from ixc_assets.ixc.listing import EVERYTHING, Filter, Listing, Survey
from ixc_assets.keys import Span
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.records.columns import Columns
from ixc_assets.records.sanitize import parse_stamp
from ixc_assets.sync.column_guard import ColumnGuard
from ixc_assets.warehouse.layout import Layout
from ixc_assets.warehouse.rights import missing_rights

Status = Literal["ok", "note", "failed"]
Verdict = tuple[Status, str]

_SAMPLE = 200
_CLOCK_SLACK = timedelta(minutes=10)
_ZONE_SPREAD = timedelta(hours=14)


@dataclass(frozen=True)
class Finding:
    stream: StreamConfig | None
    topic: str
    status: Status
    detail: str
    shareable: bool = True
    """False if the detail may name a host or quote the server."""


def preflight(client: ClientConfig) -> Iterator[Finding]:
    yield replace(_finding(None, "database", partial(_database, client)), shareable=False)
    if client.api.base_url.startswith("http://"):
        yield Finding(
            None, "TLS", "note", "The token travels unencrypted. Use an https:// address."
        )
    api = replace(client.api, max_retries=min(2, client.api.max_retries))
    admitted = False
    for stream in client.streams:
        with closing(Listing(api, stream)) as listing:
            try:
                survey = listing.survey()
            except AccessError as error:
                yield Finding(None, "connection", "failed", str(error))
                return
            except IxcAssetsError as error:
                yield _failure(stream, "access", error)
                continue
            if not admitted:
                admitted = True
                yield Finding(None, "connection", "ok", "IXC accepts the token and this machine.")
            yield from _Probes(client, stream, listing, survey).findings()


def _finding(stream: StreamConfig | None, topic: str, probe: Callable[[], Verdict]) -> Finding:
    try:
        status, detail = probe()
    except IxcAssetsError as error:
        return _failure(stream, topic, error)
    return Finding(stream, topic, status, detail)


def _failure(stream: StreamConfig | None, topic: str, error: IxcAssetsError) -> Finding:
    return Finding(stream, topic, "failed", str(error), not isinstance(error, UnknownRefusalError))


def _database(client: ClientConfig) -> Verdict:
    if client.dsn is None:
        find_binaries()
        return "ok", "No `postgres_dsn`, so the local PostgreSQL will start on demand."
    if grants := missing_rights(client):
        return "failed", f"The role lacks rights. Have the database's owner run: {' '.join(grants)}"
    return "ok", "The role has every right that a sync needs."


class _Probes:
    def __init__(
        self, client: ClientConfig, stream: StreamConfig, listing: Listing, survey: Survey
    ) -> None:
        self._client = client
        self._stream = stream
        self._listing = listing
        self._survey = survey
        self._now = survey.wall_clock(client.timezone)
        self._keys: list[int] = []

    def findings(self) -> Iterator[Finding]:
        stream, survey = self._stream, self._survey
        if not survey.total:
            detail = "No rows, so nothing else could be tried. If IXC has some, widen the API user's view."
            yield Finding(stream, "access", "note", detail)
            return
        yield Finding(
            stream, "access", "ok", f"{survey.total:,} rows of {len(survey.columns)} columns."
        )
        yield _finding(stream, "columns", self._columns)
        yield _finding(stream, "key", self._key)
        if self._keys:
            yield _finding(stream, "grid_param", self._grid_param)
        if stream.replication_key in survey.columns:
            cursor = _finding(stream, "cursor filter", self._cursor_filter)
            # A stream read in full does not depend on it.
            spared = stream.strategy == "full" and cursor.status == "failed"
            yield replace(cursor, status="note") if spared else cursor
            if cursor.status == "ok":
                yield _finding(stream, "timezone", self._timezone)
        if clear := self._personal_in_clear():
            detail = f"Stored in clear: {', '.join(clear)}. See `hash` and `exclude`."
            yield Finding(stream, "personal data", "note", detail)

    def _columns(self) -> Verdict:
        warnings = list(ColumnGuard(self._stream, Layout()).warnings(self._survey.columns))
        return (
            ("note", " ".join(warnings)) if warnings else ("ok", "The settings name real columns.")
        )

    def _key(self) -> Verdict:
        name = self._stream.pk_column
        page = self._listing.page(Span(), EVERYTHING, _SAMPLE, keyless_too=True)
        keys = [key for key in page.keys if key is not None]
        fix = "Set `pk_column` to a unique numeric column."
        if not keys or len(set(keys)) < len(keys):
            return "failed", f"`{name}` repeats or is not a whole number. {fix}"
        if (
            self._survey.top_key is None
            or keys[-1] > self._survey.top_key + _SAMPLE
            or (len(keys) > 1 and keys[0] == self._survey.top_key)
        ):
            return "failed", f"IXC does not sort by `{name}` in reverse. Check `filter_prefix`."
        self._listing.count(Span(after=keys[len(keys) // 2]))
        self._keys = keys
        return "ok", f"`{name}` sorts, filters, and is unique in the first {len(keys)} rows."

    def _grid_param(self) -> Verdict:
        if len(self._keys) < 3:
            return "note", "Too few rows to try it."
        first, second = self._keys[:2]
        if self._listing.count(Span(first, second)) != 1:
            raise SourceError(
                "IXC ignores `grid_param`, or its `total` does not follow the filter. A sync needs "
                "both: check `filter_prefix`, and ask IXC support."
            )
        if self._listing.count(Span(), Filter(keys=[first, second])) != 2:
            raise SourceError(
                "IXC ignores the IN operator, which confirms deletes. Ask IXC support."
            )
        return "ok", "Key ranges and key lists are honoured, and counted right."

    def _cursor_filter(self) -> Verdict:
        # No stamp is this late, so any row that comes back breaks the filter and raises.
        never = Filter(since=self._now.replace(year=9996, month=1, day=1))
        self._listing.count(Span(through=self._survey.top_key or 0), never)
        newest = self._listing.newest(Filter(until=self._now + _ZONE_SPREAD)).stamp
        if not newest:
            return "note", f"No row has a `{self._stream.replication_key}`, so every run is full."
        if not self._listing.count(Span(), Filter(since=newest)):
            raise SourceError("The filter misses a row that it should find. Use `strategy: full`.")
        return "ok", f"The filter on `{self._stream.replication_key}` is honoured."

    def _timezone(self) -> Verdict:
        column, zone = str(self._stream.replication_key), self._client.timezone.key
        until = Term(column, "<=", str(self._now + _ZONE_SPREAD))
        rows = self._listing.ask(Query((until,), column, size=1, descending=True)).rows
        newest = parse_stamp(rows.column(column)[0]) if rows else None
        if newest and newest > self._now + _CLOCK_SLACK:
            hours = (newest - self._now) / timedelta(hours=1)
            return "failed", (
                f"The newest stamp is {hours:.1f} h ahead of the clock in {zone}. Set `timezone` to "
                "the zone of the IXC server."
            )
        if newest and newest > self._now - 3 * _CLOCK_SLACK:
            return "ok", f"The newest stamp agrees with {zone}."
        hours, rest = divmod(self._now - (newest or datetime.min), timedelta(hours=1))
        if hours <= 3 and rest < _CLOCK_SLACK:
            return "note", (
                f"The newest stamp is {hours} h behind the clock in {zone}. If this table changes "
                f"all the time, the server is {hours} h further west: set `timezone` to its zone."
            )
        return "note", (
            f"Nothing was stamped in the last half hour of {zone}, so the zone is unproven. Edit a "
            "row in IXC and check again: if this stays, set `timezone` further west."
        )

    def _personal_in_clear(self) -> list[str]:
        columns = Columns(self._stream, {})
        columns.add(self._survey.columns)
        personal = self._stream.entry.personal
        return [c.name for c in columns.stored.values() if c.source in personal and not c.hashed]
