"""`dbt-sources`, with no dbt. `make dbt` gives its output to the real one."""

import jinja2
import pytest
import yaml

from ixc_assets.cli.commands.dbt_sources import print_sources
from ixc_assets.config import load_config
from ixc_assets.defs import build_definitions
from ixc_assets.errors import ConfigError
from ixc_assets_tests.harness import build_metrics, free_port, rows
from ixc_assets_tests.neighbours import Neighbours


@pytest.fixture
def isps(isp, monkeypatch):
    monkeypatch.setenv("IXC_ASSETS_CONFIG", str(isp.config))
    neighbours = Neighbours(isp)
    neighbours.add("norte-sp", rows(1, cpf="1", **{"{{ odd }}": "x"}))
    neighbours.add("sul", rows(1, cpf="2"))
    return neighbours


@pytest.fixture
def printed(isp, isps, capsys):
    def run(database_of=None, status=0):
        isp.config.write_text(yaml.safe_dump(isps.clients))
        assert print_sources(isp.config, None, None, database_of) == status
        output = capsys.readouterr()
        found = yaml.safe_load(output.out)["sources"]
        return {f"{s['name']}.{t['name']}": t for s in found for t in s["tables"]}, output.err

    return run


def rendered(text):
    return jinja2.Template(text).render()


def columns(table):
    return {rendered(column["name"]): column for column in table["columns"]}


def test_each_source_has_its_real_columns_its_key_tests_and_its_asset_key(isp, isps, printed):
    isps.sync("norte-sp", hash=["cpf"], history=True)
    isps.sync("sul")
    tables, _ = printed()
    relations = {"norte_sp.titulos", "norte_sp.titulos_history", "sul.titulos", "todos.titulos"}
    assert tables.keys() == {*relations, "etl.deleted_rows"}
    for name in relations:
        assert columns(tables[name]).keys() == isp.sql(f"TABLE {name}")[0].keys()
    norte = tables["norte_sp.titulos"]
    assert columns(norte)["id"]["data_tests"] == ["unique", "not_null"]
    assert columns(norte)["cpf"]["description"].startswith("Hashed")
    keys = [key.path for key in build_definitions(isp.config).resolve_all_asset_keys()]
    members = tables["todos.titulos"]["config"]["meta"]["ixc_assets"]["deps"]
    assert norte["config"]["meta"]["dagster"]["asset_key"] == members[0]
    assert len([key for key in keys if key in members]) == 2


def test_freshness_is_the_last_success_and_a_unions_is_its_oldest_members(isp, isps, printed):
    def loaded_at(table):
        return isp.value(rendered(printed()[0][table]["config"]["loaded_at_query"]))

    isps.sync("norte-sp")
    assert loaded_at("todos.titulos").year == 1970
    isps.sync("sul", "norte-sp")
    assert loaded_at("norte_sp.titulos") > isp.value("SELECT max(_synced_at) FROM todos.titulos")
    assert loaded_at("todos.titulos") == loaded_at("sul.titulos") < loaded_at("norte_sp.titulos")
    isps.clients["sul"]["enabled"] = False
    assert printed()[0]["sul.titulos"]["config"]["freshness"] is None
    assert loaded_at("todos.titulos") == loaded_at("norte_sp.titulos")


@pytest.mark.empty_database
def test_a_code_is_described_in_portuguese_and_in_english(isps, printed):
    isps.endpoint("sul")["api_endpoint"] = "fn_areceber"
    assert "A = A receber (open)" in columns(printed()[0]["sul.titulos"])["status"]["description"]


def test_text_stays_text_under_jinja(isp, isps, printed):
    text = "A {{ 1 / 0 }} {% raw %} {# b #} {{{ c"
    isps.clients["sul"]["etl_schema"] = 'e"{{ 1 }}'
    isps.sync("sul", description=text)
    table = printed()[0]["sul.titulos"]
    assert rendered(table["description"]).startswith(text)
    assert isp.value(rendered(table["config"]["loaded_at_query"])).year > 1970


@pytest.mark.parametrize("dsn", ["${UNSET_DSN}", "postgresql://u:${UNSET}@127.0.0.1/d", "down"])
@pytest.mark.empty_database
def test_it_falls_back_on_the_catalog_without_secrets_or_a_database(isps, printed, dsn):
    for client in isps.clients.values():
        down = f"postgresql://u@127.0.0.1:{free_port()}/d"
        client.update(postgres_dsn=down if dsn == "down" else dsn, hash_key=None)
        client["api"]["token"] = "${UNSET_TOKEN}"
        client["endpoints"] = [{"name": "titulos", "hash": ["obs"], "exclude": ["valor"]}]
        dsn = client["postgres_dsn"]
    tables, warnings = printed()
    assert "the columns come from the catalog" in warnings
    listed = columns(tables["todos.titulos"]).keys()
    assert listed >= {"_client", "id", "status", "obs_hashed"}
    assert not listed & {"valor", "obs", "gerencianet_token"}


@pytest.mark.empty_database
def test_a_broken_client_fails_the_command_and_the_others_are_printed(isps, printed):
    isps.clients["sul"]["timezone"] = "nowhere"
    tables, errors = printed(status=1)
    assert "sul.timezone" in errors
    assert "norte_sp.titulos" in tables


@pytest.mark.empty_database
def test_one_file_is_for_one_database(isps, printed):
    isps.clients["sul"]["postgres_dsn"] += "_other"
    with pytest.raises(ConfigError, match="--database-of and one of: norte-sp, sul"):
        printed()
    assert "sul.titulos" not in printed("norte-sp")[0]


def test_metrics_are_sources_in_the_client_and_in_the_union(isp, isps, printed):
    isps.clients["sul"]["metrics"] = True
    isp.source.load(rows(1))
    isps.sync("sul", api_endpoint="fn_areceber")
    tables, _ = printed()
    build_metrics(load_config(isp.config).clients["sul"])
    metrics = ("fato_titulos", "kpi_inadimplencia", "kpi_faturamento")
    assert {name for name in tables if "kpi_" in name or "fato_" in name} == {
        f"{schema}.{metric}" for schema in ("sul", "todos") for metric in metrics
    }
    for table in ("sul.fato_titulos", "sul.kpi_inadimplencia"):
        assert list(columns(tables[table])) == list(isp.sql(f"TABLE {table}")[0])
    meta = tables["todos.kpi_inadimplencia"]["config"]["meta"]
    assert meta["ixc_assets"]["deps"] == [["sul", "kpi_inadimplencia"]]
