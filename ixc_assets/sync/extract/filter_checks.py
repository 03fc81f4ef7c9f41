"""Proves a user's filter before rows are loaded through it, and says what it leaves out."""

from collections.abc import Collection
from datetime import date

from ixc_assets.config import StreamConfig, conditions
from ixc_assets.errors import HeavyQueryError
from ixc_assets.keys import EVERY_KEY
from ixc_assets.sources.filter_errors import ConditionIgnoredError
from ixc_assets.sources.protocol import Filter, Source
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.warehouse.target.inspection import StoredState


def prove_filters(
    source: Source, stream: StreamConfig, plan: Plan, state: StoredState, top_key: int | None
) -> list[str]:
    """Before a run reads. Returns the warnings."""
    reading, where = plan.reading, source.where
    if reading.is_partial:
        if filters.can_be_sent(reading.conditions):
            source.prove_filter(reading.conditions)
    elif where and reading.is_full:
        if state.checkpoint.where != sorted(map(str, stream.where)):
            return prove_new_where(source)
        source.prove_filter(where)
    elif where and state.checkpoint.where_day != plan.position.clock.date():
        source.prove_filter(where, near_key=top_key or 0)
    return []


def prove_new_where(source: Source) -> list[str]:
    """For `check`, and for the first load under this `where`. Returns the warnings."""
    source.prove_filter(source.where)
    try:
        empty = source.count_empty_values()
    except (HeavyQueryError, ConditionIgnoredError):
        # The whole table may be too large for IXC to count, or an opposite condition may not work.
        return ["IXC could not count the rows that `where` leaves out for having an empty value."]
    return [
        f"`where` leaves out the rows that have no value in `{column}`: {rows:,}. IXC cannot list "
        "them under a condition on that column. If you need them, remove the condition."
        for column, rows in empty.items()
    ]


def open_rows_left_out(
    stream: StreamConfig,
    wide: Source,
    narrow: Source,
    listed: Collection[str],
    today: date,
) -> int | None:
    """The rows that are open by the catalog's `recheck`. None if IXC cannot count them."""
    is_open = conditions.parse(stream.entry.recheck)
    if not filters.can_be_sent(is_open) or any(each.column not in listed for each in is_open):
        return None
    asked = Filter(conditions=filters.resolve(is_open, listed, today))
    return max(0, wide.count(EVERY_KEY, asked) - narrow.count(EVERY_KEY, asked))
