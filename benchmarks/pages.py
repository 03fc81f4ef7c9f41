"""The plainest way to page through a listing, for the loaders that we compare with."""

import base64
import json
from collections.abc import Iterator

import httpx
import msgspec

PAGE = 1000


def pages(
    base_url: str, token: str, endpoint: str, key: str, since: tuple[str, str] | None = None
) -> Iterator[list[dict[str, str]]]:
    """In key order. `since` is a column, and the least value to list."""
    headers = {"Authorization": f"Basic {base64.b64encode(token.encode()).decode()}"}
    body = {"qtype": f"{endpoint}.{key}", "oper": ">", "query": "0", "page": "1", "rp": str(PAGE)}
    body |= {"sortname": f"{endpoint}.{key}", "sortorder": "asc"}
    if since:
        term = {"TB": f"{endpoint}.{since[0]}", "OP": ">=", "P": since[1]}
        body["grid_param"] = json.dumps([term])
    with httpx.Client(headers=headers | {"ixcsoft": "listar"}, timeout=120) as http:
        while True:
            reply = http.request("GET", f"{base_url}/{endpoint}", json=body)
            listing = msgspec.json.decode(reply.content)
            if rows := listing.get("registros"):
                yield rows
            if int(listing["total"]) <= PAGE:
                return
            body["query"] = rows[-1][key]
