"""Who counts as a subscriber in each month, and what each one pays."""

from datetime import date

import pytest

from ixc_assets_tests.metrics.business import END_DATES, NO_DATE

OCTOBER, NOVEMBER, DECEMBER = (date(2025, month, 1) for month in (10, 11, 12))
COUNTS = "ativacoes, reativacoes, cancelamentos, churn, ativos"
PERIODS = "id_contrato, periodo, inicio::text, fim::text"


def cancelled(day, reason=1):
    return {"status": "I", "data_acesso_desativado": day, "motivo_cancelamento": reason}


def months(business, today, columns=COUNTS):
    business.run(today, "kpi_contratos")
    return business.by_key("kpi_contratos", columns)


def periods(business, today):
    business.run(today, "fato_contratos_periodos")
    return sorted(business.table("fato_contratos_periodos", PERIODS))


def test_serasa_and_a_return_change_no_past_month(business):
    business.add_lookups()
    business.use("contratos", "motivos_cancelamento")
    business.contracts(11)
    *debtors, returning = business.contracts(9, **cancelled("2025-11-12"))
    before = months(business, date(2025, 12, 2), f"{COUNTS}, taxa_churn::float")
    assert before.pop(DECEMBER) == (0, 0, 0, 0, 11, 0)
    assert before[NOVEMBER] == (0, 0, 9, 9, 11, 0.45)

    business.edit("contratos", *debtors, status="N", data_negativacao="2025-12-09")
    business.edit("contratos", *debtors[:3], data_acesso_desativado=NO_DATE, motivo_cancelamento=0)
    business.edit("contratos", returning, status="A")
    after = months(business, date(2025, 12, 10), f"{COUNTS}, taxa_churn::float")
    assert after == before | {DECEMBER: (0, 1, 0, 0, 12, 0)}
    in_ixc = business.by_key("kpi_contratos", "ativacoes_no_ixc, churn_no_ixc, negativados")
    assert [in_ixc[month] for month in (date(2025, 1, 1), NOVEMBER, DECEMBER)] == [
        (12, 0, 0),
        (0, 0, 0),
        (0, 0, 8),
    ]


def test_no_reason_is_churn_and_never_installed_is_not(business):
    business.add_lookups()
    business.use("contratos", "motivos_cancelamento")
    business.contracts(10, **cancelled("2025-11-12", reason=0))
    business.contract(**cancelled("2025-11-12", reason=2))
    for activation in (NO_DATE, NO_DATE, NO_DATE, "2025-11-12", "2025-11-20"):
        business.contract(data_ativacao=activation, **cancelled("2025-11-12"))
    assert months(business, DECEMBER)[NOVEMBER] == (0, 0, 11, 10, 0)
    assert business.table("fato_contratos", "id, situacao")[11:] == [
        (key, "Nunca instalado") for key in range(12, 17)
    ]
    assert not business.notes("kpi_contratos")

    business.edit("motivos_cancelamento", 1, 3, 4, considerar_churn="N")
    assert months(business, DECEMBER, "churn")[NOVEMBER] == 11
    assert [*business.notes("kpi_contratos")] == ["no_churn_reason"]


@pytest.mark.parametrize("is_listed", [True, False])
def test_not_churn_replaces_what_ixc_says_of_each_reason(business, is_listed):
    business.add_lookups()
    for reason in (0, 1, 2, 3, 3):
        business.contract(**cancelled("2025-11-12", reason))
    if not is_listed:
        business.tables["motivos_cancelamento"].drop_column("considerar_churn")
    for not_churn, churn in (([1, 3], 2), ([], 5)):
        business.isp.settings["metrics"] = {"not_churn": not_churn}
        business.use("contratos", "motivos_cancelamento")
        found = months(business, DECEMBER, "churn, churn_no_ixc")[NOVEMBER]
        assert found == (churn, 3 if is_listed else None)
        concerned = [note["figures"] for note in business.notes("kpi_contratos").values()]
        assert concerned == ([] if is_listed else [["churn_no_ixc"]])


def test_future_dates_give_one_count_of_active_contracts(business):
    business.sell_one_plan()
    business.contracts(4)
    business.contracts(2, data_ativacao="2025-12-20")
    business.contracts(3, **cancelled("2025-12-25"))
    for day, active in ((10, 7), (20, 9), (25, 6)):
        business.run(today := date(2025, 12, day), "kpi_contratos", "kpi_mrr")
        assert business.by_key("kpi_contratos", "ativos")[DECEMBER] == active
        assert business.by_key("kpi_mrr", "contratos, mrr")[today] == (active, 100 * active)


def test_mrr_is_what_is_billed(business):
    business.sell_one_plan()
    business.contracts(8)
    business.contract(isentar_contrato="S")
    business.contract(contrato_suspenso="S")
    business.run(NOVEMBER, "kpi_mrr")
    assert business.table("kpi_mrr", "contratos, mrr") == [(10, 800)]

    half = {"valor_unit": 40, "tipo_desconto": "P", "desconto_percentual": 50}
    business.add("planos_produtos", id_contrato=1, **half)
    business.add("planos_produtos", id_contrato=2, **half, qtde_repeticoes_desconto_produto=3)
    business.add("planos_produtos", id_contrato=3, valor_unit=40, repetir="V")
    business.add("contratos_acrescimos", id_contrato=4, valor=15, ativo="N")
    business.add("contratos_acrescimos", id_contrato=5, valor=15)
    business.add("contratos_servicos", id_contrato=6, valor_total=7, tipo_acres_desc="D")
    business.add("contratos_servicos", id_contrato=7, valor_total=7, repetir="V")
    business.add("contratos_servicos", id_contrato=8, valor_unitario=3, quantidade=2)
    business.run(NOVEMBER, "fato_contratos")
    prices = [*business.by_key("fato_contratos", "mrr").values()]
    assert prices == [120, 140, 100, 100, 115, 93, 100, 106, 0, 0]


def test_a_return_is_remembered_whatever_ixc_does_with_its_dates(business):
    business.use("contratos")
    kept, overwritten, unseen = business.contracts(3, **cancelled("2025-10-05"))
    periods(business, date(2025, 10, 6))
    business.edit("contratos", kept, overwritten, status="A")
    business.edit("contratos", overwritten, unseen, data_ativacao="2025-11-02")
    business.edit("contratos", unseen, data_acesso_desativado="2025-11-08")
    periods(business, date(2025, 11, 10))
    business.edit("contratos", kept, overwritten, status="I", data_cancelamento="2025-12-03")
    periods(business, date(2025, 12, 5))
    business.edit("contratos", kept, overwritten, status="N", data_negativacao="2025-12-08")
    business.edit("contratos", overwritten, id_cliente=2)

    assert months(business, date(2025, 12, 9), "negativados")[DECEMBER] == 2
    assert sorted(business.table("fato_contratos_periodos", PERIODS)) == [
        period
        for key, end in ((kept, "2025-12-03"), (overwritten, "2025-12-03"), (unseen, "2025-11-10"))
        for period in ((key, 1, "2025-01-10", "2025-10-05"), (key, 2, "2025-11-10", end))
    ]


def test_a_date_that_a_return_left_behind_does_not_end_the_new_period(business):
    business.use("contratos")
    business.contract(**cancelled("2025-10-05"), data_cancelamento="2025-10-08")
    periods(business, date(2025, 10, 9))
    business.edit("contratos", 1, status="A", data_acesso_desativado=NO_DATE)
    periods(business, date(2025, 10, 20))
    business.edit("contratos", 1, status="N", data_negativacao="2025-12-03")
    assert periods(business, date(2025, 12, 5))[1] == (1, 2, "2025-10-20", "2025-12-03")


def test_a_period_whose_end_ixc_has_lost_stays_and_can_be_corrected(business):
    business.use("contratos")
    business.contracts(2, **cancelled("2025-10-05"))
    periods(business, date(2025, 10, 9))
    business.edit("contratos", 1, data_ativacao="2025-01-02", **cancelled(NO_DATE, reason=0))
    assert periods(business, NOVEMBER)[0] == (1, 1, "2025-01-02", "2025-10-05")
    assert business.table("fato_contratos_periodos", "id_motivo") == [(1,), (1,)]


def test_a_reused_id_is_a_new_contract(business):
    business.use(contratos={"max_deletes": "100%"})
    business.contract()
    key = business.contract(**cancelled("2025-10-05"))
    [other, _] = periods(business, date(2025, 10, 6))
    no_dates = dict.fromkeys([*END_DATES, "data_ativacao"], NO_DATE)
    business.edit("contratos", key, status="P", id_cliente=2, **no_dates)
    assert periods(business, date(2025, 11, 1)) == [other]
    business.edit("contratos", key, status="A", data_ativacao="2025-11-02")
    assert periods(business, date(2025, 11, 3)) == [other, (key, 1, "2025-11-02", None)]
