"""What the report says about rows that would take months to collect."""

import re
from datetime import date, datetime
from decimal import Decimal

from ixc_assets.metrics.report import document
from ixc_assets.metrics.report.headlines import card_groups
from ixc_assets.metrics.report.sections import sections
from ixc_assets_tests.metrics.report.pages import (
    FEBRUARY,
    MARCH,
    NOW,
    TODAY,
    ZONE,
    card,
    client,
    days,
    note,
    section,
    stored,
    text_of,
)


def report(*metrics, now=NOW):
    return document.render(document.client_page("isp", client(*metrics), now), now)


def receipts(first, last, **options):
    """R$ 100 a day in February, and R$ 110 in any other month."""
    rows = [
        {"dia": day, "tipo_recebimento": "P", "forma": "Pix", "valor": 110 - 10 * (day.month == 2)}
        for day in days(first, last)
    ]
    return stored("kpi_recebimentos", rows, synced=last, **options)


def mrr(amounts, notes=None):
    counts = {"contratos": 1, "contratos_bloqueados": 0, "mrr_bloqueado": 0}
    rows = [
        {"dia": day, "id_plano": 1, "mrr": amount, "_notes": (notes or {}).get(day), **counts}
        for day, amount in amounts.items()
    ]
    return stored("kpi_mrr", rows)


def contracts(by_month, synced=TODAY, **values):
    rows = [{"mes": m, "ativacoes": n, "ativos": 10 * n, **values} for m, n in by_month.items()]
    return stored("kpi_contratos", rows, synced)


def charts(data):
    [shown] = [each for each in sections(client(data)) if each.anchor == data.metric.name]
    return {item.title: item for panel in shown.panels for item in panel.left}


def test_a_partial_month_of_receipts_is_compared_with_the_same_whole_days():
    assert card(report(receipts(FEBRUARY, TODAY)), "Valor recebido") == (
        "R$ 1.100,00 até 10/03/2026 ▲ R$ 90,00 (10,0%) nos mesmos dias "
        "1º a 9 de março R$ 990,00 1º a 9 de fevereiro R$ 900,00 Fevereiro inteiro R$ 2.800,00"
    )


def test_the_same_days_end_with_the_shorter_month_and_do_not_exist_on_the_first():
    def labels(today):
        data = client(receipts(FEBRUARY, today, today=today), today=today)
        return [label for label, _ in card_groups(data, today)[1].cards[0].comparison]

    assert labels(date(2026, 3, 31))[:2] == ["1º a 28 de março", "1º a 28 de fevereiro"]
    assert labels(MARCH) == ["Fevereiro inteiro"]


def test_a_monthly_total_shows_no_change_until_its_month_ends_but_a_level_does():
    page = report(contracts({FEBRUARY: 30, MARCH: 9}))
    assert card(page, "Ativações") == "9 até 10/03/2026 Fevereiro inteiro 30"
    assert card(page, "Contratos ativos") == "90 em 10/03/2026 ▼ 210 (70,0%) Em 28/02/2026 300"
    assert "mar/2026 parcial 9" in text_of(page)


def test_before_a_months_first_sync_the_levels_are_yesterdays_and_last_month_is_not_whole():
    now = datetime(2026, 3, 1, tzinfo=ZONE)
    rows = [{"mes": date(2026, m, 1), "ativacoes": m, "ativos": 10 * m} for m in (1, 2)]
    isp = client(stored("kpi_contratos", rows, date(2026, 2, 28), today=MARCH), today=MARCH)
    page = document.render(document.client_page("isp", isp, now), now)
    assert card(page, "Contratos ativos") == "20 em 28/02/2026 ▲ 10 (100,0%) Em 31/01/2026 10"
    assert card(page, "Ativações").endswith("Fevereiro parcial, até 28/02/2026 2")
    active = document.comparison_page({"a": isp, "b": isp}, now).sections[0]
    assert not active.panels[0].left[0].remark


def test_debt_is_compared_with_the_same_day_of_last_month_because_it_follows_the_due_dates():
    amounts = {date(2026, 2, 10): 500, date(2026, 2, 28): 100, TODAY: 400}
    rows = [{"dia": day, "faixa": "01-30", "valor": value} for day, value in amounts.items()]
    page = report(stored("kpi_inadimplencia", rows))
    assert card(page, "Valor em atraso").endswith("▼ R$ 100,00 (20,0%) Em 10/02/2026 R$ 500,00")
    assert 'class="change good"' in page


def test_a_day_or_month_without_a_snapshot_is_a_gap():
    data = mrr({date(2026, 1, 30): 50, date(2026, 1, 31): 60, TODAY: 70})
    [line] = charts(data)["MRR dia a dia, em R$"].figure.axes[0].lines
    assert [str(value) for value in line.get_ydata()] == ["50.0", "60.0", *["nan"] * 37, "70.0"]
    page = report(data)
    assert "37 dias sem medição" in page
    assert "fev/2026 n/d n/d 31/01/2026 R$ 60,00" in text_of(page)
    assert card(page, "Receita mensal recorrente (MRR)") == (
        "R$ 70,00 em 10/03/2026 Fevereiro: não disponível. Não há medição de fevereiro de 2026."
    )


def test_a_month_without_events_is_zero_only_between_the_first_row_and_the_last_sync():
    rows = [{"mes": date(2025, 12, 1), "ordens": 4}]
    page = report(stored("kpi_ordens_servico", rows, synced=date(2026, 2, 20)))
    assert (
        "mar/2026 n/d fev/2026 parcial 0 jan/2026 0 dez/2025 4 "
        "n/d: não disponível. Os dados vão só até 20/02/2026."
    ) in text_of(page)


def test_stale_data_is_flagged_everywhere_and_its_last_month_is_not_called_whole():
    page = report(contracts({FEBRUARY: 30, MARCH: 0}, synced=date(2026, 2, 20)))
    assert card(page, "Ativações") == (
        "Não disponível Os dados vão só até 20/02/2026. Desatualizado "
        "Fevereiro parcial, até 20/02/2026 30"
    )
    assert "Dados desatualizados. Há dados que vão só até 20/02/2026" in text_of(page)
    assert "Dados lidos do IXC em 20/02/2026 às 03:00 Dados desatualizados." in text_of(page)
    assert "esatualizado" not in report(contracts({MARCH: 1}, synced=date(2026, 3, 9)))


def test_a_distortion_of_a_past_snapshot_stays_visible_and_is_not_shown_as_growth():
    day = date(2026, 2, 28)
    page = report(mrr({day: 10, TODAY: 70}, {day: [note("where", "contratos", "mrr")]}))
    assert card(page, "Receita mensal recorrente (MRR)") == (
        "R$ 70,00 em 10/03/2026 * Pode estar incorreto Em 28/02/2026 R$ 10,00 *"
    )
    assert "Pode estar incorreto em medições até 28/02/2026. Só uma parte" in text_of(page)


def test_many_plans_are_added_up_and_plans_with_one_name_stay_apart():
    rows = [
        {"dia": TODAY, "id_plano": key, "plano": "Fibra" if key > 38 else None, "mrr": key}
        | {"contratos": 1, "contratos_bloqueados": 0, "mrr_bloqueado": 0}
        for key in range(1, 41)
    ]
    text = text_of(report(stored("kpi_mrr", rows)))
    assert re.search(r"Fibra \(nº 40\) R\$ 40,00 .* Fibra \(nº 39\) .* Plano nº 38 R\$ 38,00", text)
    assert re.search(
        r"Outros 29 planos R\$ 435,00 29 contratos .* Total R\$ 820,00 40 contratos", text
    )


def test_medians_are_shown_as_stored_and_never_combined():
    rows = [
        {"mes": FEBRUARY, "id_assunto": 1, "assunto": "Reparo", "id_tecnico": key, "tecnico": name}
        | {"ordens": 3, "mediana_horas": Decimal(hours)}
        for key, name, hours in ((1, "Ana", 2), (2, "Rui", 50))
    ]
    text = text_of(report(stored("kpi_ordens_servico", rows)))
    assert "Reparo Ana 3 2,0 h Reparo Rui 3 50,0 h" in text
    assert re.findall(r"[\d,]+ h\b", text) == ["2,0 h", "50,0 h"]


def test_a_comparison_ranks_whole_months_and_leaves_stale_clients_out_of_the_chart():
    clients = {
        "small": client(contracts({FEBRUARY: 5, MARCH: 99})),
        "large": client(contracts({FEBRUARY: 30, MARCH: 1})),
        "stale": client(contracts({FEBRUARY: 20}, synced=date(2026, 2, 20))),
        "unread": None,
    }
    now = datetime(2026, 3, 10, tzinfo=ZONE)
    page = document.render(document.comparison_page(clients, now), now)
    activations = section(page, "kpi_contratos-ativacoes")
    assert re.findall(r">([^<>]+)</text>", activations) == ["large", "30", "small", "5"]
    assert "2 provedores ficaram fora do gráfico" in activations
    assert (
        "mar/2026 parcial, até 10/03/2026 fev/2026 large 1 30 "
        "stale desatualizado n/d 1 20 parcial, até 20/02/2026 small 99 5 unread n/d 2 n/d 2"
    ) in text_of(activations)
