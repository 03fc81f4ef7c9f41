"""Compares the rows that meet some conditions: their count, their sums and every value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.diagnostics.diff.comparison import DifferingRow, Kind, RowComparison, Total
from ixc_assets.diagnostics.diff.ixc_rows import IXC_ROWS, IxcRows
from ixc_assets.diagnostics.diff.reading import read_rows
from ixc_assets.diagnostics.diff.request import DiffRequest, parse_conditions, resolve_request
from ixc_assets.diagnostics.diff.sides import Sides, open_sides
from ixc_assets.errors import quoted
from ixc_assets.records.schema import schema_columns
from ixc_assets.sync.events import Listener, ignore
from ixc_assets.sync.extract.open_rows import read_by_the_schema
from ixc_assets.warehouse.db.locks import is_stream_locked
from ixc_assets.warehouse.target.inspection import read_signature
from ixc_assets.warehouse.target.sql_conditions import Matcher


@dataclass(frozen=True)
class RowsDiff:
    compared_at: datetime
    """When the reading began, by IXC's clock."""
    conditions: list[str]
    stream_where: list[str]
    rows: Total
    sums: Mapping[str, Total]
    counts: Mapping[Kind, int]
    columns: Mapping[str, int]
    """By column, the rows that have another value in it."""
    notes: list[str]
    differing: Callable[[Kind], Iterator[DifferingRow]]
    """It works only inside `diff_rows`, and for one kind at a time."""

    @property
    def agrees(self) -> bool:
        return not any(self.counts.values())


@contextmanager
def diff_rows(
    client: ClientConfig,
    stream: StreamConfig,
    where: Sequence[str] = (),
    sums: Sequence[str] = (),
    emit: Listener = ignore,
) -> Iterator[RowsDiff]:
    wanted = parse_conditions(where)
    with open_sides(client, stream, emit) as sides:
        request = resolve_request(sides, wanted, sums)
        in_ixc = read_rows(sides, request, emit)
        comparison = RowComparison(sides, request, in_ixc)
        counts = comparison.count_by_kind()
        notes = [
            *_about_the_columns(request),
            *_about_the_schema(sides, request, in_ixc),
            *_about_the_rows(sides, request, comparison),
        ]
        if any(counts.values()) and _met_a_sync(sides):
            notes.append(
                "A sync of this stream ran during the comparison. Compare again after it ends."
            )
        yield RowsDiff(
            compared_at=request.server_time.astimezone(client.timezone).replace(microsecond=0),
            conditions=list(map(str, request.conditions)),
            stream_where=list(map(str, request.where)),
            rows=comparison.rows(),
            sums={column.name: comparison.sum(column) for column in request.sums},
            counts=counts,
            columns=comparison.count_by_column(),
            notes=notes,
            differing=comparison.differing,
        )


def _met_a_sync(sides: Sides) -> bool:
    assert sides.state.table
    is_running = is_stream_locked(sides.db, sides.client.name, sides.stream.name)
    return is_running or read_signature(sides.db, sides.tables.main) != sides.state.table.signature


def _about_the_columns(request: DiffRequest) -> Iterator[str]:
    plan = request.columns
    if unlisted := plan.unlisted & plan.held & plan.columns().stored.keys():
        yield f"These columns were not compared, because IXC no longer lists them: {quoted(unlisted)}."
    if withheld := plan.withheld & set(plan.listed):
        yield (
            "These columns were not compared, because they are not stored until you accept them: "
            f"{quoted(withheld)}."
        )


def _about_the_schema(sides: Sides, request: DiffRequest, in_ixc: IxcRows) -> Iterator[str]:
    in_schema = schema_columns(sides.stream.model)
    if summed := [c.name for c in request.sums if c.ixc_name.lower() in in_schema]:
        yield (
            f"IXC's sum of {quoted(summed)} has the values that the schema returns. A rejected row "
            "counts with the value that IXC lists."
        )
    if read := read_by_the_schema(sides.stream, sides.source.typed(request.conditions)):
        keeps_the_values = sides.db.value(
            'SELECT bool_and({meets}) FROM {rows} s WHERE "Selected" AND NOT "Rejected"',
            meets=Matcher(in_ixc.columns.names, in_ixc.types).all_of(read, "s"),
            rows=IXC_ROWS,
        )
        if not keeps_the_values:
            yield (
                f"The schema may rewrite {quoted({each.column for each in read})}, so a row that "
                "only the table has may have been missed. To be sure, use a condition on another column."
            )


def _about_the_rows(sides: Sides, request: DiffRequest, comparison: RowComparison) -> Iterator[str]:
    if sides.state.has_archived_rows:
        yield "The rows that `keep_deleted` archived are not counted."
    if moved := comparison.count_moved():
        yield (
            f"Rows that have other values, and meet the conditions on only one side: {moved:,}. "
            "They count only on that side."
        )
    for column in request.sums:
        if rows := comparison.count_not_numbers(column):
            yield f"Rows left out of the sum, because their `{column.name}` is not a number: {rows:,}."
