"""Finds out in which format this IXC server accepts a column's dates in a filter."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from ixc_assets.errors import HeavyQueryError, TransientError
from ixc_assets.records.matching import Period
from ixc_assets.records.sanitize import as_iso_date, parse_timestamp, sanitize
from ixc_assets.sources.api.filters.sampler import ROWS_IN_KEY_ORDER, Sampler, Terms
from ixc_assets.sources.api.http.client import FilterTerm, Query
from ixc_assets.sources.filter_errors import ConditionIgnoredError, HiddenRowsError

ROWS_FOR_A_DATE = 10

_FIRST_KEYS = 10_000
_PROOF_ATTEMPTS = 3


@dataclass(frozen=True)
class DateFormat:
    has_time: bool
    is_day_first: bool = False

    def terms(self, column: str, period: Period) -> Terms:
        first, last = period
        if first and not self.has_time and first.time() != time() and first.date() < date.max:
            first += timedelta(days=1)
        ends = ((">=", first), ("<=", last))
        return tuple(
            FilterTerm(column, operator, self._write(end)) for operator, end in ends if end
        )

    def _write(self, moment: datetime) -> str:
        day, clock = moment.isoformat(" ", "seconds").split()
        day = "/".join(reversed(day.split("-"))) if self.is_day_first else day
        return f"{day} {clock}" if self.has_time else day


def any_dates(sampler: Sampler, column: str, keys: Terms) -> dict[str, str]:
    """The dates of some rows, by key. Empty if no row with a date was found."""
    try:
        highest = sampler.values(Query(keys, column, ROWS_FOR_A_DATE, descending=True), column)
    except HeavyQueryError:
        first_keys = FilterTerm(sampler.key, "<=", str(_FIRST_KEYS))
        if known := next(
            filter(valid_dates, _newest_and_oldest(sampler, (*keys, first_keys), column)), None
        ):
            return known
        raise
    timestamps = map(as_iso_date, highest.values())
    # Invalid dates may sort above the valid ones. Zero dates never do.
    if valid_dates(highest) or not any(
        each >= "0001" and not sanitize(each) for each in timestamps
    ):
        return highest
    return next(filter(valid_dates, _newest_and_oldest(sampler, keys, column)), {})


def _newest_and_oldest(sampler: Sampler, keys: Terms, column: str) -> Iterator[dict[str, str]]:
    """Yields the column's values in the newest rows, and then in the oldest."""
    for descending in (True, False):
        yield sampler.values(Query(keys, sampler.key, ROWS_IN_KEY_ORDER, descending), column)


def find_format(sampler: Sampler, column: str, known: dict[str, str]) -> DateFormat | None:
    """None if no row has a date. Then the format does not matter, because no row can match."""
    for _ in range(_PROOF_ATTEMPTS):
        if not (dates := valid_dates(known)):
            return None
        # Prefer a day above 12, which cannot be read as a month, and an old row, which is less
        # likely to be edited.
        key = min(dates, key=lambda k: (dates[k].day <= 12, dates[k]))
        iso = DateFormat(has_time=len(known[key]) > 10)
        errors = []
        for date_format in (iso, replace(iso, is_day_first=True)):
            error = _try_format(sampler, date_format, column, key, known)
            if not error:
                return date_format
            errors.append(error)
        before, known = known, sampler.values(Query((sampler.key_in(known),), sampler.key), column)
        if known.get(key) == before[key]:
            raise errors[0]
    raise TransientError(
        f"The filter on `{column}` could not be tested, because its rows kept changing.",
        "Run again.",
    )


def _try_format(
    sampler: Sampler, date_format: DateFormat, column: str, key: str, known: dict[str, str]
) -> Exception | None:
    """Returns the error that this format causes, or None if it works."""
    moment = datetime.fromisoformat(as_iso_date(known[key])).replace(microsecond=0)
    terms = (sampler.key_in(known), *date_format.terms(column, Period(moment, moment)))
    try:
        listed = sampler.values(Query(terms, sampler.key), column)
        if key not in listed:
            return HiddenRowsError([column])
        is_ignored = any(value[:19] != known[key][:19] for value in listed.values())
        if not is_ignored and len(listed) == len(known):
            # All known rows have the same date, so test with a date that none of them has.
            other_day = moment + timedelta(days=1 if moment.year < 2000 else -1)
            terms = (
                sampler.key_in(known),
                *date_format.terms(column, Period(other_day, other_day)),
            )
            is_ignored = key in sampler.values(Query(terms, sampler.key), column)
    except HeavyQueryError as error:
        return error
    return ConditionIgnoredError(column) if is_ignored else None


def valid_dates(known: dict[str, str]) -> dict[str, datetime]:
    return {
        key: day for key, value in known.items() if (day := parse_timestamp(as_iso_date(value)))
    }
