"""From the simulator to the file."""

import re
from datetime import datetime
from decimal import Decimal

import pytest

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.config import load_config
from ixc_assets.errors import IxcAssetsError
from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.document import write_report
from ixc_assets.simulator import Provider
from ixc_assets_tests.harness import CLIENT, build_metrics
from ixc_assets_tests.metrics.business import STREAMS
from ixc_assets_tests.metrics.report.pages import card, section, text_of


def report(isp):
    path = isp.folder / "report.html"
    assert write_report(load_config(isp.config), path, pytest.fail) == []
    return path.read_text("utf-8")


def load(business, *streams, **settings):
    business.use(*streams, **settings)
    business.sync()
    build_metrics(business.isp.client())


def test_the_command_reports_an_isps_first_day_without_any_subscribers_data(business):
    isp = business.isp
    isp.ixc.clock = None
    Provider(isp.ixc, customers=30)
    load(business, "clientes", *STREAMS)
    (isp.folder / "matplotlibrc").write_text("text.usetex: True")  # It must have no effect.
    result = isp.cli("report", "--client", CLIENT, "--output", "dono.html")
    assert (result.returncode, result.stderr) == (0, "")
    assert str(isp.folder / "dono.html") in result.stdout
    page, tables = (isp.folder / "dono.html").read_text("utf-8"), isp.ixc.tables

    today = datetime.now(isp.client().timezone).date()
    active = sum(row["status"] == "A" for row in tables["cliente_contrato"].rows())
    assert card(page, "Contratos ativos").startswith(f"{active} em {today:%d/%m/%Y}")
    debt = sum(
        Decimal(row["valor_aberto"])
        for row in tables["fn_areceber"].rows()
        if row["data_vencimento"] < str(today) and row["liberado"] == "S"
    )
    assert debt
    assert card(page, "Valor em atraso").startswith(text_of(formats.money(debt)))
    assert card(page, "Valor em atraso").endswith(f"As medições começaram em {today:%d/%m/%Y}.")
    assert page.count("Por enquanto há uma única medição") == 2
    assert "Pode estar incorreto" not in page
    for metric in METRICS:
        for part in (
            "<svg",
            "<table",
            "Como é contado",
            f"Dados lidos do IXC em {today:%d/%m/%Y} às",
        ):
            assert part in section(page, metric.name)
    for customer in tables["cliente"].rows():
        for column in ("razao", "cnpj_cpf", "hotsite_email", "telefone_celular", "endereco"):
            assert customer[column] not in page


def test_missing_columns_missing_streams_and_filters_are_explained_in_portuguese(business):
    business.add("motivos_cancelamento", motivo="Preço")
    business.contract()
    business.contract(status="I", data_acesso_desativado="2025-02-10", motivo_cancelamento=1)
    business.invoice()
    load(business, "contratos", "motivos_cancelamento", titulos={"where": ["status = A"]})
    page = report(business.isp)
    assert card(page, "Taxa de churn") == (
        "Não disponível O IXC não informa o campo “considerar_churn” da tabela de motivos de "
        "cancelamento."
    )
    assert "Taxa de churn Não disponível." in text_of(section(page, "kpi_contratos"))
    assert card(page, "Cancelamentos").startswith("0 até")
    assert card(page, "Valor recebido") == (
        "Não disponível A tabela de recebimentos não está configurada para ser copiada do IXC."
    )
    assert re.match(r"R\$ 100,00 \* em \S+ \* Pode estar incorreto", card(page, "Valor em atraso"))
    assert "Só uma parte da tabela de títulos a receber" in section(page, "kpi_inadimplencia")


def test_a_stale_lookup_table_puts_churn_in_doubt_and_does_not_backdate_the_activations(business):
    today = datetime.now(business.isp.client().timezone).date()
    business.add("motivos_cancelamento", motivo="Preço", considerar_churn="S")
    business.contract()
    business.contract(data_ativacao=today)
    business.use("contratos", "motivos_cancelamento")
    business.sync()
    business.isp.sql(
        """UPDATE etl.stream_runs SET finished_at = finished_at - interval '40 days'
           WHERE stream = 'motivos_cancelamento'"""
    )
    business.build("kpi_contratos")
    page = report(business.isp)
    assert card(page, "Ativações").startswith(f"1 até {today:%d/%m/%Y}")
    assert "Pode estar incorreto" in card(page, "Taxa de churn")
    assert "A cópia da tabela de motivos de cancelamento não está em dia." in page


def test_a_table_that_is_empty_all_null_or_no_longer_updated_shows_no_figure(business):
    business.invoice()
    business.add("ordens_servico", id_assunto=1)
    business.add("recebimentos", id_receber=1)
    load(business, "titulos", "ordens_servico", "recebimentos", "contratos", "motivos_cancelamento")
    del business.endpoints["titulos"]
    business.use()
    page = report(business.isp)
    assert "não está configurada" in card(page, "Valor em atraso")
    assert card(page, "Ordens fechadas").startswith("Não disponível O IXC não informa o campo")
    assert card(page, "Valor recebido").startswith("Não disponível O IXC não informa o campo")
    assert "não tem nenhum registro" in section(page, "kpi_churn")


def test_several_clients_are_compared_and_one_that_fails_does_not_stop_the_others(business):
    isp = business.isp
    business.contract()
    block = {"postgres_dsn": isp.dsn, "api": isp.api, "endpoints": ["contratos"]}
    isp.more_clients = {
        "nova": block | {"metrics": True},
        "quebrada": block | {"metrics": True, "timezone": "Nowhere"},
        "desligada": block,
    }
    load(business, "contratos")
    path, warnings = isp.folder / "all.html", []
    errors = write_report(load_config(isp.config), path, warnings.append)
    assert re.search("quebrada.*timezone.*nova: No metric has been", " ".join(map(str, errors)))
    assert "lack `metrics: true`: desligada" in warnings[0]
    text = text_of(path.read_text("utf-8"))
    assert "Não foi possível ler os indicadores de nova e quebrada." in text
    assert f"{CLIENT} 1 1 nova n/d n/d quebrada n/d n/d" in text

    write_report(load_config(isp.config).only(CLIENT), path, pytest.fail)
    assert not re.search("nova|quebrada|desligada", path.read_text("utf-8"))


@pytest.mark.empty_database
def test_errors_say_what_to_do_and_leave_no_file(business):
    isp = business.isp
    with pytest.raises(IxcAssetsError, match="Metrics are off .* Set `metrics: true`"):
        report(isp)
    business.use("contratos")
    with pytest.raises(IxcAssetsError, match=f"Run `ixc-assets sync --client {CLIENT}`"):
        report(isp)
    assert isp.everything_stored() == "[]"
    assert not (isp.folder / "report.html").exists()
    load(business)
    with pytest.raises(IxcAssetsError, match="Cannot write the report to .*: Is a directory"):
        write_report(load_config(isp.config), isp.folder, pytest.fail)
