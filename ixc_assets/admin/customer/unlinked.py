"""Finds the tables in which a customer's rows could be missed. Pure."""

from collections.abc import Sequence

from ixc_assets.admin.customer.links import CUSTOMERS, LINKS, LOGIN_NAME, Link
from ixc_assets.admin.customer.stores import Kind, Store

NO_LINK = "no column is known to say whose each row is"


def unlinked_tables(stores: Sequence[Store]) -> dict[str, str]:
    """The reason, for each table."""
    tables = [store for store in stores if not store.has_records]
    return {
        store.label: reason
        for store in tables
        if _matters(store) and (reason := _gap(store, tables, store.keeps_past_rows))
    }


def _matters(store: Store) -> bool:
    """A table for which IXC never listed a row has only its key."""
    return bool(store.private) or (store.subject in LINKS and len(store.layout.stored) > 1)


def _gap(store: Store, tables: Sequence[Store], needs_past: bool) -> str | None:
    if store.names_its_customer:
        return None
    if store.subject not in LINKS:
        advice = "" if store.settings else ", and the stream is no longer in the config"
        return NO_LINK + advice
    link = LINKS[store.subject][0]
    if link not in store.links or link.parent == CUSTOMERS:
        return f"`{link.column}` is not stored, or cannot be compared"
    parents = [
        each for each in tables if each.subject == link.parent and _can_join(store, each, link)
    ]
    if not parents:
        return f"it needs the stream `{link.parent}`, with a comparable `{link.target}`"
    linked = [each for each in parents if not _gap(each, tables, needs_past=False)]
    if not linked:
        return f"it needs `{link.parent}`, which could not be linked"
    if link == LOGIN_NAME and not any(each.kind is Kind.HISTORY for each in linked):
        return f"no history of `{link.parent}` says which names a customer's logins had before"
    if needs_past and not any(each.keeps_past_rows for each in linked):
        return f"`{link.parent}` does not keep the rows that IXC has deleted"
    return None


def _can_join(child: Store, parent: Store, link: Link) -> bool:
    """A value leads to its hash, and not the other way."""
    target = parent.column(link.target)
    is_hashed = child.links[link] in child.layout.hashed
    return bool(target) and (is_hashed or target not in parent.layout.hashed)
