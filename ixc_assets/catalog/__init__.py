"""What is known of each IXC endpoint. The data is in `endpoints/`, one file per stream name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Literal

import yaml

Strategy = Literal["full", "delta", "append"]

# Actions share the URL space with listings, and run whatever header they are sent. They go by
# a verb, or by the number of a button.
_ACTION = re.compile(
    r"desbloqueio_confianca|liberacao_temporaria|.*_\d{4,}"
    r"|(.*_)?(get|btn|botao|gerar|enviar|cancelar|desconectar|ativar|liberar|bloquear|desbloquear"
    r"|fechar|reabrir|reagendar|executar|analisar|alterar|excluir|negativar|estornar)(_.*)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Entry:
    api_endpoint: str
    filter_prefix: str
    description: str
    pk_column: str = "id"
    replication_key: str | None = "ultima_atualizacao"
    strategy: Strategy = "full"
    recheck: list[str] = field(default_factory=list)
    """Conditions that name the rows that can still change."""
    weekly_full: bool = True
    large: bool = False
    """Whether it grows to hundreds of thousands of rows."""
    branches: list[str] = field(default_factory=list)
    """Columns by which IXC can limit what an API user sees."""
    indexed: list[str] = field(default_factory=list)
    """The main columns to join by."""
    fields: list[str] | None = None
    secrets: list[str] = field(default_factory=list)
    harmless: list[str] = field(default_factory=list)
    personal: list[str] = field(default_factory=list)
    columns: Mapping[str, list[str]] = field(default_factory=dict)
    """Column names as IXC spells them, by PostgreSQL type."""


@cache
def entries() -> Mapping[str, Entry]:
    """The catalog, by stream name."""
    paths = sorted((files(__package__) / "endpoints").iterdir(), key=lambda path: path.name)
    return {
        path.name.removesuffix(".yml"): Entry(**yaml.load(path.read_bytes(), yaml.CSafeLoader))
        for path in paths
    }


def entry_for(api_endpoint: str) -> Entry:
    """The endpoint's entry, or IXC's conventions where the catalog is silent."""
    for entry in entries().values():
        if entry.api_endpoint == api_endpoint.lower():
            return entry
    return Entry(api_endpoint, api_endpoint, f"Rows of the {api_endpoint} listing.")


def is_action(api_endpoint: str) -> bool:
    return _ACTION.fullmatch(api_endpoint) is not None
