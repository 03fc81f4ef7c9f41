"""From the simulator to the file."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from datetime import date, datetime

import pytest
from PIL import Image

from ixc_assets.config import load_config
from ixc_assets.config.report import ReportConfig
from ixc_assets.errors import IxcAssetsError
from ixc_assets.metrics.report import reading
from ixc_assets.metrics.report.definitions import MOVEMENTS
from ixc_assets.metrics.report.document import month_report, write_report
from ixc_assets.metrics.report.figures import Figures
from ixc_assets.metrics.report.pdf import PdfUnavailableError
from ixc_assets.metrics.report.reading import read_records
from ixc_assets.simulator import Provider
from ixc_assets_tests.harness import CLIENT, build_metrics, program
from ixc_assets_tests.metrics.business import STREAMS
from ixc_assets_tests.metrics.report.pages import FEBRUARY, JANUARY, MARCH, card, part, text_of

# Each figure of February, as the `kpi_` tables have it.
IN_KPI_TABLES = {
    "kpi_contratos WHERE mes = '2026-02-01'": "ativos, ativacoes, reativacoes, cancelamentos, churn, "
    "taxa_churn, ativacoes_no_ixc, churn_no_ixc",
    "kpi_movimento_mrr WHERE mes = '2026-02-01'": f"final AS mrr, {', '.join(MOVEMENTS)}",
    "kpi_faturamento WHERE mes = '2026-02-01'": "faturado, pago_em_dia, pago_com_atraso, "
    "em_aberto AS vencido",
    "kpi_recebimentos WHERE dia::text LIKE '2026-02%'": "sum(valor_liquido) AS caixa",
    "kpi_ordens_servico WHERE mes = '2026-02-01'": "sum(ordens) AS ordens",
    "kpi_inadimplencia WHERE dia = '2026-03-01'": "sum(valor) AS divida, "
    "sum(valor_contratos_ativos) AS divida_de_ativos, sum(valor_contratos_ativos) AS atraso",
    "kpi_mrr WHERE dia = '2026-03-01'": "sum(contratos_bloqueados) AS bloqueados",
}


def load(business, *streams, **settings):
    business.use(*streams, **settings)
    business.sync()
    build_metrics(business.isp.client())


def write(isp, name="report.html", **options):
    assert write_report(load_config(isp.config), isp.folder / name, pytest.fail, **options) == []
    return (isp.folder / name).read_bytes()


def test_a_closed_month_agrees_with_the_kpi_tables_and_its_branches_and_cities_add_up(business):
    isp = business.isp
    isp.ixc.clock = datetime(2026, 1, 30)
    provider = Provider(isp.ixc, customers=80, invoices_kept=4)
    business.use(*STREAMS)
    contracts = isp.ixc.tables["cliente_contrato"]
    for night in (date(2026, 1, 30), FEBRUARY, MARCH):
        isp.ixc.clock = datetime(night.year, night.month, night.day, 2)
        provider.live_until_today()
        if night == MARCH:
            moved = next(r for r in contracts.rows() if (r["status"], r["id_filial"]) == ("A", "1"))
            contracts.update(int(moved["id"]), id_filial="2")
        business.sync()
        build_metrics(isp.client(), night)
    client = isp.client()
    whole = Figures.of(read_records(client, MARCH, FEBRUARY), "")
    for rows, columns in IN_KPI_TABLES.items():
        [expected] = isp.sql(f"SELECT {columns} FROM ixc.{rows}".replace("%", "%%"), [])
        assert {name: round(whole[name].sure, 6) for name in expected} == expected
    assert whole.movement()["transferidos"].amount == 0
    assert whole["abertas"].amount == isp.value(
        """SELECT count(*) FROM ixc.ordens_servico WHERE data_abertura < '2026-03-01'
           AND (status <> 'F' OR data_fechamento >= '2026-03-01')"""
    )
    for dimension in ("branch", "city"):
        places = whole.split(dimension)
        assert len(places) > 2
        for name in ("ativos", "mrr", "atraso", "saldo", "churn"):
            assert sum(place[name].amount for place in places) == whole[name].amount

    page = month_report(client, FEBRUARY).html
    assert "Pode estar" not in page
    for customer in isp.ixc.tables["cliente"].rows():
        for column in ("razao", "cnpj_cpf", "hotsite_email", "telefone_celular", "endereco"):
            assert customer[column] not in page

    names = {row["id"]: row["fantasia"] for row in isp.sql("SELECT id, fantasia FROM ixc.filiais")}
    branch = month_report(client, FEBRUARY, 2).html
    assert [name for name in names.values() if name in branch] == [names[2]]
    assert "Pode estar" not in branch
    assert "Transferências entre filiais +1 " in part(branch, "A base cresceu?")
    assert "Transferências entre filiais +R$" in part(branch, "Por que a receita mudou?")
    orders = isp.value(
        """SELECT count(*) FROM ixc.fato_ordens_servico WHERE id_filial = 2 AND finalizada
           AND date_trunc('month', data_fechamento) = '2026-02-01'"""
    )
    assert f"Ordens de serviço finalizadas {orders} " in text_of(branch)
    with pytest.raises(IxcAssetsError, match=rf"no branch 9\. Its branches are: 1 \({names[1]}\)"):
        month_report(client, FEBRUARY, 9)

    first_close = month_report(client, JANUARY).html
    assert "Variação desde dezembro n/d" in part(first_close, "Por que a receita mudou?")
    assert card(month_report(client, date(2025, 12, 1)).html, "Receita recorrente") == "n/d [1]"

    # It reads neither today's prices nor any stream's table.
    isp.sql("UPDATE ixc.fato_contratos SET mrr = 1, valor_mensal = 1")
    isp.sql(f"DROP TABLE {', '.join(f'ixc.{name}' for name in STREAMS)} CASCADE")
    assert month_report(client, FEBRUARY).html == page


def test_the_command_writes_a_first_day_as_html_and_as_pdf(business, monkeypatch):
    isp = business.isp
    business.contract(id_filial=1)
    business.invoice(valor="100.00")
    load(business, "contratos", titulos={"where": ["status = A"]})
    monkeypatch.setenv("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    result = isp.cli("report", "--branch", "1", "--output", "dono.PDF")
    assert (result.returncode, result.stderr) == (0, "")
    assert str(isp.folder / "dono.PDF") in result.stdout
    command = [program("pdftotext"), isp.folder / "dono.PDF", "-"]
    assert "Filial: nº 1" in subprocess.check_output(command, text=True)
    result = isp.cli("report", "--month", "11/2026", "--output", "dono.html")
    assert (result.returncode, "2026-11" in result.stderr) == (2, True)

    page = write(isp).decode()
    assert "mês em andamento" in page
    assert card(page, "Contratos ativos").startswith("1 ")
    assert card(page, "Atraso dos ativos").startswith("R$ 100 [")
    assert "Recebemos do IXC só uma parte dos dados de títulos" in page
    assert re.fullmatch(
        r"Sem dados\.\[(\d)\] \[\1\] Ainda não .*", part(page, "Como foi o atendimento?")
    )

    del business.endpoints["titulos"]  # Its tables stay, and are no longer updated.
    business.use()
    billing = part(write(isp).decode(), "Quanto do faturado foi pago?")
    assert "Ainda não recebemos do IXC os dados de títulos" in billing


def test_a_figure_whose_rows_have_no_branch_is_unknown_for_a_branch(business):
    business.contract(id_filial=1)
    business.invoice(valor="100.00", filial_id=1, data_vencimento="2026-02-10")
    load(business, "contratos", titulos={"exclude": ["filial_id"]})
    whole, branch = (write(business.isp, month=FEBRUARY, branch=b).decode() for b in (None, 1))
    assert "em fevereiro R$ 100" in part(whole, "Quanto do faturado foi pago?")
    assert part(branch, "Quanto do faturado foi pago?").startswith("Sem dados.")


def test_a_build_that_ends_while_the_report_reads_is_not_seen(business, monkeypatch):
    business.contract()
    load(business, "contratos")

    def between_two_queries(*_):
        business.isp.sql("DELETE FROM ixc.fato_contratos_mes")
        return 0

    monkeypatch.setattr(reading, "same_days", between_two_queries)
    assert card(write(business.isp).decode(), "Contratos ativos").startswith("1 ")


def test_the_consultants_logo_is_embedded_and_a_bad_one_is_left_out_with_a_warning(business):
    business.contract()
    load(business, "contratos")
    logo = business.isp.folder / "logo.png"
    settings = ReportConfig(logo=logo, prepared_by="Ana & Rui")
    client = replace(business.isp.client(), display_name="Minha Fibra", report=settings)
    for content, warning in (
        (None, "Cannot read the logo"),
        (b"<svg/>", "not a PNG or JPEG"),
        (b"\xff\xd8\xff" + bytes(500_000), "too large"),
    ):
        if content:
            logo.write_bytes(content)
        report = month_report(client, None)
        assert warning in report.warnings[0]
        assert "<img" not in report.html
    Image.new("RGB", (40, 20)).save(logo, "JPEG")
    report = month_report(client, None)
    assert '<img src="data:image/jpeg;base64,' in report.html
    assert re.search("Minha Fibra .* Preparado por Ana & Rui", text_of(report.html))
    assert report.warnings == []
    assert b"/DCTDecode" in report.pdf()
    misspelled = replace(client, report=ReportConfig(mistake="`lgo` is unknown."))
    assert month_report(misspelled, None).warnings == ["`lgo` is unknown."]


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
    config, path, warnings = load_config(isp.config), isp.folder / "all.html", []
    named = {CLIENT: replace(config.clients[CLIENT], display_name="Minha Fibra")}
    config = replace(config, clients=config.clients | named)
    errors = write_report(config, path, warnings.append, FEBRUARY)
    assert re.search("quebrada.*timezone.*nova: The tables that", " ".join(map(str, errors)))
    assert "lack `metrics: true`: desligada" in warnings[0]
    text = text_of(path.read_text("utf-8"))
    assert "Não foi possível ler os indicadores de quebrada e nova." in text
    assert "Tamanho em fevereiro de 2026 Provedor Ativos Saldo Receita Minha Fibra 1 0 n/d" in text
    with pytest.raises(IxcAssetsError, match="--branch works on one client"):
        write_report(config, path, warnings.append, branch=1)

    write_report(config.only(CLIENT), path, pytest.fail)
    assert not re.search(r"\bnova\b|quebrada|desligada", path.read_text("utf-8"))


@pytest.mark.empty_database
def test_errors_say_what_to_do_and_leave_the_last_report_whole(business, monkeypatch):
    isp = business.isp
    with pytest.raises(IxcAssetsError, match="Metrics are off .* Set `metrics: true`"):
        write(isp)
    business.use("contratos")
    with pytest.raises(IxcAssetsError, match=f"Run `ixc-assets sync --client {CLIENT}.*` once"):
        write(isp)
    assert isp.everything_stored() == "[]"
    load(business)
    with pytest.raises(IxcAssetsError, match="The month 2099-01 has not begun"):
        write(isp, month=date(2099, 1, 1))
    with pytest.raises(IxcAssetsError, match="Cannot write the report to .*: Is a directory"):
        write(isp, ".")

    monkeypatch.setitem(sys.modules, "weasyprint", None)
    with pytest.raises(PdfUnavailableError, match="A PDF needs WeasyPrint"):
        write(isp, "report.pdf")
    last, files = write(isp), set(isp.folder.iterdir())
    assert isp.folder / "report.pdf" not in files

    def disk_is_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(IxcAssetsError, match="No space left on device"):
        write(isp, month=FEBRUARY)
    assert ((isp.folder / "report.html").read_bytes(), set(isp.folder.iterdir())) == (last, files)
