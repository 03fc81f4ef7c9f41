"""Decides whose each stored version of a row is. Pure."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto

from ixc_assets.admin.customer.links import CUSTOMERS, Link

UNKNOWN_START = datetime.min.replace(tzinfo=UTC)
NO_END = datetime.max.replace(tzinfo=UTC)


class Holder(Enum):
    CUSTOMER = auto()
    OTHER = auto()
    """Another customer, or one who cannot be known."""


Holders = frozenset[Holder]
"""Everyone to whom a version may belong."""
NOBODY: Holders = frozenset()
THE_CUSTOMER = frozenset({Holder.CUSTOMER})
ANOTHER = frozenset({Holder.OTHER})
EITHER = THE_CUSTOMER | ANOTHER


@dataclass(frozen=True)
class Period:
    start: datetime = UNKNOWN_START
    end: datetime = NO_END

    def overlaps(self, other: "Period") -> bool:
        return self.start < other.end and other.start < self.end


Timeline = Sequence[tuple[Period, Holders]]
"""The versions of one parent row."""


@dataclass(frozen=True)
class Customer:
    ids: Collection[str]
    """The id, and its hash."""
    since: datetime = UNKNOWN_START
    """Before this, the id may have been another person's."""


def holders_of(
    references: Mapping[Link, str],
    period: Period,
    customer: Customer,
    parents: Mapping[Link, Mapping[str, Timeline]],
) -> Holders:
    """`references` are those that the version has. One to a customer decides alone."""
    for link, value in references.items():
        if link.parent == CUSTOMERS:
            if value not in customer.ids:
                return ANOTHER
            is_certain = period.end == NO_END or period.start >= customer.since
            return THE_CUSTOMER if is_certain else EITHER
    return NOBODY.union(
        *(_during(period, parents[link].get(value, ())) for link, value in references.items())
    )


def _during(period: Period, timeline: Timeline) -> Holders:
    known = [(when, holders) for when, holders in timeline if holders]
    at_that_time = [holders for when, holders in known if when.overlaps(period)]
    return NOBODY.union(*at_that_time or (holders for _, holders in known))


def held_since(returns: Iterable[datetime], tax_ids: Collection[tuple[Period, str]]) -> datetime:
    """The last time that a customer's id came back, unless it came back with the same CPF or CNPJ."""

    def is_same_person(moment: datetime) -> bool:
        before = [(when.end, tax_id) for when, tax_id in tax_ids if when.end <= moment]
        after = {tax_id for when, tax_id in tax_ids if when.end > moment}
        return bool(before) and max(before)[1] in after - {""}

    return max((each for each in returns if not is_same_person(each)), default=UNKNOWN_START)
