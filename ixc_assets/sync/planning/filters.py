"""Makes `where` and `recheck` ready for IXC, or refuses them. Pure."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import EMPTY, Condition, Conditions, with_column_types
from ixc_assets.errors import ConfigError, suggestion
from ixc_assets.records.columns import Columns
from ixc_assets.records.matching import NUMBER
from ixc_assets.sources.filter_errors import text_column_error


def resolve(conditions: Conditions, listed: Collection[str], today: date) -> Conditions:
    """With IXC's spelling of each column, and dates in place of `N days ago`."""
    return tuple(replace(each.on(today), column=_spelled(each, listed)) for each in conditions)


def objection(stream: StreamConfig, conditions: Conditions, listed: Collection[str]) -> str | None:
    """Why the conditions cannot be used. `listed` is empty while IXC's columns are unknown."""
    keeps = Columns(stream, {}).keeps
    for condition in conditions:
        ixc_name = _spelled(condition, [*listed, stream.pk_column, stream.replication_key or ""])
        if condition.column in stream.hash:
            return f"`{ixc_name}`, which is hashed"
        if not keeps(ixc_name):
            return f"`{ixc_name}`, which is not stored"
        if listed and ixc_name not in listed:
            return f"`{ixc_name}`, which IXC does not list"
    return None


def refuse_unusable(
    stream: StreamConfig, setting: str, conditions: Conditions, listed: Collection[str]
) -> None:
    if why := objection(stream, conditions, listed):
        unknown = [c.column for c in conditions if _spelled(c, listed) not in listed]
        hint = suggestion(unknown[0], listed) if unknown else ""
        raise ConfigError(
            f"`{setting}` has a condition on {why}.{hint}",
            "Use a column that IXC lists, and that is stored and not hashed.",
        )
    for each in with_column_types(conditions, stream.entry, stream.pk_column):
        is_text_order = each.is_bound and each.column_type == "text" and not each.is_quoted
        if is_text_order and any(map(NUMBER.fullmatch, each.values)):
            raise text_column_error(each.column)


def can_be_sent(conditions: Conditions) -> bool:
    return bool(conditions) and all(condition.operator != EMPTY for condition in conditions)


def entered_since(where: Conditions, listed: Collection[str], day: date) -> list[Conditions]:
    """Filters for the rows that a sliding upper limit has let in since that day."""
    opposite = {"<": ">=", "<=": ">", "=": "!=", "!=": "="}
    return [
        resolve((replace(each, operator=opposite[each.operator]),), listed, day)
        for each in where
        if each.days_ago is not None and each.operator in opposite
    ]


def _spelled(condition: Condition, listed: Collection[str]) -> str:
    if condition.column in listed:
        return condition.column
    return next((name for name in listed if name.lower() == condition.column), condition.column)
