"""Decides what happens to each column, from the real state of the tables. Pure."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.records.columns import RESCUED, Columns, KnownTypes
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_columns, schema_fingerprint
from ixc_assets.sync.options import Options, sync_command
from ixc_assets.sync.planning.column_guard import ColumnGuard, catalog_columns, listed_before
from ixc_assets.sync.planning.erasure import Loss, erased_columns, refuse_unconfirmed
from ixc_assets.sync.planning.fingerprints import are_same_settings
from ixc_assets.sync.planning.stored_types import stored_types
from ixc_assets.warehouse.db.tables import StreamTables, Table
from ixc_assets.warehouse.etl.checkpoints import TableSignature
from ixc_assets.warehouse.target.inspection import StoredState, TableState
from ixc_assets.warehouse.target.layout import Layout
from ixc_assets.warehouse.target.schema_evolution import ColumnChanges


@dataclass(frozen=True)
class ColumnPlan:
    guard: ColumnGuard
    names: Mapping[str, str]
    listed: tuple[str, ...]
    taken: frozenset[str]
    """The user's own columns."""
    types: KnownTypes
    withheld: frozenset[str]
    still_hashed: frozenset[str]
    """Columns that left `hash` after IXC stopped listing them, so that nothing can replace them."""
    held: frozenset[str]
    """The columns that the table has already loaded from IXC, in IXC's spelling."""
    table: ColumnChanges
    history: ColumnChanges
    reused: ColumnChanges
    unlisted: frozenset[str]
    """The columns that IXC has stopped listing, in its spelling."""
    settled: tuple[str, ...]
    """The columns that a full load wrote for every row, under the rules still in force."""
    table_is_unaltered: bool
    history_is_unaltered: bool

    def column_changes_by_table(self, tables: StreamTables) -> dict[Table, ColumnChanges]:
        return {tables.main: self.table, tables.history: self.history, tables.reused: self.reused}

    def columns(self, more_names: Mapping[str, str] = {}) -> Columns:
        names = {**self.names, **more_names}
        columns = Columns(self.guard.stream, names, self.taken, self.types, self.withheld)
        columns.add(self.listed)
        return columns


def plan_columns(
    client: ClientConfig,
    stream: StreamConfig,
    state: StoredState,
    listed: tuple[str, ...],
    options: Options,
    source_types: Mapping[str, str] = {},
) -> ColumnPlan:
    layout, checkpoint = state.layout, state.checkpoint
    command = sync_command(client, stream, "accept_new_columns")
    guard = ColumnGuard(stream, layout, options.accept_new_columns, command)
    guard.check(listed)
    real = state.table.columns if state.table else {}
    unlisted = listed_before(layout) - set(listed) if listed else frozenset(layout.unlisted)
    names = _names(stream, state, listed)
    # A column that neither IXC nor the table has any more is forgotten.
    forgotten = {name for s, name in names.items() if real and name not in real and s in unlisted}
    names = {ixc_name: name for ixc_name, name in names.items() if name not in forgotten}
    still_hashed = {s for s in unlisted & names.keys() if names[s] in layout.hashed} - stream.hash
    spared = frozenset(names[ixc_name] for ixc_name in still_hashed)
    types = KnownTypes(stored_types(client, stream, state, names), source_types, spared)
    taken = frozenset(real.keys() - names.values() if layout.key else ())
    withheld = guard.withheld(listed)
    columns = Columns(stream, names, taken, types, withheld)
    columns.add(listed)

    table_is_unaltered = bool(checkpoint.settings_fingerprint) and _is_unaltered(
        state.table, checkpoint.table
    )
    history_is_unaltered = bool(checkpoint.settings_fingerprint) and (
        checkpoint.history == TableSignature() or _is_unaltered(state.history, checkpoint.history)
    )
    same_settings = are_same_settings(checkpoint.settings_fingerprint, client, stream)

    def of_a_copy(copy: TableState | None, is_unaltered: bool) -> ColumnChanges:
        column_changes = _column_changes(client, copy, columns, spared, is_unaltered)
        # A copy keeps a forgotten column's past, until the user makes that column private.
        erased = column_changes.erased - forgotten
        if copy and not (is_unaltered and same_settings):
            private = (
                stream.exclude | stream.hash | _personal(stream, layout)
            ) & copy.columns.keys()
            erased |= private - set(columns.names.values())
        return replace(column_changes, erased=erased)

    table_changes = _column_changes(client, state.table, columns, spared, table_is_unaltered)
    plan = ColumnPlan(
        guard=guard,
        names=names,
        listed=listed,
        taken=taken,
        types=types,
        withheld=withheld,
        still_hashed=spared,
        held=frozenset(
            s for s in {*listed_before(layout), *listed} if columns.names.get(s) in real
        ),
        table=table_changes,
        settled=_settled(stream, layout, columns, table_changes),
        history=of_a_copy(state.history, history_is_unaltered),
        # No checkpoint describes it. Its layout follows it through a restore.
        reused=of_a_copy(state.reused, bool(state.reused and state.reused.layout)),
        unlisted=frozenset(unlisted),
        table_is_unaltered=table_is_unaltered,
        history_is_unaltered=history_is_unaltered,
    )
    refuse_unconfirmed(client, stream, options, _erasures(stream, state, plan))
    for table, column_changes in (
        (state.table, plan.table),
        (state.history, plan.history),
        (state.reused, plan.reused),
    ):
        _refuse_views(table, column_changes.retyped)
    return plan


def _personal(stream: StreamConfig, layout: Layout) -> set[str]:
    """Of the columns that IXC ever listed, those that `personal: exclude` leaves out, in lower case."""
    return {name.lower() for name in listed_before(layout) if stream.omits_as_personal(name)}


def _settled(
    stream: StreamConfig, layout: Layout, columns: Columns, column_changes: ColumnChanges
) -> tuple[str, ...]:
    stored, unsettled = columns.stored.values(), set(column_changes.columns)
    if layout.schema != schema_fingerprint(stream.model):
        in_schema = schema_columns(stream.model)
        unsettled |= {
            *layout.validated,
            *(c.name for c in stored if c.ixc_name.lower() in in_schema),
        }
    return tuple(sorted({column.name for column in stored} & set(layout.settled) - unsettled))


def _is_unaltered(table: TableState | None, left: TableSignature) -> bool:
    if not (table and table.layout and RESCUED in table.columns):
        return False
    found = table.signature
    # A restore renumbers the columns. In the same table, a new number is a new column.
    positions = left.positions if found.oid == left.oid else {}
    ours = table.layout.stored
    moved = any(
        found.positions.get(c, number) != number for c, number in positions.items() if c in ours
    )
    return found.written_at == left.written_at and not moved


def _names(stream: StreamConfig, state: StoredState, listed: Collection[str]) -> dict[str, str]:
    if state.layout.key:
        return state.layout.names
    # With no layout, a column that has the name of an IXC column is taken to be synced.
    real = {name for table in state.tables for name in table.columns}
    others = (
        *catalog_columns(stream),
        *stream.hash,
        *stream.exclude,
        *schema_columns(stream.model),
    )
    ixc_names = {ixc_name.lower(): ixc_name for ixc_name in (*others, *sorted(listed))}
    return {ixc_name: name for name, ixc_name in ixc_names.items() if name in real}


def _column_changes(
    client: ClientConfig,
    table: TableState | None,
    columns: Columns,
    still_hashed: frozenset[str],
    is_unaltered: bool,
) -> ColumnChanges:
    if not table:
        return ColumnChanges()
    layout, real = table.layout or Layout(), table.columns
    wanted = {column.name: column for column in columns.stored.values() if column.name in real}
    hashed = {name for name, column in wanted.items() if column.hashed}
    same_key = layout.hash_key == key_fingerprint(client.hash_key)
    outdated = set(layout.hashed) - (hashed if same_key else set()) - still_hashed
    # A restore may have brought back what was erased long ago.
    ours = set(layout.stored if is_unaltered else columns.names.values())
    return ColumnChanges(
        erased=frozenset(((ours - wanted.keys()) | outdated) & real.keys()),
        hashed=frozenset(hashed - set(layout.hashed) if is_unaltered else ()),
        maybe_clear=frozenset(() if is_unaltered else hashed - outdated),
        retyped=frozenset(name for name, column in wanted.items() if real[name] != column.type),
    )


def _erasures(stream: StreamConfig, state: StoredState, plan: ColumnPlan) -> Iterator[Loss]:
    def not_named(table: TableState | None, erased: frozenset[str]) -> set[str]:
        had_values = set(table.layout.stored) if table and table.layout else erased
        named = stream.exclude | stream.hash
        unnamed = {n for s, n in plan.names.items() if s.lower() not in named} & had_values
        # Only a history still has a forgotten column.
        forgotten = _personal(stream, state.layout) - named - set(plan.names.values())
        return (unnamed | forgotten) & erased

    from_table = not_named(state.table, plan.table.erased)
    at_stake = {
        "every past version in the history": not_named(state.history, plan.history.erased),
        "the rows that `keep_deleted` keeps": not_named(state.reused, plan.reused.erased)
        | (from_table if state.has_archived_rows or stream.keep_deleted else set()),
        "the table, and IXC has stopped listing it": from_table
        & {plan.names.get(ixc_name) for ixc_name in plan.unlisted},
    }
    return (erased_columns(names, place) for place, names in at_stake.items() if names)


def _refuse_views(table: TableState | None, retyped: Collection[str]) -> None:
    for name in sorted(retyped):
        if table and name in table.views:
            raise WarehouseError(
                f"A column must change type, but the view {table.views[name]} uses `{name}`.",
                "Drop that view, run again, and then create the view again. Or keep the old type in `types`.",
            )
