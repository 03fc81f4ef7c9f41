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
# Personal columns that 0.1.0 did not mark. A name that it marked elsewhere has its endpoint.
_MARKED_LATER = """
    agent_circuit_id alerta_cliente assinatura_email atualizado_por cif
    cliente_contrato_acrescimos.descricao cliente_contrato_comodato.descricao
    cliente_contrato_descontos.descricao cliente_contrato_servicos.descricao cliente_ramal
    cliente_website cnh_vencimento codigo_barras contador_bairro contador_cep contador_cnpj
    contador_complemento contador_endereco contador_fax contador_numero ctps_data_emissao
    deb_automatico descricao_aux_plano_venda emp_data_admissao filial.img_assinatura im
    inscricao_municipal ip_aviso ip_gerencia isuf justificativa_sla_atrasado motivo_alteracao
    motivo_reabertura motivo_restri_auto_libera_parc nf_info_adicionais numero_serie pis_data
    placa_rntc preview ramal rastreador ref_com_empresa1 ref_com_empresa2 registrado_por
    rg_data_emissao rg_orgao_emissor rota serial_number site titulo url url_sistema url_site
    vd_contratos_produtos.descricao vd_contratos_produtos.obs vlan_ip_rede website
    planejamento_analitico.planejamento_analitico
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
    known = {name for names in stream.entry.columns.values() for name in names}
    later = {name.removeprefix(f"{stream.api_endpoint}.") for name in _MARKED_LATER.split()}
    entry["personal"] = [name for name in entry["personal"] if name in known - later]
    entry["secrets"] = [name for name in entry["secrets"] if name in known]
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
