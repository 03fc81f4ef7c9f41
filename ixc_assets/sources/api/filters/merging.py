"""Joins the replies to the alternatives of one filter, as if IXC had an OR."""

from collections.abc import Sequence

from ixc_assets.keys import BEFORE_FIRST, parse_key
from ixc_assets.rows import Rows
from ixc_assets.sources.api.http.client import Query
from ixc_assets.sources.api.http.replies import Reply


def last_complete_key(reply: Reply, key: str) -> int | None:
    """The key up to which a partial reply, sorted by key, has all rows.

    None if the reply is not partial.
    """
    if not reply.rows or reply.total == len(reply.rows):
        return None
    return max(map(_sort_key, reply.rows.column(key)))


def merge(replies: Sequence[Reply], query: Query, key: str, through: int | None) -> Reply:
    """The rows are in the query's order, and none has a key above `through`."""
    found: list[tuple[Rows, int]] = []
    sort_keys: list[int] = []
    later: set[int] = set()
    total = sum(reply.total for reply in replies)
    for reply in reversed(replies):
        keys = list(map(_sort_key, reply.rows.column(key)))
        for number, sort_key in enumerate(keys):
            if sort_key in later:
                total -= 1  # It was edited between two requests, and both listed it.
            elif through is None or sort_key <= through:
                found.append((reply.rows, number))
                sort_keys.append(sort_key)
        later.update(set(keys) - {BEFORE_FIRST})
    if len({rows.names for rows, _ in found}) == 1:
        rows = Rows(found[0][0].names, [rows.structs[number] for rows, number in found])
    else:
        rows = Rows.of([dict(zip(rows.names, rows[n], strict=True)) for rows, n in found])
    values: Sequence[int] | Sequence[str] = (
        sort_keys if query.sort == key else rows.column(query.sort)
    )
    order = sorted(range(len(rows)), key=lambda n: values[n], reverse=query.descending)
    total = total if through is None else max(total, len(rows) + 1)
    return Reply(total, rows.pick(order[: query.size]), replies[-1].server_time)


def _sort_key(text: str) -> int:
    key = parse_key(text)
    return BEFORE_FIRST if key is None else key
