"""Reads rows from any store in one form: their references, their period and what is private in them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import timedelta

from psycopg2 import sql

from ixc_assets.admin.customer.holders import NO_END, UNKNOWN_START, Period
from ixc_assets.admin.customer.links import LOGIN_NAME, Link
from ixc_assets.admin.customer.stores import NUMBER_TYPES, Kind, Store
from ixc_assets.records.columns import DELETED_AT, RESCUED
from ixc_assets.warehouse.db.connection import Database, literals

TAX_ID = "cnpj_cpf"
_SAME_RUN = timedelta(hours=1)
"""A run sees one change in IXC at a slightly different time in each table."""

# The rows of a first load existed before it, for an unknown time.
_START = "nullif({start}, (SELECT min(_valid_from) FROM {history}))"
_ENDS = {
    Kind.HISTORY: "_valid_to",
    Kind.REUSED: "_replaced_at",
    Kind.DEAD_LETTERS: "resolved_at",
}


@dataclass(frozen=True, eq=False)
class Version:
    store: Store
    address: str
    """Its `ctid`, which is valid until the transaction ends."""
    key: int | None
    period: Period
    lasted: timedelta | None
    """Only for a closed version of a history."""
    cells: Mapping[str, str]
    """The values that link it, by IXC's name. It leaves out the empty ones."""
    private: frozenset[str]
    """The private columns that have a value, and `_rescued` if it has one."""

    @property
    def is_past(self) -> bool:
        """Whether IXC no longer has it. A history that was turned off mirrors nothing."""
        is_abandoned = self.store.kind is Kind.HISTORY and not self.store.is_synced
        return self.period.end != NO_END or is_abandoned

    @property
    def references(self) -> dict[Link, str]:
        found = {link: self.cells.get(link.column, "0") for link in self.store.links}
        return {link: value for link, value in found.items() if value != "0"}

    @property
    def period_as_child(self) -> Period:
        """A version that ended in the run that saw its parent's new holder was never that holder's."""
        if self.lasted and self.lasted > 2 * _SAME_RUN:
            return Period(self.period.start, self.period.end - _SAME_RUN)
        return self.period


def has_any(db: Database, store: Store, wanted: Mapping[str, Collection[str]]) -> sql.Composable:
    """A test of whether any of these columns has one of its values. It can use their indexes."""
    tests = [sql.SQL("false"), *(_is_in(db, store, *each) for each in wanted.items() if each[1])]
    return sql.SQL("({})").format(sql.SQL(" OR ").join(tests))


def _is_in(db: Database, store: Store, column: str, values: Collection[str]) -> sql.Composed:
    if store.types.get(column) in NUMBER_TYPES:
        numbers = [int(value) for value in values if is_key(value)]
        return db.compose("t.{c} = ANY({n}::bigint[])", c=sql.Identifier(column), n=numbers)
    return db.compose("{cell} = ANY({values})", cell=_text(db, store, column), values=list(values))


def is_key(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 20 and int(text) < 2**63


def has_key(db: Database, store: Store, keys: Collection[int]) -> sql.Composed:
    return db.compose("t.{t.key} = ANY({keys}::bigint[])", t=store.table, keys=list(keys))


def keys_where(db: Database, store: Store, test: sql.Composable) -> set[int]:
    query = "SELECT t.{t.key} FROM {t} t WHERE {ours} AND {test} AND t.{t.key} IS NOT NULL"
    return set(db.values(query, t=store.table, ours=_of_stream(db, store), test=test))


def is_among(db: Database, versions: Collection[Version]) -> sql.Composed:
    """A test for versions of one store. The key tells apart the partitions of a table."""
    return db.compose(
        "t.ctid = ANY({addresses}::tid[]) AND coalesce(t.{t.key}, 0) = ANY({keys}::bigint[])",
        t=next(iter(versions)).store.table,
        addresses=[each.address for each in versions],
        keys=[each.key or 0 for each in versions],
    )


def read_versions(
    db: Database, store: Store, history: Store | None, test: sql.Composable
) -> list[Version]:
    """`history` is that of the same stream. Only a history knows when a row got its values."""
    wanted = [*(link.column for link in store.links), "id", LOGIN_NAME.target, TAX_ID]
    columns = {ixc_name: name for ixc_name in wanted if (name := store.column(ixc_name))}
    end = _ENDS.get(store.kind, DELETED_AT if DELETED_AT in store.types else None)
    found = db.rows(
        """SELECT t.ctid::text AS address, t.{t.key} AS key, {start} AS start, {end} AS ended,
                  {lasted} AS lasted, ARRAY[{cells}]::text[] AS cells, {filled} AS filled
           FROM {t} t WHERE {ours} AND {test} ORDER BY 2, 4""",
        t=store.table,
        start=_start(db, store, history),
        end=sql.Identifier("t", end) if end else sql.SQL("NULL::timestamptz"),
        lasted=sql.SQL("_valid_to - _valid_from") if store.kind is Kind.HISTORY else None,
        cells=literals(_text(db, store, name) for name in columns.values()),
        filled=filled_columns(db, store),
        ours=_of_stream(db, store),
        test=test,
    )
    return [
        Version(
            store,
            row.address,
            row.key,
            Period(row.start or UNKNOWN_START, row.ended or NO_END),
            row.lasted,
            {name: cell for name, cell in zip(columns, row.cells, strict=True) if cell},
            frozenset(filter(store.is_private, row.filled) if store.has_records else row.filled),
        )
        for row in found
    ]


def filled_columns(db: Database, store: Store) -> sql.Composable:
    """An array of the private columns that have a value in the row `t`. For a record, of all those."""
    if store.has_records:
        return sql.SQL("ARRAY(SELECT key FROM jsonb_each_text(t.record) WHERE value <> '')")
    test = "CASE WHEN t.{column} IS NOT NULL {or_rescued} THEN {name} END"
    or_rescued = "OR t._rescued ? {name}" if RESCUED in store.types else ""
    tests = (
        db.compose(
            test,
            column=sql.Identifier(name),
            or_rescued=db.compose(or_rescued, name=name),
            name=name,
        )
        for name in sorted(store.private | {RESCUED} & store.types.keys())
    )
    return db.compose("array_remove(ARRAY[{tests}]::text[], NULL)", tests=literals(tests))


def _start(db: Database, store: Store, history: Store | None) -> sql.Composable:
    if store.kind is Kind.HISTORY:
        return db.compose(_START, start=sql.SQL("t._valid_from"), history=store.table)
    if store.kind is Kind.MAIN and history:
        latest = "(SELECT max(_valid_from) FROM {h} h WHERE h.{h.key} = t.{t.key})"
        start = db.compose(latest, h=history.table, t=store.table)
        return db.compose(_START, start=start, history=history.table)
    return sql.SQL("NULL::timestamptz")


def _text(db: Database, store: Store, column: str) -> sql.Composed:
    if store.has_records:
        return db.compose("(t.record ->> {name})", name=column)
    cell = "trim_scale(t.{c})::text" if store.types[column] == "numeric" else "t.{c}::text"
    return db.compose(cell, c=sql.Identifier(column))


def _of_stream(db: Database, store: Store) -> sql.Composed:
    ours = "client = {client} AND stream = {stream} AND record <> '{{}}'"
    return db.compose(ours if store.kind is Kind.DEAD_LETTERS else "true", stream=store.stream)
