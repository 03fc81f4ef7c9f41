"""Converts the fingerprints of the loads that 0.1.0 and 0.2.0 left unfinished, for revision 0003.

They were made from a client's config, token included, so only the config can tell what they stand
for. A load that no client of this config fits is left as it is, and its next run starts it again.
Every formula here is a stored format, and must not follow later changes to the sync.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import make_dataclass, replace

import sqlalchemy as sa

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_fingerprint

_ENTRY_FIELDS = ["api_endpoint", "filter_prefix", "description", "pk_column", "replication_key"]
_ENTRY_FIELDS += ["strategy", "fields", "secrets", "harmless", "personal", "columns"]
# Personal columns that 0.1.0 did not mark.
_MARKED_LATER = """
    alerta_cliente assinatura_email cliente_ramal cliente_website cnh_vencimento ctps_data_emissao
    emp_data_admissao justificativa_sla_atrasado motivo_reabertura nf_info_adicionais pis_data ramal
    ref_com_empresa1 ref_com_empresa2 rg_data_emissao rg_orgao_emissor site url_sistema url_site
    website
"""
_CONVERT = sa.text(
    """UPDATE staged_loads SET fingerprint = :new,
           progress = progress || jsonb_build_object('base_url', CAST(:address AS text))
       WHERE stream = :stream AND fingerprint = ANY(:old)"""
)


def convert(connection: sa.Connection, clients: Iterable[ClientConfig]) -> None:
    loads = connection.execute(sa.text("SELECT stream, schema_name FROM staged_loads")).all()
    for configured in clients if loads else ():
        streams = {stream.name: stream for stream in configured.streams}
        for name, schema in loads:
            if (stream := streams.get(name)) and configured.api:
                client = replace(configured, schema_name=schema)  # It may be being renamed.
                values = {
                    "stream": name,
                    "old": list(released_fingerprints(client, stream)),
                    "new": _staging(client, stream, stream.replication_key, (), None),
                    "address": configured.api.base_url,
                }
                connection.execute(_CONVERT, values)


def released_fingerprints(client: ClientConfig, stream: StreamConfig) -> Iterator[str]:
    """As 0.2.0 made it, and then as 0.1.0 did, with each catalog entry that it may have had."""
    assert client.api
    login = (client.api.base_url, client.api.token)
    yield _staging(client, stream, stream.replication_key, login, None)
    entry = {name: getattr(stream.entry, name) for name in _ENTRY_FIELDS}
    entry["personal"] = [name for name in entry["personal"] if name not in _MARKED_LATER.split()]
    as_released = make_dataclass("Entry", _ENTRY_FIELDS)
    for defaults in ({}, {"strategy": "full"}, {"strategy": "full", "replication_key": None}):
        for column in (stream.replication_key, None):
            yield _staging(client, stream, column, login, as_released(**entry | defaults))


def _staging(
    client: ClientConfig,
    stream: StreamConfig,
    column: str | None,
    login: tuple[str, ...],
    entry: object,
) -> str:
    shape = _fingerprint(
        client.schema_name,
        stream.api_endpoint,
        column,
        stream.fields and sorted(stream.fields),
        sorted(stream.exclude),
        sorted(stream.hash),
        sorted(stream.types.items()),
        key_fingerprint(client.hash_key) if stream.hash else None,
        *sorted(map(str, stream.where)),
    )
    paging = (stream.pk_column, stream.filter_prefix, stream.lookback)
    if not login:
        return _fingerprint(shape, schema_fingerprint(stream.model), client.timezone.key, *paging)
    return _fingerprint(
        shape, schema_fingerprint(stream.model), (*login, client.timezone.key), (*paging, entry)
    )


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
