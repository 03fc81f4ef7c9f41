"""The references of the catalog that mean "this row belongs to that one"."""

from dataclasses import dataclass

from ixc_assets import catalog

CUSTOMERS = "clientes"
CONTACTS = "contatos"


@dataclass(frozen=True)
class Link:
    column: str
    parent: str
    """A stream of the catalog."""
    target: str = "id"


OWN_KEY = Link("id", CUSTOMERS)
CUSTOMER = Link("id_cliente", CUSTOMERS)
LOGIN_NAME = Link("username", "logins", "login")

_OF_A_LEDGER_ENTRY = ["id_receber", "id_saida", "id_movimento_produto_comodato"]
# A stream comes after its parents, and the column that most of its rows use comes first.
_BELONGS_TO = {
    CONTACTS: ["id_cliente"],
    "contratos": ["id_cliente"],
    "contratos_acrescimos": ["id_contrato"],
    "contratos_descontos": ["id_contrato"],
    "contratos_eventos": ["id_contrato", "id_cliente"],
    "contratos_servicos": ["id_contrato"],
    "planos_produtos": ["id_contrato"],
    "logins": ["id_cliente", "id_contrato"],
    "consumo_mensal": ["id_login"],
    "onus": ["id_login", "id_contrato"],
    "negociacoes": ["id_cliente", "id_contato", "id_contrato", "id_login"],
    "atendimentos": ["id_cliente", "id_contrato", "id_login"],
    "atendimentos_mensagens": ["id_ticket"],
    "ordens_servico": ["id_cliente", "id_contrato_kit", "id_login", "id_ticket"],
    "ordens_servico_mensagens": ["id_chamado"],
    "vendas": ["id_cliente", "id_contrato", "id_contrato_avulso"],
    "titulos": ["id_cliente", "id_contrato", "id_contrato_avulso", "id_saida"],
    "comodatos": ["id_contrato", "id_login", "id_oss_chamado", "id_saida"],
    "movimentos_financeiros": _OF_A_LEDGER_ENTRY,
    "recebimentos": _OF_A_LEDGER_ENTRY,
}
LINKS = {
    CUSTOMERS: [OWN_KEY],
    **{
        name: [Link(column, catalog.entries()[name].references[column]) for column in columns]
        for name, columns in _BELONGS_TO.items()
    },
    "conexoes": [LOGIN_NAME],
}
"""By the name in the catalog. Any other table is linked only if it has `id_cliente`."""
