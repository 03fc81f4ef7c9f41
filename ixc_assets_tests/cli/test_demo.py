from datetime import date, datetime
from importlib.resources import files

import yaml

from ixc_assets.cli.demo.past import live_the_past
from ixc_assets_tests.harness import build_metrics

MOVEMENTS = ("inicial", "novos", "reativados", "aumentos", "reducoes", "perdidos", "final")


def test_the_past_closes_four_months_with_every_kind_of_event_and_no_note(isp):
    demo = yaml.safe_load((files("ixc_assets.cli.demo") / "clients.yml").read_text())["demo"]
    isp.endpoint, *isp.more_endpoints = demo["endpoints"]
    isp.settings["metrics"] = True
    isp.configure()
    isp.ixc.clock = now = datetime(2026, 3, 1, 0, 5)
    client = isp.client()
    live_the_past(isp.ixc, client).work_a_day()
    assert isp.ixc.clock == now
    for number, stream in enumerate(client.streams):
        if stream.name not in ("atendimentos", "logins"):
            assert not isp.sync(number).mismatch
    built = build_metrics(client, now.date())
    assert {each.metric.name: each.notes for each in built if each.notes or each.why_skipped} == {}

    closes = isp.sql(
        "SELECT DISTINCT fechado_em FROM ixc.fato_contratos_mes WHERE fechado_em > mes"
    )
    assert {row["fechado_em"] for row in closes} == {
        date(2025, 12, 1),
        *(date(2026, month, 1) for month in (1, 2, 3)),
    }
    for table in ("kpi_movimento_mrr", "kpi_mrr", "kpi_recebimentos", "kpi_inadimplencia"):
        assert not isp.sql(f"SELECT _notes FROM ixc.{table} WHERE _notes IS NOT NULL")
    for figure in MOVEMENTS:
        assert isp.value(f"SELECT max({figure}) FROM ixc.kpi_movimento_mrr") > 0, figure

    def values(column, table):
        return {
            row["value"] for row in isp.sql(f"SELECT DISTINCT {column} AS value FROM ixc.{table}")
        }

    states = {"Ativo", "Bloqueado", "Isento", "Suspenso", "Cancelado", "Negativado"}
    assert values("situacao", "fato_contratos") == states
    assert values("situacao", "fato_ordens_servico") == {"Aberta", "Finalizada"}
    assert values("retorno", "fato_ordens_servico") == {True, False}
    assert values("pago_em_dia", "fato_titulos") == {True, False, None}
    assert values("por_inadimplencia", "fato_contratos_periodos") == {True, False}
    assert values("faturado_mensal = mrr", "fato_contratos") == {True, False, None}
    assert len(values("(filial, cidade)", "fato_ordens_servico")) == 6
