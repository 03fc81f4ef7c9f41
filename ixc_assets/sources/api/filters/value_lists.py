"""Finds out whether this IXC server accepts a list of values for a column in a filter."""

import re
from dataclasses import replace
from itertools import chain

from ixc_assets.config.conditions import Condition
from ixc_assets.records.matching import folded, holds
from ixc_assets.sources.api.filters.sampler import ROWS_IN_KEY_ORDER, Sampler, Terms
from ixc_assets.sources.api.http.client import Query, Term

_PLAIN_VALUE = re.compile(r"\w[\w .-]*")


def list_term(condition: Condition) -> Term:
    return Term(condition.column, "IN", ",".join(condition.values))


def accepts_list(sampler: Sampler, condition: Condition, keys: Terms) -> bool | None:
    """None if no row has a value to test it with."""
    column = condition.column
    query = Query(keys, sampler.key, ROWS_IN_KEY_ORDER, descending=True)
    matching = sampler.values_unless_too_heavy(
        replace(query, terms=(*keys, list_term(condition))), column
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
    query = Query((sampler.key_in(known), list_term(tried)), sampler.key)
    listed = sampler.values_unless_too_heavy(query, condition.column) or {}
    is_ignored = any(holds(tried, value) is False for value in listed.values())
    return expected <= listed.keys() and not is_ignored
