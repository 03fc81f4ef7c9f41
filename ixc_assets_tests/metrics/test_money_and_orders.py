"""Invoices, receipts and orders, and the checks against the invoices."""

from datetime import date
from decimal import Decimal

from ixc_assets_tests.metrics.business import NO_DATE

TODAY = date(2025, 12, 10)
DUE_DAYS = ["2025-09-10", "2025-10-10", "2025-11-10"]


def witness(business, name, today=TODAY):
    """The two sums, if they differ."""
    business.run(today, name)
    note = business.notes(name).get("differs_from_invoices")
    return note and (Decimal(note["amount"]), Decimal(note["invoiced"]))


def test_only_receipts_of_invoices_up_to_today_are_cash(business):
    business.use("recebimentos")
    cases = [
        {},
        {"id_receber": 0},
        {"cancelamento": "S"},
        {"tipo_lanc": "T"},
        {"data": "2031-01-02"},
    ]
    for case in cases:
        business.add("recebimentos", **case)
    business.run(TODAY, "kpi_recebimentos")
    assert business.table("kpi_recebimentos", "recebimentos, valor_liquido") == [(1, 100)]
    assert [*business.by_key("fato_recebimentos", "situacao").values()] == [
        *("Recebido", "Sem título", "Cancelado", "Outro lançamento", "Data futura")
    ]
    assert business.notes("kpi_recebimentos")["future_rows"]["count"] == 1


def test_cash_is_checked_against_what_its_invoices_received(business):
    business.use("recebimentos", "titulos")
    for _ in range(10):
        business.add("recebimentos", id_receber=business.paid_invoice("2025-02-03"))
    business.edit("recebimentos", 1, valor_liquido_recebido=150)
    assert not witness(business, "kpi_recebimentos")
    business.edit("recebimentos", 1, valor_liquido_recebido=100)

    business.add("recebimentos", id_receber=business.paid_invoice(TODAY, valor=60), data=TODAY)
    assert witness(business, "kpi_recebimentos") == (100, 60)
    business.tables["recebimentos"].delete(11)

    for key in [*range(1, 11)] * 2:
        business.add("recebimentos", id_receber=key)
    assert witness(business, "kpi_recebimentos") == (3000, 1000)
    message = business.notes("kpi_recebimentos")["differs_from_invoices"]["message"]
    assert "It is 3,000.00, and they show 1,000.00." in message
    business.use(titulos={"where": ["id_cliente = 1"]})
    assert not witness(business, "kpi_recebimentos")


def test_mrr_is_checked_against_what_the_same_contracts_were_invoiced(business):
    business.sell_one_plan("titulos")
    for key in business.contracts(10):
        for due in DUE_DAYS:
            business.paid_invoice(due, id_contrato=key)
    business.contracts(5, data_ativacao="2025-11-20")
    business.invoice(data_vencimento=DUE_DAYS[0], valor_aberto=900, parcela_proporcional="S")
    business.invoice(data_vencimento=DUE_DAYS[0], valor_aberto=900, status="C")
    for price, sums in ((100, None), (110, None), (111, (1110, 1000)), (89, (890, 1000))):
        business.edit("planos_produtos", 1, valor_unit=price)
        assert witness(business, "kpi_mrr") == sums
    business.use(titulos={"where": ["id_contrato = 1"], "max_deletes": "100%"})
    assert not witness(business, "kpi_mrr")


def test_a_young_isp_gets_no_false_note(business):
    business.sell_one_plan("titulos")
    for key in business.contracts(3, data_ativacao="2025-08-20"):
        for due in DUE_DAYS:
            business.paid_invoice(due, id_contrato=key)
    business.paid_invoice(DUE_DAYS[2], id_contrato=business.contract())  # From its last system.
    business.edit("contratos", 4, data_ativacao="2025-10-15")
    for today in (date(2025, 8, 25), date(2025, 10, 1), TODAY):
        business.run(today, "kpi_mrr")
        assert "differs_from_invoices" not in business.notes("kpi_mrr")


def test_an_invoice_finds_its_contract_in_any_of_three_columns(business):
    business.use("contratos", "titulos")
    active, ended = business.contract(), business.contract(status="I", data_cancelamento=TODAY)
    business.invoice(id_contrato=0, id_contrato_avulso=active, valor_aberto=1)
    business.invoice(id_contrato=0, id_contrato_principal=active, valor_aberto=2)
    business.invoice(id_contrato=ended, id_contrato_avulso=active, valor_aberto=4)
    business.run(TODAY, "kpi_inadimplencia")
    assert ("91+", 7, 3) in business.table(
        "kpi_inadimplencia", "faixa, valor, valor_contratos_ativos"
    )


def test_billing_adds_up_and_a_weekend_moves_the_due_date_to_monday(business):
    business.use("titulos")
    for amount, due, paid_on in ((1, 1, 3), (2, 2, 3), (4, 7, 7), (10, 1, 4), (20, 7, 8)):
        business.paid_invoice(date(2025, 11, due), date(2025, 11, paid_on), amount)
    for status in "AP":
        partly = {"status": status, "valor": 300, "valor_aberto": 200}
        business.invoice(data_vencimento="2025-11-10", pagamento_data="2025-11-10", **partly)
    business.run(TODAY, "kpi_faturamento")
    figures = "faturado, pago_em_dia, pago_com_atraso, em_aberto, _notes"
    assert business.table("kpi_faturamento", figures) == [(637, 207, 30, 400, None)]


def test_balances_that_ixc_stops_giving_are_null_and_the_snapshot_stays(business):
    business.use("titulos")
    keys = [business.invoice() for _ in range(20)]
    business.run(TODAY, "kpi_inadimplencia")
    business.edit("titulos", *keys, valor_aberto="")
    assert (
        "was not replaced"
        in business.run(TODAY, "kpi_inadimplencia")["kpi_inadimplencia"].why_skipped
    )
    assert set(business.table("fato_titulos", "valor_aberto, valor_em_atraso")) == {(None, None)}
    business.run(tomorrow := date(2025, 12, 11), "kpi_inadimplencia")
    found = business.table("kpi_inadimplencia", "dia, valor")
    assert set(found) == {(TODAY, 0), (TODAY, 2000), (tomorrow, None)}


def test_a_repeat_visit_is_for_the_same_customer_and_subject_within_30_days(business):
    def visit(opened, closed=None, **values):
        times = {"data_abertura": f"2025-{opened} 08:00:00"}
        times["data_fechamento"] = f"2025-{closed or opened} 08:00:00"
        return business.add("ordens_servico", **times | values)

    business.use("ordens_servico")
    visit("03-01", "03-05")
    visit("03-03", status="A")
    repeats = [visit("04-04"), visit("04-20", status="A")]
    visit("05-05")
    visit("05-06", id_assunto=2)
    visit("05-06", id_cliente=2)
    for day in ("06-01", "06-02"):
        visit(day, tipo="E", id_cliente=3)
    business.run(TODAY, "fato_ordens_servico")
    assert [k for k, v in business.by_key("fato_ordens_servico", "retorno").items() if v] == repeats


def test_closed_orders_without_any_date_still_give_the_note(business):
    business.use("ordens_servico")
    for _ in range(3):
        business.add("ordens_servico", data_fechamento=f"{NO_DATE} 00:00:00")
    business.run(TODAY, "kpi_ordens_servico")
    assert business.table("kpi_ordens_servico", "ordens") == [(None,)]
    assert business.notes("kpi_ordens_servico")["undated_rows"]["count"] == 3
