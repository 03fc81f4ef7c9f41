"""Writes conditions as the terms that this IXC answers, and finds out which those are.

IXC has no OR, takes `IN` only for numbers, and reads dates in a spelling that depends on the server.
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
class DateSpelling:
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
        self._spellings: dict[str, DateSpelling] = {}
        self._takes_lists: set[str] = set()
        self._proving = threading.RLock()

    def period_terms(self, column: str, period: Period) -> Terms:
        return self._spelling(column).terms(column, period)

    def alternatives(
        self, conditions: Conditions, keys: Terms, guesses: Mapping[str, DateSpelling] | None = None
    ) -> list[Terms]:
        """One request for each. A row meets the conditions if it meets one, and never meets two.

        `keys` limits where a row may be looked for, if a proof needs one.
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
        """Finds the spelling in which IXC lists a row under its own date, and no other row."""
        for column in columns:
            with self._proving:
                if column in self._spellings:
                    continue
                known = self._dates_under(where, column, keys) or self._any_dates(column, keys)
                if found := self._find_spelling(column, known):
                    self._spellings[column] = found

    def _spelling(self, column: str) -> DateSpelling:
        usual = DateSpelling(has_time=column not in self._date_columns)
        return self._spellings.get(column, usual)

    def _choices(self, condition: Condition, guess: DateSpelling | None) -> list[Terms]:
        column, kind = condition.column, compared_as(condition)
        if kind == "moment":
            spelling = guess or self._spelling(column)
            return [spelling.terms(column, period) for period in periods(condition)]
        if condition.operator != "in":
            return [(Term(column, condition.operator, condition.values[0]),)]
        if kind == "number" and condition.column_type:
            return [(_list_term(condition),)]
        values = sorted({folded(value): value for value in reversed(condition.values)}.values())
        choices = []
        for number, value in enumerate(values):
            # 1 and 1.0 are two texts, but one number, and only IXC knows the column's type.
            same = [v for v in values[:number] if kind == "number" and Decimal(v) == Decimal(value)]
            choices.append((Term(column, "=", value), *(Term(column, "!=", v) for v in same)))
        return choices

    def _dates_under(self, where: Conditions, column: str, keys: Terms) -> dict[str, str]:
        """The newest rows that `where` lists in some spelling. They cost IXC no more than the run."""
        dates = dict.fromkeys(each.column for each in where if compared_as(each) == "moment")
        if column not in dates:
            return {}
        unproved = [name for name in dates if name not in self._spellings]
        for orders in product((False, True), repeat=len(unproved)):
            guesses = {
                name: replace(self._spelling(name), is_day_first=is_day_first)
                for name, is_day_first in zip(unproved, orders, strict=True)
            }
            for terms in self.alternatives(where, keys, guesses):
                query = Query((*keys, *terms), self._key, _ROWS_FOR_A_DATE, descending=True)
                with suppress(HeavyQueryError):
                    if _dates(known := self._values(query, column)):
                        return known
        return {}

    def _any_dates(self, column: str, keys: Terms) -> dict[str, str]:
        """Empty if no row is known to have a date."""
        try:
            highest = self._values(Query(keys, column, _ROWS_FOR_A_DATE, descending=True), column)
        except HeavyQueryError:
            first_keys = Term(self._key, "<=", str(_FIRST_KEYS))
            if known := next(filter(_dates, self._ends((*keys, first_keys), column)), None):
                return known
            raise
        timestamps = map(as_iso_date, highest.values())
        # Impossible dates may sort above the real ones. Zero dates never do.
        if _dates(highest) or not any(each >= "0001" and not sanitize(each) for each in timestamps):
            return highest
        return next(filter(_dates, self._ends(keys, column)), {})

    def _ends(self, keys: Terms, column: str) -> Iterator[dict[str, str]]:
        """The newest rows, and then the oldest."""
        for descending in (True, False):
            yield self._values(Query(keys, self._key, _ROWS_IN_KEY_ORDER, descending), column)

    def _find_spelling(self, column: str, known: dict[str, str]) -> DateSpelling | None:
        """None if no row has a date, so that any spelling would list nothing."""
        for _ in range(_PROOF_ATTEMPTS):
            if not (dates := _dates(known)):
                return None
            # A day above 12 cannot be taken for a month. An older row is less likely to be edited.
            key = min(dates, key=lambda k: (dates[k].day <= 12, dates[k]))
            iso = DateSpelling(has_time=len(known[key]) > 10)
            outcomes = []
            for spelling in (iso, replace(iso, is_day_first=True)):
                outcome = self._try_spelling(spelling, column, key, known)
                if not outcome:
                    return spelling
                outcomes.append(outcome)
            before, known = known, self._values(Query((self._among(known),), self._key), column)
            if known.get(key) == before[key]:
                raise outcomes[0]
        raise TransientError(
            f"The filter on `{column}` could not be tested, because its rows kept changing.",
            "Run again.",
        )

    def _try_spelling(
        self, spelling: DateSpelling, column: str, key: str, known: dict[str, str]
    ) -> Exception | None:
        """What is wrong with this spelling, if anything."""
        moment = datetime.fromisoformat(as_iso_date(known[key])).replace(microsecond=0)
        terms = (self._among(known), *spelling.terms(column, Period(moment, moment)))
        try:
            listed = self._values(Query(terms, self._key), column)
            if key not in listed:
                return HiddenRowsError([column])
            is_ignored = any(value[:19] != known[key][:19] for value in listed.values())
            if not is_ignored and len(listed) == len(known):
                # Every known row has the same date, so only a filter that none meets can tell.
                other_day = moment + timedelta(days=1 if moment.year < 2000 else -1)
                terms = (self._among(known), *spelling.terms(column, Period(other_day, other_day)))
                is_ignored = key in self._values(Query(terms, self._key), column)
        except HeavyQueryError as error:
            return error
        return ConditionIgnoredError(column) if is_ignored else None

    def _prove_list(self, condition: Condition, keys: Terms) -> None:
        column = condition.column
        with self._proving:
            if column in self._takes_lists:
                return
            query = Query(keys, self._key, _ROWS_IN_KEY_ORDER, descending=True)
            own = self._if_answered(replace(query, terms=(*keys, _list_term(condition))), column)
            values = set(map(folded, (own or {}).values()))
            if len(values) < 2 or not all(holds(condition, value) for value in values):
                others = (
                    self._if_answered(q, column) for q in (query, replace(query, sort=column))
                )
                tests = (self._try_list(condition, known or {}) for known in chain(others, [own]))
                works = next((test for test in tests if test is not None), None)
                if works is None and own is not None:
                    return  # No row has a value to test it with.
                if not works:
                    raise ConfigError(
                        f"IXC does not accept a list of values for `{column}`. Without a list, the "
                        f"conditions need more than the limit of {MAX_COMBINATIONS} requests for "
                        "each page.",
                        "Use fewer values, exclude the unwanted values with `!=`, or filter by a "
                        "column of numbers.",
                    )
            self._takes_lists.add(column)

    def _try_list(self, condition: Condition, known: dict[str, str]) -> bool | None:
        """Whether IXC lists the right ones of these rows. None if they cannot tell."""
        # With one known value in it, the list must find some rows.
        extra = sorted(filter(_PLAIN_VALUE.fullmatch, known.values()))[:1]
        tried = replace(condition, values=(*condition.values, *extra))
        if not (expected := {key for key, value in known.items() if holds(tried, value)}):
            return None
        query = Query((self._among(known), _list_term(tried)), self._key)
        listed = self._if_answered(query, condition.column) or {}
        is_ignored = any(holds(tried, value) is False for value in listed.values())
        return expected <= listed.keys() and not is_ignored

    def _if_answered(self, query: Query, column: str) -> dict[str, str] | None:
        with suppress(HeavyQueryError):
            return self._values(query, column)
        return None

    def _values(self, query: Query, column: str) -> dict[str, str]:
        """The column's values, by key."""
        rows = self._ask(query).rows
        pairs = zip(rows.column(self._key), rows.column(column), strict=True)
        return {key: value for key, value in pairs if key.isdecimal()}

    def _among(self, keys: Iterable[str]) -> Term:
        return Term(self._key, "IN", ",".join(keys))


def _dates(known: dict[str, str]) -> dict[str, datetime]:
    return {
        key: day for key, value in known.items() if (day := parse_timestamp(as_iso_date(value)))
    }


def _list_term(condition: Condition) -> Term:
    return Term(condition.column, "IN", ",".join(condition.values))
