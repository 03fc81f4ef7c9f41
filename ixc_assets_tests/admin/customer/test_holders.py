from datetime import UTC, datetime

import pytest

from ixc_assets import catalog
from ixc_assets.admin.customer.holders import (
    ANOTHER,
    EITHER,
    NO_END,
    NOBODY,
    THE_CUSTOMER,
    UNKNOWN_START,
    Customer,
    Period,
    held_since,
    holders_of,
)
from ixc_assets.admin.customer.links import CUSTOMER, LINKS, Link

CONTRACT, LOGIN = Link("id_contrato", "contratos"), Link("id_login", "logins")


def day(number):
    return datetime(2026, 1, number, tzinfo=UTC)


def days(start, end):
    return Period(day(start) if start else UNKNOWN_START, day(end) if end else NO_END)


PARENTS = {
    CONTRACT: {
        "10": [(days(None, 10), THE_CUSTOMER), (days(10, None), ANOTHER)],
        "11": [(days(None, 5), NOBODY), (days(5, 20), THE_CUSTOMER)],
    },
    LOGIN: {"20": [(Period(), ANOTHER)]},
}


@pytest.mark.parametrize(
    ("references", "period", "expected"),
    [
        ({CUSTOMER: "2", CONTRACT: "11"}, days(6, 7), ANOTHER),
        ({CUSTOMER: "1", LOGIN: "20"}, days(6, 7), THE_CUSTOMER),
        ({CONTRACT: "10"}, days(2, 10), THE_CUSTOMER),
        ({CONTRACT: "10"}, days(10, None), ANOTHER),
        ({CONTRACT: "10"}, days(2, 12), EITHER),
        ({CONTRACT: "10"}, Period(), EITHER),
        ({CONTRACT: "11"}, days(1, 2), THE_CUSTOMER),
        ({CONTRACT: "11"}, days(25, None), THE_CUSTOMER),
        ({CONTRACT: "11", LOGIN: "20"}, days(6, 7), EITHER),
        ({CONTRACT: "11", LOGIN: "404"}, days(6, 7), THE_CUSTOMER),
        ({}, Period(), NOBODY),
    ],
)
def test_a_version_belongs_to_whoever_held_its_parents_at_that_time(references, period, expected):
    assert holders_of(references, period, Customer({"1"}), PARENTS) == expected


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        (days(1, 5), EITHER),
        (days(1, 11), EITHER),
        (days(10, 12), THE_CUSTOMER),
        (Period(), THE_CUSTOMER),
    ],
)
def test_the_past_of_a_reused_customer_id_is_doubtful(period, expected):
    assert holders_of({CUSTOMER: "1"}, period, Customer({"1"}, since=day(10)), {}) == expected


@pytest.mark.parametrize(
    ("before", "after", "since"), [("1", "1", UNKNOWN_START), ("1", "2", day(9)), ("", "", day(9))]
)
def test_an_id_that_comes_back_with_its_cpf_is_the_same_person(before, after, since):
    assert held_since([day(9)], [(days(None, 5), before), (days(9, None), after)]) == since


def test_every_reference_to_a_customers_row_is_followed_or_known_not_to_mean_belongs_to():
    ignored = {
        f"{name}.{column}"
        for name, entry in catalog.entries().items()
        for column, parent in entry.references.items()
        if parent in LINKS and Link(column, parent) not in LINKS.get(name, ())
    }
    assert ignored == {
        # Another person, or the same person in another role.
        *("clientes.indicado_por", "contatos.indicado_por", "fornecedores.id_cliente_conversao"),
        *("contratos.avalista_1", "contratos.avalista_2", "vendas.avalista_1", "vendas.avalista_2"),
        *("contratos.id_contrato_principal", "titulos.id_contrato_principal"),
        *("contratos.indicacao_contrato_id", "contratos.testemunha_assinatura_digital"),
        # A plan's product is shared by its contracts.
        *("comodatos.id_vd_contratos_produtos", "contratos_servicos.id_vd_contrato_produtos"),
        "contratos_acrescimos.id_vd_contrato_produtos",
        "contratos_descontos.id_vd_contrato_produtos",
        # Where the row came from, or what it led to.
        *("clientes.id_contato_principal", "contratos.id_crm_negociacoes", "vendas.id_areceber"),
        *("comodatos.id_cliente_contrato_servicos", "comodatos.id_contrato_servicos"),
        *("comodatos.id_oss_mensagem", "contratos_servicos.id_areceber"),
        *("contratos_servicos.id_oss_chamado", "contratos_servicos.id_oss_mensagem"),
        *("negociacoes.id_oss_chamado", "ordens_servico.id_oss_chamado"),
        "ordens_servico.id_receber",
    }


def test_a_stream_comes_after_its_parents():
    order = list(LINKS)
    for name in order[1:]:
        assert all(order.index(link.parent) < order.index(name) for link in LINKS[name])
