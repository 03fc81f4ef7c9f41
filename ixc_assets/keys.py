"""Row keys, and the ranges of keys that paging, resuming and reconciling work with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

BEFORE_FIRST = -1
LAST = 2**63 - 1


class Span(NamedTuple):
    """The keys above `after`, up to and including `through`."""

    after: int = BEFORE_FIRST
    through: int = LAST

    def __str__(self) -> str:
        if self.through == LAST:
            return f"{self.after + 1} and above"
        return f"{self.after + 1} to {self.through}"


EVERY_KEY = Span()


def parse_key(text: str) -> int | None:
    """A usable key is a whole number that fits a bigint."""
    if text.isascii() and text.isdigit() and len(text) < 20 and (key := int(text)) <= LAST:
        return key
    return None


def parse_keys(texts: Sequence[str]) -> list[int | None]:
    """The same as calling `parse_key` on each text, but faster."""
    digits = "".join(texts)
    is_usual = digits.isascii() and digits.isdigit() and all(texts) and max(map(len, texts)) < 19
    return list(map(int if is_usual else parse_key, texts))


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sorts the spans, and joins those that touch or overlap."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.after <= result[-1].through:
            result[-1] = Span(result[-1].after, max(span.through, result[-1].through))
        elif span.after < span.through:
            result.append(span)
    return result


def gaps(spans: Iterable[Span]) -> list[Span]:
    """The spans of all keys that are not in `spans`."""
    edges = [BEFORE_FIRST, *(edge for span in merged(spans) for edge in span), LAST]
    return merged(map(Span, edges[::2], edges[1::2]))
