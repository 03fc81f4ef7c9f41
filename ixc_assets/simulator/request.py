"""A request, as the simulator understands it."""

from dataclasses import dataclass, field, replace
from email.message import Message
from typing import Literal

import msgspec

BASE_PATH = "/webservice/v1"


@dataclass(frozen=True)
class Term:
    column: str
    op: str
    value: str
    value2: str | None = None


@dataclass(frozen=True)
class Request:
    method: str
    endpoint: str
    """Empty when the path is outside the API."""
    terms: tuple[Term, ...] = ()
    """The main filter, then `grid_param`."""
    sort: str = ""
    descending: bool = False
    page: int = 1
    rp: int = 20
    headers: Message = field(default_factory=Message, compare=False, repr=False)
    """Names match in any case."""
    main_term: Term | None = None
    prefixes: frozenset[str] = frozenset()
    """The table names that were written before column names."""
    malformed: bool = False

    @property
    def is_listing(self) -> bool:
        return self.method in ("GET", "POST") and self.headers.get("ixcsoft") == "listar"

    @property
    def is_write(self) -> bool:
        return self.method != "GET" and not self.is_listing


class _Body(msgspec.Struct):
    qtype: str = ""
    oper: str = "="
    query: str = ""
    page: str = "1"
    rp: str = "20"
    sortname: str = ""
    sortorder: Literal["asc", "desc", "ASC", "DESC"] = "asc"
    grid_param: str = ""


class _GridTerm(msgspec.Struct):
    TB: str
    OP: str
    P: str
    P2: str | None = None


def parse_request(method: str, path: str, headers: Message, body: bytes) -> Request:
    folder, _, resource = path.partition("?")[0].partition(f"{BASE_PATH}/")
    request = Request(method, "" if folder else resource, headers=headers)
    try:
        fields = msgspec.json.decode(body or b"{}", type=_Body)
        grid = msgspec.json.decode(fields.grid_param or "[]", type=list[_GridTerm])
        page, rp = int(fields.page), int(fields.rp)
    except (msgspec.DecodeError, ValueError):
        return replace(request, malformed=True)

    main = [_GridTerm(fields.qtype, fields.oper, fields.query)] if fields.query else []
    terms = tuple(Term(_bare(term.TB), term.OP, term.P, term.P2) for term in main + grid)
    names = [fields.sortname, *(term.TB for term in main + grid)]
    return replace(
        request,
        terms=terms,
        sort=_bare(fields.sortname),
        descending=fields.sortorder.lower() == "desc",
        page=page,
        rp=rp,
        main_term=terms[0] if main else None,
        prefixes=frozenset(name.rpartition(".")[0] for name in names if "." in name),
        malformed=page < 1 or rp < 1,
    )


def _bare(column: str) -> str:
    return column.rpartition(".")[2]
