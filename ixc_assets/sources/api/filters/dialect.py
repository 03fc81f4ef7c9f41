"""Translates conditions into filter terms, in the forms that this IXC server accepts.

IXC has no OR, and usually accepts `IN` only for numbers. Its date format depends on the server.
"""

import math
import re
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import chain, product

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.errors import ConfigError, HeavyQueryError
from ixc_assets.records.matching import Period, compared_as, folded, holds, periods
from ixc_assets.sources.api.filters.date_formats import (
    ROWS_FOR_A_DATE,
    DateFormat,
    any_dates,
    find_format,
    valid_dates,
)
from ixc_assets.sources.api.filters.sampler import ROWS_IN_KEY_ORDER, Sampler, Terms
from ixc_assets.sources.api.http.client import FilterTerm, Query
from ixc_assets.sources.api.http.replies import ListingReply

MAX_COMBINATIONS = 10
_PLAIN_VALUE = re.compile(r"\w[\w .-]*")


class Dialect:
    """What is known of one endpoint's filters during one run. Threads may share it."""

    def __init__(self, stream: StreamConfig, ask: Callable[[Query], ListingReply]) -> None:
        self._sampler = Sampler(stream.pk_column, ask)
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
                known = self._dates_matching(where, column, keys) or any_dates(
                    self._sampler, column, keys
                )
                if found := find_format(self._sampler, column, known):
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
            return [(FilterTerm(column, condition.operator, condition.values[0]),)]
        if kind == "number" and condition.column_type:
            return [(_list_term(condition),)]
        values = sorted({folded(value): value for value in reversed(condition.values)}.values())
        choices = []
        for number, value in enumerate(values):
            # 1 and 1.0 differ as text but are equal as numbers, and only IXC knows the column's
            # type. The `!=` terms stop two requests from returning the same row.
            same = [v for v in values[:number] if kind == "number" and Decimal(v) == Decimal(value)]
            choices.append(
                (FilterTerm(column, "=", value), *(FilterTerm(column, "!=", v) for v in same))
            )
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
                query = Query((*keys, *terms), self._sampler.key, ROWS_FOR_A_DATE, descending=True)
                with suppress(HeavyQueryError):
                    if valid_dates(known := self._sampler.values(query, column)):
                        return known
        return {}

    def _prove_list(self, condition: Condition, keys: Terms) -> None:
        column = condition.column
        with self._proof_lock:
            if column in self._accepts_lists:
                return
            is_accepted = _accepts_list(self._sampler, condition, keys)
            if is_accepted is False:
                raise ConfigError(
                    f"IXC does not accept a list of values for `{column}`. Without a list, the "
                    f"conditions need more than the limit of {MAX_COMBINATIONS} requests for "
                    "each page.",
                    "Use fewer values, exclude the unwanted values with `!=`, or filter by a "
                    "column of numbers.",
                )
            if is_accepted:
                self._accepts_lists.add(column)


def _list_term(condition: Condition) -> FilterTerm:
    return FilterTerm(condition.column, "IN", ",".join(condition.values))


def _accepts_list(sampler: Sampler, condition: Condition, keys: Terms) -> bool | None:
    """None if no row has a value to test it with."""
    column = condition.column
    query = Query(keys, sampler.key, ROWS_IN_KEY_ORDER, descending=True)
    matching = sampler.values_unless_too_heavy(
        replace(query, terms=(*keys, _list_term(condition))), column
    )
    values = set(map(folded, (matching or {}).values()))
    if len(values) >= 2 and all(holds(condition, value) for value in values):
        return True
    others = (
        sampler.values_unless_too_heavy(q, column) for q in (query, replace(query, sort=column))
    )
    tests = (_try_list(sampler, condition, known or {}) for known in chain(others, [matching]))
    works = next((test for test in tests if test is not None), None)
    return None if works is None and matching is not None else bool(works)


def _try_list(sampler: Sampler, condition: Condition, known: dict[str, str]) -> bool | None:
    """Whether an `IN` filter returns the correct ones of these rows.

    None if they cannot show it.
    """
    # Add a known value to the list, so that some rows must match.
    extra = sorted(filter(_PLAIN_VALUE.fullmatch, known.values()))[:1]
    tried = replace(condition, values=(*condition.values, *extra))
    if not (expected := {key for key, value in known.items() if holds(tried, value)}):
        return None
    query = Query((sampler.key_in(known), _list_term(tried)), sampler.key)
    listed = sampler.values_unless_too_heavy(query, condition.column) or {}
    is_ignored = any(holds(tried, value) is False for value in listed.values())
    return expected <= listed.keys() and not is_ignored
