"""Writes conditions as the terms that this IXC answers, and finds out which those are.

IXC has no OR, takes `IN` only for numbers, and reads dates in a spelling that depends on the server.
"""

import math
import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import chain, product

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.errors import ConfigError, HeavyQueryError, TransientError
from ixc_assets.ixc.client import Query, Term
from ixc_assets.ixc.filter_errors import ConditionIgnoredError, HiddenRowsError
from ixc_assets.ixc.replies import Reply
from ixc_assets.records.matching import Period, compared_as, folded, holds, periods
from ixc_assets.records.sanitize import as_iso_date, parse_stamp

MAX_COMBINATIONS = 10

_ROWS_FOR_A_DATE = 10
_ROWS_FOR_A_LIST = 100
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
        self._proving = threading.Lock()

    def period_terms(self, column: str, period: Period) -> Terms:
        usual = DateSpelling(has_time=column not in self._date_columns)
        return self._spellings.get(column, usual).terms(column, period)

    def alternatives(self, conditions: Conditions, keys: Terms) -> list[Terms]:
        """One request for each. A row meets the conditions if it meets one, and never meets two.

        `keys` limits where a row may be looked for, if a proof needs one.
        """
        choices = list(map(self._choices, conditions))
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

    def prove_dates(self, columns: Iterable[str], keys: Terms) -> None:
        """Finds the spelling in which IXC lists a row under its own date, and no other row."""
        for column in columns:
            with self._proving:
                if column not in self._spellings and (found := self._find_spelling(column, keys)):
                    self._spellings[column] = found

    def _choices(self, condition: Condition) -> list[Terms]:
        column = condition.column
        if compared_as(condition) == "moment":
            return [self.period_terms(column, period) for period in periods(condition)]
        if condition.operator != "in":
            return [(Term(column, condition.operator, condition.values[0]),)]
        if compared_as(condition) == "number" and condition.column_type:
            return [(_list_term(condition),)]
        distinct = {folded(value): value for value in reversed(condition.values)}
        return [(Term(column, "=", value),) for value in sorted(distinct.values())]

    def _find_spelling(self, column: str, keys: Terms) -> DateSpelling | None:
        """None if no row has a date, so that any spelling would list nothing."""
        query = Query(keys, column, _ROWS_FOR_A_DATE, descending=True)
        known = self._values(query, column)
        for _ in range(_PROOF_ATTEMPTS):
            dates = {k: d for k, value in known.items() if (d := parse_stamp(as_iso_date(value)))}
            if not dates:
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
            query = Query(keys, self._key, _ROWS_FOR_A_LIST, descending=True)
            if not (known := self._values(query, column)):
                return
            # With one known value in it, the list must find some rows.
            extra = sorted(filter(_PLAIN_VALUE.fullmatch, known.values()))[:1]
            tried = replace(condition, values=(*condition.values, *extra))
            expected = {key for key, value in known.items() if holds(tried, value)}
            try:
                listed = self._values(
                    Query((self._among(known), _list_term(tried)), self._key), column
                )
            except HeavyQueryError:
                listed = {}
            is_ignored = any(holds(tried, value) is False for value in listed.values())
            if is_ignored or not (expected and expected <= listed.keys()):
                raise ConfigError(
                    f"IXC does not accept a list of values for `{column}`. Without a list, the "
                    f"conditions need more than the limit of {MAX_COMBINATIONS} requests for each page.",
                    "Use fewer values, name the unwanted values with `!=`, or filter by a column "
                    "of numbers.",
                )
            self._takes_lists.add(column)

    def _values(self, query: Query, column: str) -> dict[str, str]:
        """The column's values, by key."""
        rows = self._ask(query).rows
        pairs = zip(rows.column(self._key), rows.column(column), strict=True)
        return {key: value for key, value in pairs if key.isdecimal()}

    def _among(self, keys: Iterable[str]) -> Term:
        return Term(self._key, "IN", ",".join(keys))


def _list_term(condition: Condition) -> Term:
    return Term(condition.column, "IN", ",".join(condition.values))
