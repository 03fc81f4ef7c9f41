"""Metrics, with readers and with `personal: exclude`."""

from ixc_assets.catalog import entries
from ixc_assets.catalog.metrics import METRICS
from ixc_assets_tests.admin.test_readers import readable, reader, url_of
from ixc_assets_tests.harness import CLIENT
from ixc_assets_tests.lifecycle import run

DEBT = "kpi_inadimplencia"


def test_readers_get_the_metrics_that_exist_and_those_built_later(business):
    isp = business.isp
    isp.settings["union_schema"] = "todos"
    business.invoice()
    business.use("titulos")
    business.sync()
    earlier = url_of(isp), url_of(isp, "--all")
    business.build(DEBT)
    assert [{name for name in readable(url) if "kpi_" in name} for url in earlier] == [
        {f"ixc.{DEBT}"},
        {f"ixc.{DEBT}", f"todos.{DEBT}"},
    ]
    reader(isp, "--all", "--remove")
    assert {f"ixc.{DEBT}", f"todos.{DEBT}"} <= readable(url_of(isp, "--all"))
    assert f"the table ixc.{DEBT}\n" in run(isp, "forget", "--client", CLIENT, "--yes")


def test_personal_exclude_costs_the_metrics_only_the_names_of_employees():
    assert [
        (source.name, column)
        for metric in METRICS.values()
        for source in metric.inputs
        for column in source.reads
        if source.name not in METRICS and entries()[source.name].is_personal(column)
    ] == [("vendedores", "nome"), ("funcionarios", "funcionario")]
