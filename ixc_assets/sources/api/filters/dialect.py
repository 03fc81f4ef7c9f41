"""Translates conditions into filter terms, and finds out which forms this IXC server accepts.

IXC has no OR, and usually accepts `IN` only for numbers. Its date format depends on the server.
"""

import math
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import chain, product

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.errors import ConfigError, HeavyQueryError, TransientError
from ixc_assets.records.matching import Period, compared_as, folded, holds, periods
from ixc_assets.records.sanitize import as_iso_date, parse_timestamp, sanitize
from ixc_assets.sources.api.http.client import Query, Term
from ixc_assets.sources.api.http.replies import Reply
from ixc_assets.sources.filter_errors import ConditionIgnoredError, HiddenRowsError

MAX_COMBINATIONS = 10

_ROWS_FOR_A_DATE = 10
_ROWS_IN_KEY_ORDER = 100
_FIRST_KEYS = 10_000
_PROOF_ATTEMPTS = 3
_PLAIN_VALUE = re.compile(r"\w[\w .-]*")

Terms = tuple[Term, ...]


@dataclass(frozen=True)
class DateFormat:
    has_time: bool
    is_day_first: bool = False

    def terms(self, column: str, period: Period) -> Terms:
        first, last = period
        if first and not self.has_time and first.time() != time() and first.date() < date.max:
            first += timedelta(days=1)
        ends = ((">=", first), ("<=", last))
        return tuple(Term(column, operator, self._write(end)) for operator, end in ends if end)

    def _write(self, moment: datetime) -> str:
        day, clock = moment.isoformat(" ", "seconds").split()
        day = "/".join(reversed(day.split("-"))) if self.is_day_first else day
        return f"{day} {clock}" if self.has_time else day


class Dialect:
    """What is known of one endpoint's filters during one run. Threads may share it."""

    def __init__(self, stream: StreamConfig, ask: Callable[[Query], Reply]) -> None:
        self._ask = ask
        self._key = stream.pk_column
        self._date_columns = stream.entry.columns.get("date", ())
        self._formats: dict[str, DateFormat] = {}
        self._accepts_lists: set[str] = set()
        self._proof_lock = threading.RLock()

    def period_terms(self, column: str, period: Period) -> Terms:
        return self._format_of(column).terms(column, period)

    def alternatives(
        self, conditions: Conditions, keys: Terms, guesses: Mapping[str, DateFormat] | None = None
    ) -> list[Terms]:
        """Returns one set of terms per request. A row that meets the conditions matches exactly one.

        If IXC must be tested first, the test uses only rows that match `keys`.
        """
        choices = [self._choices(each, (guesses or {}).get(each.column)) for each in conditions]
        for number in sorted(range(len(choices)), key=lambda n: -len(choices[n])):
            condition = conditions[number]
            is_too_many = math.prod(map(len, choices)) > MAX_COMBINATIONS
            if is_too_many and len(choices[number]) > 1 and compared_as(condition) != "moment":
                self._prove_list(condition, keys)
                choices[number] = [(_list_term(condition),)]
        if math.prod(map(len, choices)) > MAX_COMBINATIONS:
            raise ConfigError(
                f"The conditions name more than {MAX_COMBINATIONS} combinations of days, and IXC "
                "needs one request for each.",
                "Write the days as one period, with `>=` and `<=`.",
            )
        return [tuple(chain(*combination)) for combination in product(*choices)]

    def prove_dates(self, columns: Iterable[str], keys: Terms, where: Conditions = ()) -> None:
        """Finds the date format of each column.

        A format is correct if a filter on the date of a known row returns that row, and no row with
        another date.
        """
        for column in columns:
            with self._proof_lock:
                if column in self._formats:
                    continue
                known = self._dates_matching(where, column, keys) or self._any_dates(column, keys)
                if found := self._find_format(column, known):
                    self._formats[column] = found

    def _format_of(self, column: str) -> DateFormat:
        usual = DateFormat(has_time=column not in self._date_columns)
        return self._formats.get(column, usual)

    def _choices(self, condition: Condition, guess: DateFormat | None) -> list[Terms]:
        column, kind = condition.column, compared_as(condition)
        if kind == "moment":
            date_format = guess or self._format_of(column)
            return [date_format.terms(column, period) for period in periods(condition)]
        if condition.operator != "in":
            return [(Term(column, condition.operator, condition.values[0]),)]
        if kind == "number" and condition.column_type:
            return [(_list_term(condition),)]
        values = sorted({folded(value): value for value in reversed(condition.values)}.values())
        choices = []
        for number, value in enumerate(values):
            # 1 and 1.0 differ as text but are equal as numbers, and only IXC knows the column's
            # type. The `!=` terms stop two requests from returning the same row.
            same = [v for v in values[:number] if kind == "number" and Decimal(v) == Decimal(value)]
            choices.append((Term(column, "=", value), *(Term(column, "!=", v) for v in same)))
        return choices

    def _dates_matching(self, where: Conditions, column: str, keys: Terms) -> dict[str, str]:
        """The dates of the newest rows that match `where`, in any date format that returns rows.

        These queries cost IXC no more than those of the run itself.
        """
        dates = dict.fromkeys(each.column for each in where if compared_as(each) == "moment")
        if column not in dates:
            return {}
        unproved = [name for name in dates if name not in self._formats]
        for orders in product((False, True), repeat=len(unproved)):
            guesses = {
                name: replace(self._format_of(name), is_day_first=is_day_first)
                for name, is_day_first in zip(unproved, orders, strict=True)
            }
            for terms in self.alternatives(where, keys, guesses):
                query = Query((*keys, *terms), self._key, _ROWS_FOR_A_DATE, descending=True)
                with suppress(HeavyQueryError):
                    if _dates(known := self._values(query, column)):
                        return known
        return {}

    def _any_dates(self, column: str, keys: Terms) -> dict[str, str]:
        """The dates of some rows, by key. Empty if no row with a date was found."""
        try:
            highest = self._values(Query(keys, column, _ROWS_FOR_A_DATE, descending=True), column)
        except HeavyQueryError:
            first_keys = Term(self._key, "<=", str(_FIRST_KEYS))
            if known := next(
                filter(_dates, self._newest_and_oldest((*keys, first_keys), column)), None
            ):
                return known
            raise
        timestamps = map(as_iso_date, highest.values())
        # Invalid dates may sort above the valid ones. Zero dates never do.
        if _dates(highest) or not any(each >= "0001" and not sanitize(each) for each in timestamps):
            return highest
        return next(filter(_dates, self._newest_and_oldest(keys, column)), {})

    def _newest_and_oldest(self, keys: Terms, column: str) -> Iterator[dict[str, str]]:
        """Yields the column's values in the newest rows, and then in the oldest."""
        for descending in (True, False):
            yield self._values(Query(keys, self._key, _ROWS_IN_KEY_ORDER, descending), column)

    def _find_format(self, column: str, known: dict[str, str]) -> DateFormat | None:
        """None if no row has a date. Then the format does not matter, because no row can match."""
        for _ in range(_PROOF_ATTEMPTS):
            if not (dates := _dates(known)):
                return None
            # Prefer a day above 12, which cannot be read as a month, and an old row, which is less
            # likely to be edited.
            key = min(dates, key=lambda k: (dates[k].day <= 12, dates[k]))
            iso = DateFormat(has_time=len(known[key]) > 10)
            errors = []
            for date_format in (iso, replace(iso, is_day_first=True)):
                error = self._try_format(date_format, column, key, known)
                if not error:
                    return date_format
                errors.append(error)
            before, known = known, self._values(Query((self._key_in(known),), self._key), column)
            if known.get(key) == before[key]:
                raise errors[0]
        raise TransientError(
            f"The filter on `{column}` could not be tested, because its rows kept changing.",
            "Run again.",
        )

    def _try_format(
        self, date_format: DateFormat, column: str, key: str, known: dict[str, str]
    ) -> Exception | None:
        """Returns the error that this format causes, or None if it works."""
        moment = datetime.fromisoformat(as_iso_date(known[key])).replace(microsecond=0)
        terms = (self._key_in(known), *date_format.terms(column, Period(moment, moment)))
        try:
            listed = self._values(Query(terms, self._key), column)
            if key not in listed:
                return HiddenRowsError([column])
            is_ignored = any(value[:19] != known[key][:19] for value in listed.values())
            if not is_ignored and len(listed) == len(known):
                # All known rows have the same date, so test with a date that none of them has.
                other_day = moment + timedelta(days=1 if moment.year < 2000 else -1)
                terms = (
                    self._key_in(known),
                    *date_format.terms(column, Period(other_day, other_day)),
                )
                is_ignored = key in self._values(Query(terms, self._key), column)
        except HeavyQueryError as error:
            return error
        return ConditionIgnoredError(column) if is_ignored else None

    def _prove_list(self, condition: Condition, keys: Terms) -> None:
        column = condition.column
        with self._proof_lock:
            if column in self._accepts_lists:
                return
            query = Query(keys, self._key, _ROWS_IN_KEY_ORDER, descending=True)
            matching = self._values_unless_too_heavy(
                replace(query, terms=(*keys, _list_term(condition))), column
            )
            values = set(map(folded, (matching or {}).values()))
            if len(values) < 2 or not all(holds(condition, value) for value in values):
                others = (
                    self._values_unless_too_heavy(q, column)
                    for q in (query, replace(query, sort=column))
                )
                tests = (
                    self._try_list(condition, known or {}) for known in chain(others, [matching])
                )
                works = next((test for test in tests if test is not None), None)
                if works is None and matching is not None:
                    return  # No row has a value to test it with.
                if not works:
                    raise ConfigError(
                        f"IXC does not accept a list of values for `{column}`. Without a list, the "
                        f"conditions need more than the limit of {MAX_COMBINATIONS} requests for "
                        "each page.",
                        "Use fewer values, exclude the unwanted values with `!=`, or filter by a "
                        "column of numbers.",
                    )
            self._accepts_lists.add(column)

    def _try_list(self, condition: Condition, known: dict[str, str]) -> bool | None:
        """Whether an `IN` filter returns the correct ones of these rows.

        None if they cannot show it.
        """
        # Add a known value to the list, so that some rows must match.
        extra = sorted(filter(_PLAIN_VALUE.fullmatch, known.values()))[:1]
        tried = replace(condition, values=(*condition.values, *extra))
        if not (expected := {key for key, value in known.items() if holds(tried, value)}):
            return None
        query = Query((self._key_in(known), _list_term(tried)), self._key)
        listed = self._values_unless_too_heavy(query, condition.column) or {}
        is_ignored = any(holds(tried, value) is False for value in listed.values())
        return expected <= listed.keys() and not is_ignored

    def _values_unless_too_heavy(self, query: Query, column: str) -> dict[str, str] | None:
        with suppress(HeavyQueryError):
            return self._values(query, column)
        return None

    def _values(self, query: Query, column: str) -> dict[str, str]:
        """The column's values, by key."""
        rows = self._ask(query).rows
        pairs = zip(rows.column(self._key), rows.column(column), strict=True)
        return {key: value for key, value in pairs if key.isdecimal()}

    def _key_in(self, keys: Iterable[str]) -> Term:
        return Term(self._key, "IN", ",".join(keys))


def _dates(known: dict[str, str]) -> dict[str, datetime]:
    return {
        key: day for key, value in known.items() if (day := parse_timestamp(as_iso_date(value)))
    }


def _list_term(condition: Condition) -> Term:
    return Term(condition.column, "IN", ",".join(condition.values))
