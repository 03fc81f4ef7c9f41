"""Judges, from some stored rows and the same keys in a source, whether both are one IXC. Pure."""

from collections import Counter
from collections.abc import Collection, Mapping
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from typing import Literal

from ixc_assets.records.copy_text import to_cell
from ixc_assets.records.matching import NUMBER
from ixc_assets.warehouse.etl.known_sources import SourceVerdict

Record = Mapping[str, str]
Vote = Literal["same", "different", "missing", "unknown"]

_MORE_THAN_AN_EDIT_CHANGES = 3


def comparable(value: str, column_type: str) -> str:
    """One spelling for each value that a column of this type can store."""
    cell, rescued = to_cell(value, column_type)
    if cell and column_type in ("numeric", "bigint"):
        digits = f"{Decimal(cell):f}"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    return cell or rescued


def count_votes(
    stored: Mapping[int, Record], listed: Mapping[int, Record], timestamp: str | None
) -> Counter[Vote]:
    """One vote for each stored row. `timestamp` is the column of the update timestamp."""
    uses = Counter(pair for record in stored.values() for pair in record.items())
    votes: Counter[Vote] = Counter()
    for key, ours in stored.items():
        # Every IXC has the same flags and defaults, so only a row's own values can identify it.
        own = [name for name, value in ours.items() if len(value) > 1 and uses[name, value] == 1]
        votes[_vote(ours, listed[key], own, timestamp or "") if key in listed else "missing"] += 1
    return votes


def verdict_of(votes: Counter[Vote]) -> SourceVerdict:
    """A missing row weighs half as much as a different one, because it may have been deleted."""
    against = votes["different"] + votes["missing"] / 2
    if votes["same"] > against:
        return SourceVerdict.SAME
    return SourceVerdict.DIFFERENT if against > votes["unknown"] else SourceVerdict.NO_EVIDENCE


def _differ(one: str, other: str) -> bool:
    """A FLOAT may have been read with only the six digits that MariaDB shows."""
    short, long = sorted((one, other), key=len)
    if "." in long and NUMBER.fullmatch(short) and NUMBER.fullmatch(long):
        # The longer one is itself rounded, so it can look like a tie that the FLOAT was not.
        exact = Decimal(long)
        roundings = (
            Context(6, rounding).plus(exact) for rounding in (ROUND_HALF_UP, ROUND_HALF_DOWN)
        )
        return Decimal(short) not in (exact, *roundings)
    return one != other


def _vote(ours: Record, theirs: Record, own: Collection[str], timestamp: str) -> Vote:
    # A stored null shows nothing: the column may be newer than the row.
    shared = {name for name in ours.keys() & theirs.keys() if ours[name]}
    changed = {name for name in shared if _differ(ours[name], theirs[name])}
    if not changed:
        return "same" if shared & {*own, timestamp} else "unknown"
    was_edited = timestamp in shared and theirs[timestamp] > ours[timestamp]
    if timestamp in shared and theirs[timestamp] < ours[timestamp]:
        return "different"
    identifying = shared.intersection(own) - {timestamp}
    kept = identifying - changed
    if kept and len(kept) >= 2 * len(identifying & changed):
        return "same"
    could_be_one_edit = kept or len(identifying) < _MORE_THAN_AN_EDIT_CHANGES
    return "unknown" if was_edited and could_be_one_edit else "different"
