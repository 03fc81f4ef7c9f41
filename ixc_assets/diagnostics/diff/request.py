"""Turns `--where` and `--sum` into conditions and columns, or refuses them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ixc_assets.config import conditions
from ixc_assets.config.conditions import EMPTY, Condition, Conditions
from ixc_assets.diagnostics.diff.sides import Sides
from ixc_assets.errors import ConfigError, suggestion
from ixc_assets.keys import Span
from ixc_assets.records.columns import Column
from ixc_assets.records.schema import schema_columns
from ixc_assets.sync.options import sync_command
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.column_guard import listed_before
from ixc_assets.sync.planning.column_plan import ColumnPlan

_NUMBERS = ("bigint", "integer", "smallint", "numeric", "double precision")


@dataclass(frozen=True)
class DiffRequest:
    server_time: datetime
    columns: ColumnPlan
    where: Conditions
    """The stream's own. Like `conditions`, it has dates in place of `N days ago`."""
    conditions: Conditions
    sums: tuple[Column, ...]


def parse_conditions(texts: Sequence[str]) -> Conditions:
    try:
        parsed = conditions.parse(texts)
    except ValueError as error:
        raise ConfigError(f"--where: {error}") from None
    if parsed and not filters.can_be_sent(parsed):
        raise ConfigError(f"--where: IXC cannot filter by `{EMPTY}`.", "Use another condition.")
    return parsed


def resolve_request(sides: Sides, wanted: Conditions, sums: Sequence[str]) -> DiffRequest:
    stream, source, top_key = sides.stream, sides.source, max(0, sides.state.top_key)
    # One row gives the columns and the clock, and IXC need not count the table for it.
    survey = source.survey(Span(top_key - 1, top_key))
    listed = survey.columns or source.survey().columns or tuple(listed_before(sides.state.layout))
    plan = sides.plan_columns(listed)
    filters.refuse_unusable(stream, "where", stream.where, listed)
    filters.refuse_unusable(stream, "--where", wanted, listed)
    for condition in wanted:
        _stored_column(sides, plan, "--where", condition.column)
    today = survey.wall_clock(sides.client.timezone).date()
    return DiffRequest(
        survey.server_time,
        plan,
        filters.resolve(stream.where, listed, today),
        filters.resolve(wanted, listed, today),
        tuple(dict.fromkeys(_summed_column(sides, plan, name.strip().lower()) for name in sums)),
    )


def _stored_column(sides: Sides, plan: ColumnPlan, option: str, name: str) -> Column:
    known = {each.lower() for each in plan.listed} | schema_columns(sides.stream.model)
    by_name = {c.ixc_name.lower(): c for c in plan.columns().stored.values()}
    if name not in known:
        raise ConfigError(
            f"{option} names `{name}`, which IXC does not list.{suggestion(name, known)}",
            "Use a column that IXC lists and the table stores.",
        )
    if name not in by_name:
        raise ConfigError(
            f"{option} names `{name}`, which is not stored.", "Use a column that the table has."
        )
    if not (sides.state.table and by_name[name].name in sides.state.table.columns):
        raise ConfigError(
            f"{option} names `{name}`, which the table does not have yet.",
            f"Run {sync_command(sides.client, sides.stream)} first.",
        )
    return by_name[name]


def _summed_column(sides: Sides, plan: ColumnPlan, name: str) -> Column:
    column = _stored_column(sides, plan, "--sum", name)
    fix = "Use a column of amounts or quantities."
    if sides.is_private(column):
        what = "is hashed" if column.hashed else "holds private data"
        raise ConfigError(f"--sum names `{name}`, which {what}.", fix)
    is_number = column.type in _NUMBERS
    if column.type == "text" and column.ixc_name in plan.listed:
        # A column that the catalog does not know may be stored as text, whatever IXC has in it.
        [in_ixc] = sides.source.typed((Condition(column.ixc_name, "=", ("0",)),))
        is_number = in_ixc.column_type in (*_NUMBERS, None)
    if not is_number:
        raise ConfigError(
            f"--sum names `{name}`, which does not hold numbers.",
            f"{fix} If it does hold numbers, give it the type `numeric` in `types`.",
        )
    return column
