"""What the report says about figures that would take months to collect."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from ixc_assets.metrics.report.figures import Figures
from ixc_assets.metrics.report.reading import Close, same_days
from ixc_assets.metrics.report.sentences import sentences
from ixc_assets_tests.metrics.report.pages import (
    FEBRUARY,
    JANUARY,
    MARCH,
    TABLES,
    TODAY,
    card,
    changed,
    compared,
    days,
    note,
    page,
    part,
    records,
    summary,
    text_of,
    thirty_isps,
)

LEFT_OUT = "Os números que faltam ou têm ressalva ficaram fora deste resumo."


def test_a_closed_month_is_compared_with_the_month_before_and_a_year_earlier():
    found = page(records(size=lambda _, ago: 1 - ago / 50))
    assert card(found, "Contratos ativos") == "1.000 ▲ 20 vs. jan/26 ▲ 240 vs. fev/25"
    assert card(found, "Recebido no mês") == "R$ 95.000 ▲ 2,0% vs. jan/26 ▲ 31,6% vs. fev/25"
    assert card(found, "Ticket médio") == "R$ 100,00 igual a jan/26 igual a fev/25"
    assert "Pago até 10/03/2026 94,0%" in part(found, "Quanto do faturado foi pago?")
    assert "<sup>" not in found


def test_a_rise_in_churn_is_said_first_and_then_what_changed_most_and_where():
    worse = {"ativos": 950, "cancelamentos": 62, "churn": 42, "por_inadimplencia": 30}
    money = {"mrr": 88_000, "perdidos": 12_000, "atraso": 80_000, "caixa": 70_000}
    assert summary(records(places=["Sobral", "Crato"], **worse, **money)) == [
        "O churn subiu de 1,00% para 2,60%, com a perda de 52 contratos, 34 deles por falta de pagamento.",
        "O atraso dos contratos ativos subiu de R$ 16.000 para R$ 88.000.",
        "A receita recorrente caiu R$ 12.000. O que mais pesou foram os cancelamentos.",
        "Sobral foi a cidade que mais perdeu contratos: 12 entradas e 62 cancelamentos.",
        "O caixa recebeu R$ 165.000, 13,2% a menos que em janeiro.",
    ]


def test_a_quiet_month_has_three_sentences_and_a_small_base_has_no_percentage():
    assert summary(records()) == [
        "A base ficou em 1.000 contratos (12 entradas e 12 cancelamentos).",
        "A receita recorrente ficou em R$ 100.000 por mês.",
        "O churn foi de 1,00%, com a perda de 10 contratos, 4 deles por falta de pagamento.",
    ]
    assert "subiu" not in " ".join(summary(records(churn=14)))  # 40% more, but only four contracts.
    small = records(size=lambda *_: 0.06, churn=8, atraso=5000, caixa=100)
    assert summary(small)[2:] == ["O churn foi de 8 contratos."]


def test_a_doubt_is_explained_once_with_its_direction_and_keeps_its_figure_out_of_the_summary():
    doubt = note("no_churn_reason", "motivos_cancelamento", "churn")
    found = changed(records(churn=60), notes={"fato_contratos_periodos": [doubt]})
    assert card(page(found), "Churn").startswith("6,00% [1] Pode estar acima do real")
    assert page(found).count("Nenhum motivo está marcado como churn no IXC") == 1
    assert "churn" not in " ".join(summary(found))


def test_a_doubt_about_the_base_moves_a_rate_the_other_way():
    doubt = note("undated_rows", "contratos", "situacao", column="data_acesso_desativado", count=3)
    found = page(changed(records(), notes={"fato_contratos_mes": [doubt]}))
    assert "Pode estar abaixo do real" in card(found, "Contratos ativos")
    assert "Pode estar acima do real" in card(found, "Churn")
    assert "[1] Há 3 contratos cancelados sem data de cancelamento" in text_of(found)


def test_a_missing_figure_is_not_zero_and_does_not_hide_the_others():
    lack = note("column_excluded", "motivos_cancelamento", "churn", column="considerar_churn")
    found = page(changed(records(), notes={"fato_contratos_periodos": [lack]}))
    assert card(found, "Churn") == "n/d [1]"
    assert found.count("quais motivos contam como churn") == 1
    assert "Sem dados" not in found
    assert "Cancelamentos \N{MINUS SIGN}12" in part(found, "A base cresceu?")


@pytest.mark.parametrize(
    "close",
    [Close(FEBRUARY, [note("where", "contratos", "mrr")]), Close(date(2026, 2, 6), [])],
    ids=["a note", "a late close"],
)
def test_no_change_is_calculated_across_a_note_that_only_one_close_has(close):
    found = changed(records(mrr=150_000), closes={JANUARY: close})
    assert card(page(found), "Receita recorrente").startswith("R$ 150.000 jan/26: R$ 100.000 [1]")
    assert "Variação desde janeiro n/d" in part(page(found), "Por que a receita mudou?")
    assert "A receita recorrente ficou em R$ 150.000 por mês." in summary(found)


def test_the_check_against_the_invoices_is_that_of_the_closing_day_and_says_which_way():
    apart = note("differs_from_invoices", "titulos", "mrr", amount=120, invoiced=100)
    snapshots = days(JANUARY, TODAY) | days(MARCH, MARCH, notes=[apart])
    found = page(changed(records(), daily={"kpi_mrr": snapshots}))
    assert card(found, "Receita recorrente").startswith(
        "R$ 100.000 [1] Pode estar acima do real jan/26: R$ 100.000 fev/25"
    )


def test_a_month_without_a_close_says_whether_it_still_waits():
    waiting = page(changed(records(), closes={FEBRUARY: Close(None, [])}))
    never = page(changed(records(JANUARY), closes={JANUARY: Close(None, [])}))
    for found, why in ((waiting, "ainda aguarda o fechamento"), (never, "não teve fechamento")):
        assert card(found, "Receita recorrente") == card(found, "Atraso dos ativos") == "n/d [1]"
        assert card(found, "Contratos ativos").startswith("1.000")
        assert found.count(why) == 1


def test_staleness_is_a_doubt_only_about_the_months_that_it_reaches():
    stale = note("stale", "recebimentos", "recebido")

    def cash(month, synced):
        through = {"recebimentos": synced, "fato_recebimentos": synced}
        found = changed(records(month), notes={"fato_recebimentos": [stale]}, through=through)
        return page(found)

    assert not re.search("<sup>|desatualizados", cash(FEBRUARY, MARCH))
    partial = cash(FEBRUARY, date(2026, 2, 20))
    assert "Os dados vão só até 20/02/2026" in partial
    assert "▲" not in card(partial, "Recebido") and "Pode estar" in card(partial, "Recebido")
    current = cash(MARCH, date(2026, 2, 20))
    assert card(current, "Recebido").endswith("n/d [1]")
    assert "Dados desatualizados. Há números que vão só até 20/02/2026" in text_of(current)


def test_a_month_before_a_tables_first_row_is_unknown_and_a_later_empty_one_is_zero():
    found = records()
    only_january = [row for row in found.rows["cash"] if row["mes"] == JANUARY]
    text = text_of(page(changed(found, rows={"cash": only_january})))
    assert "Recebido R$ 0 R$ 95.000 n/d [1]" in text


def test_the_month_in_progress_has_a_change_only_where_it_is_fair():
    found = records(MARCH, ativos=1010, churn=3, caixa=30_000, caixa_nos_mesmos_dias=18_000)
    snapshots = days(FEBRUARY, TODAY) | days(date(2026, 2, 10), date(2026, 2, 10), 10_000)
    markup = page(changed(found, daily={"kpi_inadimplencia": snapshots}))
    assert card(markup, "Contratos ativos") == "1.010 ▲ 10 vs. fev/26"
    assert card(markup, "Churn, até 10/03") == "0,30% fev/26: 1,00%"
    assert (
        card(markup, "Recebido, até 10/03") == "R$ 30.000 Dias 1º a 9: R$ 18.000 ▼ 10,0% vs. fev/26"
    )
    assert card(markup, "Atraso dos ativos") == "R$ 8.000 ▼ 20,0% vs. 10/02"
    assert card(page(found), "Atraso dos ativos") == "R$ 8.000 fev/26: R$ 8.000"
    assert [same_days(MARCH, date(2026, 3, day)) for day in (1, 2, 31)] == [0, 1, 28]


def test_a_snapshot_of_the_earlier_rules_is_shown_without_a_change():
    old = [note("earlier_rules", "contratos", "valor_contratos_ativos")]
    snapshots = days(FEBRUARY, MARCH, 5000, old) | days(TODAY, TODAY)
    found = page(changed(records(MARCH), daily={"kpi_inadimplencia": snapshots}))
    assert card(found, "Atraso dos ativos") == "R$ 8.000 10/02: R$ 5.000 [1]"


def test_days_without_a_snapshot_have_their_dates():
    snapshots = days(JANUARY, date(2026, 2, 9)) | days(date(2026, 2, 15), date(2026, 2, 27))
    found = page(changed(records(), daily={"kpi_inadimplencia": snapshots}))
    assert "Não houve registro diário do atraso de 10/02 a 14/02 e em 28/02." in found


def test_ixcs_own_chart_is_mentioned_only_where_it_differs():
    text = text_of(page(records(churn_no_ixc=7)))
    assert "O gráfico de churn do IXC mostra 7, e não 10." in text
    assert "gráfico de ativações" not in text


def test_every_city_is_listed_but_only_the_largest_plans_and_equal_names_stay_apart():
    found = page(records(places=["Fibra", "Fibra", None, *"ABCDEFGHIJ"], size=lambda at, _: 1 / at))
    text = part(found, "Números em detalhe")
    assert re.search(r"Fibra \(nº 1\) 1.000 .* Fibra \(nº 2\) 500 .* Plano nº 3 333", text)
    assert "Os 10 maiores, de 13." in text
    assert " J 77 " in text


def test_nothing_known_gives_one_honest_sentence():
    found = records()
    lack = note("never_synced", "contratos", "situacao", "recebido")
    assert summary(replace(found, notes={table: [lack] for table in TABLES})) == [LEFT_OUT]


def test_a_comparison_ranks_by_rates_over_twelve_months():
    young = records(size=lambda _, ago: ago < 4)
    isps = {"grande": records(size=lambda *_: 50), "pequena": records(atraso=20_000, churn=130)}
    found = compared(isps | {"nova": young})
    assert part(found, "Quem tem menos atraso?").endswith("grande 8,0% nova 8,0% pequena 20,0%")
    assert part(found, "Quem perde menos clientes?").endswith(
        "Mediana: 1,00% grande 1,00% nova (3 meses) 1,00% pequena 2,00%"
    )
    assert "O gráfico tem 10 dos 30 provedores" in compared(thirty_isps())


@pytest.mark.parametrize(("code", "is_shown"), [("stream_missing", False), ("not_ready", True)])
def test_cities_are_left_out_if_only_some_contracts_can_have_one(code, is_shown):
    lack = note(code, "clientes", "id_cidade")
    found = changed(records(places=["Sobral", "Crato"]), notes={"fato_contratos": [lack]})
    assert ("Cidades" in page(found)) == is_shown


@pytest.mark.parametrize(
    ("in_month", "words"),
    [
        ({"churn": 0, "por_inadimplencia": 0}, "O churn caiu de 1,00% para zero."),
        ({"por_inadimplencia": 1}, "10 contratos, um deles por falta de pagamento."),
        ({"mrr": 90_000, "reducoes": 10_000}, "foram as reduções, isenções e suspensões."),
    ],
)
def test_the_words_of_a_sentence(in_month, words):
    assert words in " ".join(summary(records(**in_month)))


def test_the_sentence_on_a_branchs_base_adds_up():
    def first(active):
        return sentences(replace(Figures.of(records(ativos=active), ""), branch=1))[0]

    assert "3 contratos (12 entradas e 12 cancelamentos, além de transferências" in first(1003)
    assert "transferências" not in first(1000)


def test_exact_values_have_cents_and_say_if_the_month_is_partial():
    text = text_of(page(records(MARCH, mrr=Decimal("1234.56"))))
    assert "Valores exatos mar/26 (parcial) Receita recorrente R$ 1.234,56 Faturado" in text


def test_the_first_close_is_not_said_to_be_missing():
    found = page(changed(records(), closes={JANUARY: Close(None, [])}))
    assert "depende de um mês que não teve fechamento" in part(found, "Por que a receita mudou?")
