"""Decides which of a customer's values to erase, and which must stay. Pure."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ixc_assets.admin.customer.links import LOGIN_NAME
from ixc_assets.admin.customer.search import Found
from ixc_assets.admin.customer.stores import Kind, Store
from ixc_assets.admin.customer.versions import Version
from ixc_assets.errors import ConfigError, suggestion
from ixc_assets.records.columns import RESCUED
from ixc_assets.records.privacy import digest


@dataclass(frozen=True)
class Erasure:
    found: Found
    stores: Sequence[Store]
    """Those of the chosen streams."""
    cleared: Mapping[Version, frozenset[str]]
    """The columns to clear in each version."""
    discarded: Sequence[Store]
    """The tables of each unfinished load that has the customer's values, and would publish them."""
    still_listed: Mapping[Version, frozenset[str]]
    doubtful: Sequence[Version]
    keeps_login_names: bool


def plan_erasure(found: Found, streams: Collection[str], hash_key: bytes) -> Erasure:
    """No `streams` means all."""
    known = sorted({store.stream for store in found.stores})
    for name in streams:
        if name not in known:
            hint = suggestion(name, known) or f" Its streams are: {', '.join(known)}."
            raise ConfigError(f"The warehouse has no stream `{name}` of this client.{hint}")
    stores = [store for store in found.stores if not streams or store.stream in streams]
    chosen = [each for each in found.versions if each.store in stores]
    loading = {each.store.stream for each in chosen if each.store.is_staged and each.private}
    chosen = [each for each in chosen if not each.store.is_staged]
    cleared = {
        each: each.private if each.is_past else each.private & each.store.outdated
        for each in chosen
    }
    # Sessions that stay could not be found again, or would pass to the next holder of the name.
    staying = (e for e in [*found.versions, *found.doubtful] if e not in cleared or not e.is_past)
    in_use = {each.references.get(LOGIN_NAME) for each in staying if not each.store.is_staged}
    kept = {
        each: {each.store.column(LOGIN_NAME.target)}
        for each in chosen
        if each.store.subject == LOGIN_NAME.parent
        and not each.store.has_records
        and (login := each.cells.get(LOGIN_NAME.target))
        and {login, digest(hash_key, login)} & in_use
    }
    return Erasure(
        found,
        stores,
        cleared={
            each: columns - kept.get(each, set())
            for each, columns in cleared.items()
            # The messages of a dead letter may quote any value.
            if columns - kept.get(each, set()) or (each.is_past and each.store.has_records)
        },
        discarded=[each for each in stores if each.is_staged and each.stream in loading],
        still_listed={
            each: columns
            for each in chosen
            if not each.is_past
            and each.store.kind is not Kind.HISTORY
            and (columns := each.private - cleared[each] - {RESCUED})
        },
        doubtful=[each for each in found.doubtful if each.store in stores and each.private],
        keeps_login_names=any(cleared[each] & columns for each, columns in kept.items()),
    )
