"""Reads the selected rows from IXC, and makes sure that none was missed."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from psycopg2 import sql

from ixc_assets.diagnostics.diff.ixc_rows import IXC_ROWS, IxcRows
from ixc_assets.diagnostics.diff.request import DiffRequest
from ixc_assets.diagnostics.diff.sides import Sides
from ixc_assets.errors import TransientError
from ixc_assets.keys import BEFORE_FIRST, EVERY_KEY
from ixc_assets.records.selection import ColumnSelection, needed_columns
from ixc_assets.sources.protocol import Source
from ixc_assets.sync.events import Advanced, Listener
from ixc_assets.sync.extract.open_rows import read_by_the_schema
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.target.sql_conditions import Matcher
from ixc_assets.warehouse.target.stored_rows import StoredRows

_ATTEMPTS = 2
_NOT_LISTED = Table("pg_temp", "_ixc_not_listed")


def read_rows(sides: Sides, request: DiffRequest, emit: Listener) -> IxcRows:
    plan = request.columns
    needed = needed_columns(sides.stream, plan.listed, plan.columns().keeps)
    stream_rows = sides.source.selecting(ColumnSelection(needed)).within(request.where)
    selected = stream_rows.within((*request.where, *request.conditions))
    sides.limiter.as_full_load(request.server_time)
    if selected.where:
        selected.prove_filter(selected.where)
    for _ in range(_ATTEMPTS):
        in_ixc, survey, listed = IxcRows(sides, plan), selected.survey(), 0
        with closing(
            selected.pages([EVERY_KEY], top_key=survey.top_key, whole_table=True)
        ) as pages:
            for page in pages:
                in_ixc.add(page.rows, page.keys)
                listed += len(page.rows)
                emit(Advanced(listed, survey.total))
        for keys in _stored_but_not_listed(sides, request, in_ixc):
            absent = _look_up(selected, keys, in_ixc, is_selected=True)
            listed += len(keys) - len(absent)
            if absent and request.conditions:
                _look_up(stream_rows, absent, in_ixc, is_selected=False)
        if listed and listed == survey.total:
            return in_ixc
        # Rows may have come or gone during the reading, and an empty reply may be a mistake.
        counted = selected.survey().total or selected.count(EVERY_KEY, expects_rows=True)
        before = survey.total or counted
        if min(before, counted) <= listed <= max(before, counted):
            return in_ixc
    raise TransientError(
        f"IXC counts {counted:,} of these rows but listed {listed:,}, so they cannot be compared.",
        "Run the command again. If this continues, run `ixc-assets check`.",
    )


def stored_keys(sides: Sides, request: DiffRequest, in_ixc: IxcRows) -> sql.Composable:
    """A query for the keys of the stored rows that seem to meet the conditions."""
    tables, conditions = sides.tables, sides.source.typed(request.conditions)
    matcher = Matcher(in_ixc.columns.names, in_ixc.stored_types)
    stored = StoredRows(sides.db, tables.live, tables.main.key, matcher, None)
    keys = stored.keys_within(conditions) if conditions else stored.every_key
    if changed := read_by_the_schema(sides.stream, conditions):
        examples = sides.db.compose(
            '(SELECT * FROM {rows} WHERE "Selected" AND NOT "Rejected")', rows=IXC_ROWS
        )
        return sql.SQL("{} UNION {}").format(keys, stored.keys_like(examples, changed, conditions))
    return keys


def _stored_but_not_listed(
    sides: Sides, request: DiffRequest, in_ixc: IxcRows
) -> Iterator[list[int]]:
    db, after = sides.db, BEFORE_FIRST
    db.run(
        """ANALYZE {rows} ({rows.key}, "Selected", "Rejected");
           DROP TABLE IF EXISTS {absent}; CREATE TABLE {absent} (key bigint PRIMARY KEY);
           INSERT INTO {absent} ({stored}) EXCEPT SELECT {rows.key} FROM {rows}""",
        absent=_NOT_LISTED,
        stored=stored_keys(sides, request, in_ixc),
        rows=IXC_ROWS,
    )
    while keys := db.values(
        "SELECT key FROM {absent} WHERE key > {after} ORDER BY key LIMIT {size}",
        absent=_NOT_LISTED,
        after=after,
        size=sides.source.info.keys_per_request,
    ):
        after = keys[-1]
        yield keys


def _look_up(
    source: Source, keys: Sequence[int], in_ixc: IxcRows, *, is_selected: bool
) -> list[int]:
    """Returns the keys that the source certainly does not have."""
    absent = set(keys)
    for page in source.look_up(keys):
        numbers = [number for number, key in enumerate(page.keys) if key in absent]
        found = [page.keys[number] for number in numbers]
        in_ixc.add(page.rows.pick(numbers), found, is_selected=is_selected)
        absent.difference_update(found)
    return sorted(absent)
