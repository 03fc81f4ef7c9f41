"""The errors for filters that IXC applies incorrectly."""

from collections.abc import Iterable

from ixc_assets.config.conditions import Condition
from ixc_assets.errors import ConfigError, IgnoredFilterError
from ixc_assets.records.matching import compared_as, holds_as_text


class ConditionIgnoredError(IgnoredFilterError):
    """IXC listed a row that does not meet the filter."""

    def __init__(self, column: str, *, is_cursor: bool = False) -> None:
        self.column = column
        if is_cursor:
            cause = f"IXC ignored the filter on `{column}`."
            super().__init__(cause, "Check `replication_key`, or use `strategy: full`.")
        else:
            cause = f"IXC ignored the condition on `{column}`."
            super().__init__(cause, "Check its value, or remove it from `where` and `recheck`.")


class HiddenRowsError(IgnoredFilterError):
    """IXC has a row that meets the filter, and did not list it."""

    def __init__(self, columns: Iterable[str]) -> None:
        names = ", ".join(f"`{column}`" for column in dict.fromkeys(columns))
        super().__init__(
            f"IXC's filter on {names} misses rows that it should find.",
            "Use another column in `where` or `recheck`. If it is the update column, use "
            "`strategy: full`.",
        )


def text_column_error(column: str) -> ConfigError:
    return ConfigError(
        f"`{column}` is a text column in IXC, so it cannot be compared with a number: as text, 60 "
        "comes after 500.",
        "Use a column of numbers, or list the values with `in`. To compare as text, put the value "
        "in single quotes.",
    )


def refuse_text_comparison(condition: Condition, values: Iterable[str], *, is_listed: bool) -> None:
    """Raises if IXC filtered these values incorrectly because it compared them as text.

    This can happen only in a column that is not in the catalog.
    """
    is_unknown = compared_as(condition) == "number" and not condition.column_type
    as_text = (holds_as_text(condition, value) == is_listed for value in values)
    if is_unknown and condition.is_bound and all(as_text):
        raise text_column_error(condition.column)
