"""A month closes on the first good run after it ends."""

from datetime import date

import pytest

from ixc_assets.catalog.metrics import METRICS
from ixc_assets_tests.harness import build_metric
from ixc_assets_tests.metrics.test_contracts import DECEMBER, NOVEMBER, OCTOBER, cancelled

MOVES = "inicial, novos, reativados, aumentos, reducoes, perdidos, final"
UNKNOWN = (None,) * 7


@pytest.fixture(autouse=True)
def ten_contracts(business):
    business.sell_one_plan()
    business.contracts(10)


def moves(business, today):
    business.run(today, "kpi_movimento_mrr")
    return business.by_key("kpi_movimento_mrr", MOVES)


def set_price(business, price):
    business.edit("planos_produtos", 1, valor_unit=price)


def test_the_month_that_ended_loses_its_last_cancellations(business):
    first = moves(business, date(2025, 10, 31))
    assert first.pop(OCTOBER) == (*UNKNOWN[1:], 1000)
    assert set(first.values()) == {UNKNOWN}

    business.edit("contratos", 1, 2, 3, **cancelled("2025-10-31"))
    found = moves(business, NOVEMBER)
    assert (found[OCTOBER][-1], found[NOVEMBER]) == (700, (700, 0, 0, 0, 0, 0, 700))

    business.edit("contratos", 1, status="A")
    business.edit("contratos", 4, isentar_contrato="S")
    business.edit("contratos", 5, contrato_suspenso="S")
    business.edit("contratos", 6, 7, 8, **cancelled("2025-11-10"))
    business.add("contratos_acrescimos", id_contrato=9, valor="0.01")
    business.contract(data_ativacao="2025-11-03")
    brief = business.contract(data_ativacao="2025-11-03")
    moves(business, date(2025, 11, 15))
    business.edit("contratos", brief, **cancelled("2025-11-30"))
    november = moves(business, DECEMBER)[NOVEMBER]
    assert [*map(float, november)] == [700, 100, 100, 0.01, 200, 300, 400.01]
    assert not business.notes("kpi_movimento_mrr")


def test_a_close_keeps_its_prices_and_a_late_entry_takes_its_first(business):
    moves(business, date(2025, 10, 20))
    moves(business, NOVEMBER)
    set_price(business, 120)
    late = business.contract(data_ativacao="2025-10-25")
    moves(business, NOVEMBER)
    set_price(business, 150)
    assert moves(business, date(2025, 11, 2))[NOVEMBER] == (1120, 0, 0, 530, 0, 0, 1650)
    assert (OCTOBER, late, 120) in business.table("fato_contratos_mes", "mes, id_contrato, mrr")

    moves(business, date(2025, 10, 30))  # The clock was set back.
    assert moves(business, date(2025, 11, 3))[OCTOBER][-1] == 1120


def test_only_the_latest_month_closes_and_a_late_close_has_a_note(business):
    moves(business, date(2025, 9, 20))
    moves(business, date(2025, 11, 20))
    found = moves(business, date(2025, 12, 9))
    assert found[date(2025, 9, 1)] == found[OCTOBER] == UNKNOWN
    assert (found[NOVEMBER], found[DECEMBER]) == ((*UNKNOWN[1:], 1000), (1000, 0, 0, 0, 0, 0, 1000))
    notes = business.by_key("kpi_movimento_mrr", "_notes")
    assert [(m, n["code"], n["count"]) for m in notes for n in notes[m] or ()] == [
        (NOVEMBER, "late_close", 8)
    ]
    by_month = """SELECT situacao, count(*), count(mrr) AS priced FROM ixc.fato_contratos_mes
                  WHERE mes > '2025-09-30' GROUP BY mes, 1 ORDER BY mes"""
    assert [tuple(row.values()) for row in business.isp.sql(by_month)] == [
        ("Sem fechamento", 10, 0),
        ("Fechado", 10, 10),
        ("Em andamento", 10, 10),
    ]


def test_a_contract_with_the_dates_of_an_earlier_period_is_in_the_close(business):
    business.edit("contratos", 1, **cancelled("2025-09-05"))
    moves(business, date(2025, 9, 6))
    business.edit("contratos", 1, status="A")
    moves(business, date(2025, 10, 6))
    set_price(business, 120)
    business.edit("contratos", 1, status="N", data_negativacao=NOVEMBER)
    assert moves(business, NOVEMBER)[NOVEMBER] == (1200, 0, 0, 0, 0, 120, 1080)


def test_a_close_waits_for_prices_and_gets_the_debt_of_a_later_run(business):
    def october():
        business.run(NOVEMBER, "fato_contratos_mes")
        rows = business.table("fato_contratos_mes", "mes, id_contrato, mrr, valor_em_atraso")
        return next(row[2:] for row in rows if row[:2] == (OCTOBER, 1))

    business.use("titulos")
    business.invoice(valor_aberto=30)
    business.run(date(2025, 10, 31), "fato_contratos_mes")
    business.isp.sql(
        """UPDATE etl.stream_runs SET finished_at = now() - interval '2 days'
           WHERE stream IN ('titulos', 'contratos_descontos')"""
    )
    assert october() == (None, None)
    business.sync("contratos_descontos")
    assert october() == (100, None)
    set_price(business, 120)
    business.invoice(valor_aberto=40)
    assert october() == (100, 70)
    business.invoice(valor_aberto=50)
    assert october() == (100, 70)


def test_a_close_takes_no_debt_from_invoices_that_were_synced_and_not_yet_built(business):
    def october():
        return business.table("memoria_fechamentos", "mes, valor_em_atraso")[0]

    business.use("titulos")
    business.edit("contratos", *range(2, 11), status="P")
    business.invoice(valor_aberto=30)
    business.run(date(2025, 10, 31), "memoria_fechamentos")
    business.invoice(valor_aberto=40)
    business.sync("titulos")  # Its run is killed, or is still building `fato_titulos`.
    for name in ("fato_contratos", "memoria_fechamentos"):
        build_metric(business.isp.client(), METRICS[name], NOVEMBER)
    assert october() == (OCTOBER, None)
    business.run(NOVEMBER, "memoria_fechamentos")
    assert october() == (OCTOBER, 70)


def test_a_column_that_is_left_out_for_a_while_costs_no_branch_and_no_reason(business):
    business.edit("contratos", 1, **cancelled("2025-10-05") | {"motivo_cancelamento": 2})
    moves(business, date(2025, 10, 31))
    kept = business.rows("contratos")[0].keys() - {"id_filial", "motivo_cancelamento"}
    business.use(contratos={"fields": sorted(kept)})
    moves(business, NOVEMBER)
    business.edit("contratos", 1, status="A")
    moves(business, date(2025, 11, 2))
    assert (OCTOBER, 2, 1) in business.table("fato_contratos_mes", "mes, id_contrato, id_filial")
    assert (1, 1, 2) in business.table("memoria_periodos", "id_contrato, periodo, id_motivo")
