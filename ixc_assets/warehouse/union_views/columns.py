"""The name and type under which each column appears in a union view. Pure."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from ixc_assets.records.columns import DELETED_AT, RESCUED, SYNCED_AT
from ixc_assets.warehouse.target.layout import Layout

CLIENT = "_client"
HASHED = "_hashed"
BOOKKEEPING = {
    RESCUED: "jsonb",
    SYNCED_AT: "timestamp with time zone",
    DELETED_AT: "timestamp with time zone",
}

_MAX_NAME_BYTES = 63
# Each type holds every value of those before it.
_LADDERS = (
    ("smallint", "integer", "bigint", "numeric"),
    ("smallint", "integer", "double precision", "numeric"),
    ("date", "timestamp"),
)


@dataclass(frozen=True)
class ViewColumn:
    name: str
    type: str
    shows: str
    """Its own name, unless it is the stand-in for a column whose type has changed."""


def shown_columns(layout: Layout, real: Collection[str]) -> dict[str, str]:
    """The table's columns that are ours, in its order, by their name in the view."""
    ixc_names = {name: ixc_name.lower() for ixc_name, name in layout.names.items()}
    users = {name for name in real if name not in ixc_names and name not in BOOKKEEPING} - {CLIENT}
    shown = {}
    for name in real:
        if name in BOOKKEEPING:
            shown[name] = name
        elif name in layout.stored:
            # Where a user's column took IXC's name, the other clients still have that name.
            usual = ixc_names[name] if ixc_names[name] in users else name
            shown[_shown_name(usual, is_hashed=name in layout.hashed)] = name
    return shown


def common_type(types: Iterable[str]) -> str:
    """The narrowest type that holds the values of them all."""
    kinds = set(types)
    if len(kinds) == 1:
        return kinds.pop()
    fitting = (
        kind
        for ladder in _LADDERS
        for rung, kind in enumerate(ladder)
        if kinds <= set(ladder[: rung + 1]) and kind in kinds
    )
    return next(fitting, "numeric" if kinds == {"bigint", "double precision"} else "text")


def wanted_types(members: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """From each member's types, by name in the view."""
    found: dict[str, list[str]] = {}
    for types in members:
        for name, kind in types.items():
            found.setdefault(name, []).append(kind)
    own = {name: common_type(kinds) for name, kinds in found.items() if name not in BOOKKEEPING}
    return {CLIENT: "text", **own, **BOOKKEEPING}


def in_place(present: Mapping[str, str], wanted: Mapping[str, str]) -> list[ViewColumn]:
    """For a view that cannot be dropped, whose columns can only be renamed and added to.

    A column whose type must change steps aside under another name, and the views on top of it
    follow it there. One that no member has any more stays, as null.
    """
    known = {*wanted, *present}
    stand_ins = {
        stand_in(name, kind): name for kind in set(present.values()) for name in sorted(known)
    }
    columns = []
    for name, kind in present.items():
        shows = name if name in wanted else stand_ins.get(name, name)
        if shows in wanted:
            name = shows if wanted[shows] == kind else stand_in(shows, kind)
        columns.append(ViewColumn(name, kind, shows))
    placed = {column.name for column in columns}
    return columns + [ViewColumn(n, kind, n) for n, kind in wanted.items() if n not in placed]


def afresh(columns: Iterable[ViewColumn]) -> list[ViewColumn]:
    """The same without the stand-ins, each column back in its first place."""
    columns = list(columns)
    own = {column.name: column for column in columns if column.name == column.shows}
    return [own[name] for name in dict.fromkeys(column.shows for column in columns)]


def stand_in(name: str, kind: str) -> str:
    return _within_limit(f"_{name}", "_as_" + re.sub(r"\W+", "_", kind))


def _shown_name(name: str, *, is_hashed: bool) -> str:
    if is_hashed:
        return _within_limit(name, HASHED)
    # No clear column may bear a name that a hashed one could.
    return _within_limit(name, "_clear") if re.search(f"{HASHED}(_clear)*$", name) else name


def _within_limit(stem: str, suffix: str) -> str:
    if len((stem + suffix).encode()) > _MAX_NAME_BYTES:
        suffix = f"_{hashlib.sha256(stem.encode()).hexdigest()[:8]}{suffix}"
    return stem.encode()[: _MAX_NAME_BYTES - len(suffix)].decode(errors="ignore") + suffix
