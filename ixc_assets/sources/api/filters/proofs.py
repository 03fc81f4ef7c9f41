"""Tests that a filter hides no rows, by asking IXC for rows that are known to meet it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from ixc_assets.config.conditions import Conditions
from ixc_assets.errors import HeavyQueryError
from ixc_assets.keys import BEFORE_FIRST, EVERY_KEY, LAST, Span, parse_key
from ixc_assets.records.matching import OPPOSITES, holds
from ixc_assets.rows import Rows
from ixc_assets.sources.api.listing import MAX_KEYS_PER_REQUEST, Listing
from ixc_assets.sources.api.paging import read_pages
from ixc_assets.sources.filter_errors import HiddenRowsError, refuse_text_comparison
from ixc_assets.sources.protocol import Filter

SAMPLE_SIZE = 100

_PROOF_ATTEMPTS = 2
_RANGES_TO_SEARCH = 20
_EXTREME_ROWS = 20

KnownRows = Mapping[int, Mapping[str, str]]
"""By key, each row's values in the columns of some conditions."""


def rows_meeting(listing: Listing, conditions: Conditions, rows: Rows) -> KnownRows:
    typed = listing.typed(conditions)
    columns = {condition.column: rows.column(condition.column) for condition in typed}
    return {
        key: {name: values[number] for name, values in columns.items()}
        for number, key in enumerate(map(parse_key, rows.column(listing.key)))
        if key is not None and all(holds(c, columns[c.column][number]) for c in typed)
    }


def look_up_meeting(listing: Listing, conditions: Conditions, keys: Sequence[int]) -> KnownRows:
    """Fetches these keys without the filter, and returns the rows that meet the conditions."""
    pages = read_pages(listing.within(()), [EVERY_KEY], Filter(keys=keys)) if keys else ()
    found = [rows_meeting(listing, conditions, page.rows) for page in pages]
    return {key: values for rows in found for key, values in rows.items()}


def prove_listed(listing: Listing, conditions: Conditions, known: KnownRows) -> None:
    """Raises if IXC leaves out one of these rows, which were just seen to meet the conditions."""
    filtered = listing.within(conditions)
    for _ in range(_PROOF_ATTEMPTS):
        asked = Filter(keys=sorted(known)[-MAX_KEYS_PER_REQUEST:])
        if not known or filtered.count(EVERY_KEY, asked) >= len(asked.keys):
            return
        listed = {key for page in read_pages(filtered, [EVERY_KEY], asked) for key in page.keys}
        # A row may have been edited or deleted since it was seen.
        known = look_up_meeting(listing, conditions, [k for k in asked.keys if k not in listed])
    if not known:
        return
    for condition in listing.typed(conditions):
        values = (row[condition.column] for row in known.values())
        refuse_text_comparison(condition, values, is_listed=False)
    raise HiddenRowsError(condition.column for condition in conditions)


def prove_filter(listing: Listing, conditions: Conditions, after: int = BEFORE_FIRST) -> None:
    """Tests the filter on a sample that is read without it.

    The sample has the newest rows, and also the oldest unless `after` is given.
    """
    unfiltered, filtered = listing.within(()), listing.within(conditions)
    try:
        sample = _take_sample(unfiltered, after)
    except HeavyQueryError:
        # The table may be too large for IXC to count, so sample only the keys near the newest row
        # that matches.
        top = filtered.survey().top_key or 0
        near = Span(max(BEFORE_FIRST, top - SAMPLE_SIZE), min(LAST, top + SAMPLE_SIZE))
        if not (rows := unfiltered.last_rows(near, 2 * SAMPLE_SIZE)):
            raise
        sample = [rows]
    if any(rows_meeting(listing, conditions, rows) for rows in sample):
        prove_with(listing, conditions, sample)
    elif any(sample) and not filtered.survey().total:
        # Either no row meets the filter, or IXC hides them all.
        found = (
            rows_meeting(listing, conditions, rows) for rows in _search(unfiltered, conditions)
        )
        prove_listed(listing, conditions, next(filter(None, found), {}))


def _take_sample(unfiltered: Listing, after: int) -> list[Rows]:
    if after > BEFORE_FIRST:
        return [unfiltered.last_rows(Span(after), SAMPLE_SIZE)]
    oldest = unfiltered.page(EVERY_KEY, Filter(), SAMPLE_SIZE, keyless_too=False)
    return [oldest.rows, *([unfiltered.last_rows(oldest.rest, SAMPLE_SIZE)] if oldest.rest else [])]


def _search(unfiltered: Listing, conditions: Conditions) -> Iterator[Rows]:
    """Rows from all over the table, and then those with each column's highest and lowest values."""
    top = unfiltered.survey(EVERY_KEY).top_key or 0
    step = max(MAX_KEYS_PER_REQUEST, top // _RANGES_TO_SEARCH + 1)
    for through in range(top, BEFORE_FIRST, -step):
        yield unfiltered.last_rows(
            Span(max(BEFORE_FIRST, through - step), through), MAX_KEYS_PER_REQUEST
        )
    for column in dict.fromkeys(condition.column for condition in conditions):
        for descending in (True, False):
            with suppress(HeavyQueryError):
                yield unfiltered.sorted_rows(column, _EXTREME_ROWS, descending=descending)


def prove_with(listing: Listing, conditions: Conditions, sample: Sequence[Rows]) -> None:
    found = (rows_meeting(listing, conditions, rows) for rows in sample)
    known = {key: values for rows in found for key, values in rows.items()}
    prove_listed(listing, conditions, known)


def count_empty_values(listing: Listing, conditions: Conditions) -> dict[str, int]:
    """By column, the rows that the conditions leave out only for having no value in it.

    IXC cannot filter by "is empty", so they are the rows that meet neither a condition nor its
    opposite. Rows that IXC hides would be among them too, and then this raises.
    """
    found: dict[str, int] = {}
    for condition in listing.typed(conditions):
        # With `=` or `in`, the user expects rows with no value to be left out.
        if condition.operator not in OPPOSITES or condition.column in (*found, listing.key):
            continue
        others = tuple(each for each in conditions if each.column != condition.column)
        opposites = ((condition,), (replace(condition, operator=OPPOSITES[condition.operator]),))
        rest = listing.within(others)
        survey = rest.survey(EVERY_KEY)
        span = Span(through=survey.top_key or 0)
        if (
            not survey.total
            or (missed := _count_in_neither(rest, opposites, span, survey.total)) <= 0
        ):
            continue
        prove_with(listing, conditions, [_find_in_neither(rest, opposites, span)])
        found[condition.column] = missed
    return found


def _count_in_neither(
    listing: Listing, opposites: Sequence[Conditions], span: Span, total: int
) -> int:
    return total - sum(listing.count(span, Filter(conditions=each)) for each in opposites)


def _find_in_neither(listing: Listing, opposites: Sequence[Conditions], span: Span) -> Rows:
    """Finds rows that meet neither condition, by halving the span until it fits one request."""
    while span.through - span.after > MAX_KEYS_PER_REQUEST:
        middle = (span.after + span.through) // 2
        upper = Span(middle, span.through)
        total = listing.count(upper)
        span = (
            upper
            if total and _count_in_neither(listing, opposites, upper, total) > 0
            else Span(span.after, middle)
        )
    return listing.last_rows(span, MAX_KEYS_PER_REQUEST)
