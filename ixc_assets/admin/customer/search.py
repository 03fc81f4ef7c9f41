"""Finds a customer's rows, from `clientes` down through each stream's parents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from psycopg2 import sql

from ixc_assets.admin.customer.holders import (
    ANOTHER,
    EITHER,
    THE_CUSTOMER,
    Customer,
    Holder,
    Holders,
    Period,
    held_since,
    holders_of,
)
from ixc_assets.admin.customer.links import CONTACTS, CUSTOMERS, LINKS, LOGIN_NAME, Link
from ixc_assets.admin.customer.stores import Kind, Store, find_stores, inventory_of
from ixc_assets.admin.customer.unlinked import unlinked_tables
from ixc_assets.admin.customer.versions import (
    TAX_ID,
    Version,
    has_any,
    has_key,
    is_key,
    keys_where,
    read_versions,
)
from ixc_assets.config import ClientConfig
from ixc_assets.records.privacy import bare_tax_id, digest
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.ownership import user_objects
from ixc_assets.warehouse.union_views.members import memberships

_Timelines = dict[str, list[tuple[Period, Holders]]]


@dataclass(frozen=True)
class Found:
    stores: Sequence[Store]
    versions: Sequence[Version]
    """Those that are certainly the customer's."""
    doubtful: Sequence[Version]
    """Those that may be another person's."""
    unlinked: Mapping[str, str]
    """Why each table may have rows of the customer that were not found."""
    user_objects: Sequence[str]


@contextmanager
def snapshot(db: Database) -> Iterator[None]:
    """A transaction in which the rows that were found stay at their addresses."""
    with db.transaction():
        db.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


def find_customer(db: Database, client: ClientConfig, customer_id: int) -> Found:
    """Call it inside a `snapshot`."""
    inventory = inventory_of(db, client)
    stores = find_stores(db, client, inventory)
    search = _Search(db, client.hash_key, stores, customer_id)
    for subject in dict.fromkeys([*LINKS, *(store.subject for store in stores)]):
        search.judge(subject)
    judged = [
        each for rows in search.judged.values() for each in _with_unlinked_versions(rows).items()
    ]
    tables = [store.table for store in stores if store.kind is not Kind.DEAD_LETTERS]
    unions = [each.view for each in memberships(db, client.name, home=client.schema_name)]
    return Found(
        stores,
        versions=[version for version, holders in judged if holders == THE_CUSTOMER],
        doubtful=[version for version, holders in judged if holders == EITHER],
        unlinked=unlinked_tables(stores),
        user_objects=[
            *user_objects.possible_copies(db, tables, unions),
            *(f"table {table}" for table in inventory.copies),
        ],
    )


def by_store(versions: Iterable[Version]) -> dict[Store, list[Version]]:
    groups = defaultdict(list)
    for version in versions:
        groups[version.store].append(version)
    return groups


class _Search:
    def __init__(
        self, db: Database, hash_key: bytes, stores: Sequence[Store], customer_id: int
    ) -> None:
        self._db = db
        self._hash_key = hash_key
        self._stores = stores
        self._customer = Customer(self._forms(str(customer_id)))
        self.judged: dict[str, dict[Version, Holders]] = {}

    def judge(self, subject: str) -> None:
        stores = self._stores_of(subject)
        parents = {link: self._timelines(link) for store in stores for link in store.links}
        versions = self._candidates(stores, parents)
        if subject == CUSTOMERS:
            self._customer = replace(self._customer, since=held_since(*_life_of_the_id(versions)))
        self._add_other_parents(versions, parents)
        self.judged[subject] = judged = {
            each: holders_of(self._references(each), each.period_as_child, self._customer, parents)
            for each in versions
        }
        if subject == CONTACTS:  # A lead has no `id_cliente` until that person becomes a customer.
            for later, each in pairwise(reversed(versions)):
                if (each.key, each.period.end) == (later.key, later.period.start):
                    judged[each] = judged[each] or judged[later]

    def _stores_of(self, subject: str) -> list[Store]:
        return [store for store in self._stores if store.subject == subject]

    def _forms(self, value: str) -> set[str]:
        """Each stream has its own `hash`, so another table may have the value or its hash."""
        return {value, digest(self._hash_key, value)}

    def _references(self, version: Version) -> dict[Link, str]:
        absent = self._forms("0")
        return {link: value for link, value in version.references.items() if value not in absent}

    def _timelines(self, link: Link) -> _Timelines:
        timelines: _Timelines = defaultdict(list)
        for version, holders in self.judged.get(link.parent, {}).items():
            value = version.cells.get(link.target)
            # A child does not say which of the rows that had this id it refers to.
            is_replaced = version.store.kind is Kind.REUSED and link.target == "id"
            for form in self._forms(value) if value else ():
                timelines[form].append(
                    (version.period, holders | ANOTHER if is_replaced else holders)
                )
        return timelines

    def _candidates(
        self, stores: Sequence[Store], parents: Mapping[Link, _Timelines]
    ) -> list[Version]:
        """Every version of each row that ever referred to the customer, or to a row of theirs."""
        db = self._db
        wanted = {
            link: self._customer.ids
            if link.parent == CUSTOMERS
            else [v for v, each in timelines.items() if any(Holder.CUSTOMER in h for _, h in each)]
            for link, timelines in parents.items()
        }
        tests = {
            store: has_any(db, store, {name: wanted[link] for link, name in store.links.items()})
            for store in stores
        }
        keys = {key for store in stores for key in keys_where(db, store, tests[store])}
        versions = self._read(stores, keys, tests)
        names = {name for each in versions if (name := each.cells.get(LOGIN_NAME.target))}
        if names and stores[0].subject == LOGIN_NAME.parent:
            # Another customer's login may have had the same name.
            forms = {form for name in names for form in self._forms(name)}
            for store in stores:
                if column := store.column(LOGIN_NAME.target):
                    keys |= keys_where(db, store, has_any(db, store, {column: forms}))
            return self._read(stores, keys, tests)
        return versions

    def _read(
        self, stores: Sequence[Store], keys: set[int], tests: Mapping[Store, sql.Composable]
    ) -> list[Version]:
        histories = {each.stream: each for each in stores if each.kind is Kind.HISTORY}
        versions = []
        for store in stores:
            test = has_key(self._db, store, keys)
            if store.has_records:  # A dead letter may have no key.
                test = sql.SQL("({} OR {})").format(test, tests[store])
            versions += read_versions(self._db, store, histories.get(store.stream), test)
        return versions

    def _add_other_parents(
        self, versions: Sequence[Version], parents: Mapping[Link, _Timelines]
    ) -> None:
        """A parent that exists and was not found is someone else's. A hash cannot be looked up."""
        for link, timelines in parents.items():
            stores = [store for store in self._stores_of(link.parent) if store.links]
            if link.parent == CUSTOMERS or not stores:
                continue
            values = {each.cells.get(link.column, "0") for each in versions} - timelines.keys()
            others = {value for value in values if not is_key(value)}
            keys = [int(value) for value in values - others]
            for store in stores if keys else ():
                others.update(map(str, keys_where(self._db, store, has_key(self._db, store, keys))))
            timelines |= {value: [(Period(), ANOTHER)] for value in others}


def _with_unlinked_versions(judged: Mapping[Version, Holders]) -> dict[Version, Holders]:
    """A version that names no holder is doubtful if the row was ever the customer's.

    The open version of a history is the current row, even if it does not track the link.
    """
    ever = {each.key for each, holders in judged.items() if Holder.CUSTOMER in holders} - {None}
    current = {
        (each.store.stream, each.key): holders
        for each, holders in judged.items()
        if each.store.kind is Kind.MAIN and not each.is_past
    }
    result = {}
    for each, holders in judged.items():
        is_open = each.store.kind is Kind.HISTORY and not each.is_past
        known = current.get((each.store.stream, each.key), holders) if is_open else holders
        result[each] = known or (EITHER if each.key in ever else known)
    return result


def _life_of_the_id(versions: Sequence[Version]) -> tuple[list[datetime], list[tuple[Period, str]]]:
    """When the id came back to `clientes` after it had gone, and each version's CPF or CNPJ."""
    returns = [each.period.end for each in versions if each.store.kind is Kind.REUSED]
    for store, found in by_store(versions).items():
        if store.kind is Kind.HISTORY:
            pairs = pairwise(each.period for each in found)
            returns += [later.start for earlier, later in pairs if earlier.end < later.start]
    with_tax_id = (each for each in versions if each.store.column(TAX_ID))
    return returns, [(each.period, bare_tax_id(each.cells.get(TAX_ID, ""))) for each in with_tax_id]
