"""One endpoint of the API as a `Source`.

The API sometimes returns no rows by mistake, so important empty replies are confirmed.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from ixc_assets.config import ApiConfig, ClientConfig, StreamConfig
from ixc_assets.config.conditions import Conditions
from ixc_assets.errors import TransientError
from ixc_assets.keys import BEFORE_FIRST, EVERY_KEY, Span
from ixc_assets.records.selection import ColumnSelection
from ixc_assets.rows import Rows
from ixc_assets.sources.api.filters import proofs
from ixc_assets.sources.api.listing import MAX_KEYS_PER_REQUEST, Listing
from ixc_assets.sources.api.outages import isolating_endpoint_faults
from ixc_assets.sources.api.paging import read_pages
from ixc_assets.sources.protocol import (
    EVERYTHING,
    Filter,
    Newest,
    Page,
    SourceInfo,
    Survey,
    TakeConnection,
)
from ixc_assets.sources.retries import OnRetry

# A request takes IXC about 1.4 seconds, and a row about 0.004.
_REQUEST_COST = 350
_ATTEMPTS = 3


def describe_api(api: ApiConfig) -> SourceInfo:
    return SourceInfo(
        api.base_url, api.max_concurrency, api.busy_hours, MAX_KEYS_PER_REQUEST, _REQUEST_COST
    )


@contextmanager
def open_api(
    client: ClientConfig,
    stream: StreamConfig,
    connection: TakeConnection,
    on_retry: OnRetry | None,
) -> Iterator["ApiSource"]:
    assert client.api
    with (
        closing(Listing(client.api, stream, connection, on_retry)) as listing,
        isolating_endpoint_faults(client, stream, connection),
    ):
        yield ApiSource(describe_api(client.api), listing)


@dataclass
class ApiSource:
    info: SourceInfo
    listing: Listing
    control_key: int | None = None
    """The key of a row that IXC has just listed within `where`."""

    @property
    def where(self) -> Conditions:
        return self.listing.where

    @property
    def requests(self) -> int:
        return self.listing.client.requests

    @property
    def checksums(self) -> None:
        return None

    def selecting(self, selection: ColumnSelection) -> "ApiSource":
        """The API always sends every column."""
        return self

    def within(self, where: Conditions) -> "ApiSource":
        return replace(self, listing=self.listing.within(where), control_key=None)

    def typed(self, conditions: Conditions) -> Conditions:
        return self.listing.typed(conditions)

    def survey(self, span: Span | None = None) -> Survey:
        survey = self.listing.survey(span)
        if survey.top_key is not None:
            self.control_key = survey.top_key
        return survey

    def count(self, span: Span, where: Filter = EVERYTHING, *, expects_rows: bool = False) -> int:
        counts = (self.listing.count(span, where) for _ in range(_ATTEMPTS if expects_rows else 1))
        return next(filter(None, counts), 0)

    def newest(self, where: Filter) -> Newest:
        return self.listing.newest(where)

    def page(self, span: Span, where: Filter, size: int | None, *, keyless_too: bool) -> Page:
        return self.listing.page(span, where, size, keyless_too=keyless_too)

    def pages(
        self,
        spans: Iterable[Span],
        where: Filter = EVERYTHING,
        *,
        top_key: int | None = None,
        whole_table: bool = False,
    ) -> Generator[Page]:
        pages = read_pages(self.listing, spans, where, top_key=top_key, whole_table=whole_table)
        with closing(pages):
            for page in pages:
                if self.control_key is None:
                    self.control_key = max(filter(None, page.keys), default=None)
                yield page

    def look_up(self, keys: Sequence[int]) -> list[Page]:
        """Also asks for the control key, and trusts only a reply that has it.

        So a reply that is empty by mistake never makes rows look deleted.
        """
        for attempt in range(_ATTEMPTS):
            if attempt or self.control_key is None:
                self.survey()
            control = [] if self.control_key is None else [self.control_key]
            pages = list(self.pages([EVERY_KEY], Filter(keys=sorted({*keys, *control}))))
            listed = {key for page in pages for key in page.keys}
            lacks_rows = any(page.unread and not page.rest for page in pages)
            absent = [key for key in keys if key not in listed]
            if listed.issuperset(control) and not (lacks_rows or self._any_meets_where(absent)):
                return pages
        raise TransientError(
            "IXC stopped listing rows that it had just listed, so no delete can be confirmed.",
            "Nothing was changed. Run the sync again.",
        )

    def prove_filter(self, conditions: Conditions, near_key: int = BEFORE_FIRST) -> None:
        proofs.prove_filter(self.listing, conditions, near_key - proofs.SAMPLE_SIZE)

    def prove_with(self, conditions: Conditions, rows: Sequence[Rows]) -> None:
        proofs.prove_with(self.listing, conditions, rows)

    def count_empty_values(self) -> dict[str, int]:
        return proofs.count_empty_values(self.listing, self.where)

    def _any_meets_where(self, unlisted: list[int]) -> bool:
        """True if one of these rows meets `where` again. Raises if IXC's filter hides it."""
        meeting = proofs.look_up_meeting(self.listing, self.where, unlisted) if self.where else {}
        proofs.prove_listed(self.listing, self.where, meeting)
        return bool(meeting)
