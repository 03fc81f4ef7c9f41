"""Decides the name and type of each column in a union view. It does not use the database."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from ixc_assets.records.columns import DELETED_AT, MAX_NAME_BYTES, RESCUED, SYNCED_AT
from ixc_assets.warehouse.target.layout import Layout

CLIENT = "_client"
HASHED = "_hashed"
BOOKKEEPING = {
    RESCUED: "jsonb",
    SYNCED_AT: "timestamp with time zone",
    DELETED_AT: "timestamp with time zone",
}

# Each type holds every value of those before it.
_WIDENING_ORDERS = (
    ("smallint", "integer", "bigint", "numeric"),
    ("smallint", "integer", "double precision", "numeric"),
    ("date", "timestamp"),
)


@dataclass(frozen=True)
class ViewColumn:
    name: str
    type: str
    shows: str
    """The column whose values it shows. It differs from `name` only in a compatibility column."""


def shown_columns(layout: Layout, real: Collection[str]) -> dict[str, str]:
    """The columns that we created in the table, in order, by their name in the view."""
    ixc_names = {name: ixc_name.lower() for ixc_name, name in layout.names.items()}
    user_columns = {name for name in real if name not in ixc_names and name not in BOOKKEEPING} - {
        CLIENT
    }
    shown = {}
    for name in real:
        if name in BOOKKEEPING:
            shown[name] = name
        elif name in layout.stored:
            # If a user's column already had IXC's name, ours got a suffix. The view uses IXC's
            # name, to match the other clients.
            usual = ixc_names[name] if ixc_names[name] in user_columns else name
            shown[_shown_name(usual, is_hashed=name in layout.hashed)] = name
    return shown


def common_type(types: Iterable[str]) -> str:
    """The narrowest type that holds the values of them all."""
    kinds = set(types)
    if len(kinds) == 1:
        return kinds.pop()
    fitting = (
        kind
        for order in _WIDENING_ORDERS
        for position, kind in enumerate(order)
        if kinds <= set(order[: position + 1]) and kind in kinds
    )
    return next(fitting, "numeric" if kinds == {"bigint", "double precision"} else "text")


def wanted_types(members: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """The type of each column of the view, given each member's types by name in the view."""
    found: dict[str, list[str]] = {}
    for types in members:
        for name, kind in types.items():
            found.setdefault(name, []).append(kind)
    own = {name: common_type(kinds) for name, kinds in found.items() if name not in BOOKKEEPING}
    return {CLIENT: "text", **own, **BOOKKEEPING}


def columns_in_place(present: Mapping[str, str], wanted: Mapping[str, str]) -> list[ViewColumn]:
    """The columns for a view that cannot be dropped, where columns can only be renamed or added.

    A column whose type must change is renamed, and becomes a compatibility column: it keeps the old
    type for the user's views that depend on it. A new column gets the name and the new type. A
    column that no member has any more stays, and is null.
    """
    known = {*wanted, *present}
    original_names = {
        _compatibility_name(name, kind): name
        for kind in set(present.values())
        for name in sorted(known)
    }
    columns = []
    for name, kind in present.items():
        shows = name if name in wanted else original_names.get(name, name)
        if shows in wanted:
            name = shows if wanted[shows] == kind else _compatibility_name(shows, kind)
        columns.append(ViewColumn(name, kind, shows))
    placed = {column.name for column in columns}
    return columns + [ViewColumn(n, kind, n) for n, kind in wanted.items() if n not in placed]


def without_compatibility_columns(columns: Iterable[ViewColumn]) -> list[ViewColumn]:
    """The same columns without the compatibility columns, each in its original position."""
    columns = list(columns)
    own = {column.name: column for column in columns if column.name == column.shows}
    return [own[name] for name in dict.fromkeys(column.shows for column in columns)]


def _compatibility_name(name: str, kind: str) -> str:
    return _within_limit(f"_{name}", "_as_" + re.sub(r"\W+", "_", kind))


def _shown_name(name: str, *, is_hashed: bool) -> str:
    if is_hashed:
        return _within_limit(name, HASHED)
    # A column that is not hashed must never get a name that a hashed column could have.
    return _within_limit(name, "_clear") if re.search(f"{HASHED}(_clear)*$", name) else name


def _within_limit(stem: str, suffix: str) -> str:
    if len((stem + suffix).encode()) > MAX_NAME_BYTES:
        suffix = f"_{hashlib.sha256(stem.encode()).hexdigest()[:8]}{suffix}"
    return stem.encode()[: MAX_NAME_BYTES - len(suffix)].decode(errors="ignore") + suffix
