"""The docs' examples, run against the demo's data."""

import re
import runpy
import textwrap
from collections import Counter
from datetime import datetime

import dagster as dg
import pytest
import yaml
from psycopg2.extensions import parse_dsn

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.config import load_config
from ixc_assets.defs import build_definitions
from ixc_assets.simulator import Provider, Simulator
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets_tests.harness import HASH_KEY, build_metrics, read_health, row, sync_stream
from ixc_assets_tests.project.manual import PAGES

CLIENT_BLOCK = """\
minha-empresa:
  postgres_dsn: ${WAREHOUSE_DSN}
  api:
    base_url: https://ixc.example.com
    token: ${IXC_TOKEN}
  endpoints:
"""


def blocks(language, *pages):
    texts = (PAGES[page].read_text() for page in pages or sorted(PAGES))
    return [block for text in texts for block in re.findall(f"```{language}\n(.*?)```", text, re.S)]


@pytest.fixture
def project(isp, monkeypatch):
    isp.ixc.clock = None
    monkeypatch.chdir(isp.folder)
    for name in ("IXC_TOKEN", "NORTE_TOKEN", "SUL_TOKEN"):
        monkeypatch.setenv(name, isp.ixc.token)
    monkeypatch.setenv("WAREHOUSE_DSN", isp.dsn)
    monkeypatch.setenv("IXC_ASSETS_HASH_KEY", HASH_KEY)
    for module in blocks("python"):
        (isp.folder / re.match(r"# (\w+\.py)", module)[1]).write_text(module)


@pytest.fixture
def provider(isp, project):
    return Provider(isp.ixc)


@pytest.fixture(scope="module")
def demo_tables():
    """For the tests that change no row, because they take half a second to make."""
    Provider(ixc := Simulator())
    return ixc.tables


def sync(isp, example):
    """Takes a whole config, or only entries of `endpoints`."""
    text = CLIENT_BLOCK + textwrap.indent(example, "    ") if example.startswith("- ") else example
    isp.config.write_text(re.sub(r"https://ixc.example.com\S*", isp.ixc.base_url, text))
    config = load_config(isp.config)
    assert not config.broken
    run_id = str(datetime.now())
    outcomes = []
    for client in config.clients.values():
        run = Run(run_id, tuple(stream.name for stream in client.streams), Options())
        outcomes += [sync_stream(client, stream, run) for stream in client.streams]
    return outcomes


def sql_with(words):
    [statement] = [block for block in blocks("sql") if words in block]
    return statement


def recipe(isp, words, *replacement):
    statement = sql_with(words)
    found = isp.sql(statement.replace(*replacement) if replacement else statement)
    assert len(found) > 1
    return [tuple(line.values()) for line in found]


OTHER_FILES = ("# values.yaml", "# defs/", "# dagster.yaml")
WITH_MARIADB = blocks("yaml", "mariadb.md")
CONFIGS = [
    block
    for block in blocks("yaml")
    if not (block.lstrip().startswith(OTHER_FILES) or block in WITH_MARIADB)
]


@pytest.mark.parametrize("example", CONFIGS, ids=range(len(CONFIGS)))
def test_each_config_example_syncs(isp, project, demo_tables, example):
    isp.ixc.tables = demo_tables
    outcomes = sync(isp, example)
    assert outcomes
    assert all(
        outcome.table_rows and not (outcome.mismatch or outcome.rescued) for outcome in outcomes
    )


def test_the_mariadb_examples_sync_as_the_documented_user(isp, erp, project, monkeypatch):
    statements = "".join(blocks("mysql"))
    for statement in statements.replace("ixcprovedor", erp.name).splitlines():
        erp.sql(statement)
    dsn = f"mariadb://leitor:choose-a-long-one@127.0.0.1:{erp.server.port}/{erp.name}"
    monkeypatch.setenv("IXC_DSN", dsn)
    for table in ("cliente", "fn_areceber", "fn_movim_finan", "outra_tabela"):
        erp.fill(3, table, id_receber=("int", "seq"))
        isp.ixc.add_table(table, [row(n, valor=f"{n}.00", obs=f"obs {n}") for n in (1, 2, 3)])
    for example in WITH_MARIADB:
        assert all(outcome.table_rows and not outcome.mismatch for outcome in sync(isp, example))


def test_the_schema_example_and_the_manuals_queries_work_as_written(isp, provider):
    sync(isp, "- stream: my_streams:ClienteStream\n- name: contratos\n")
    assert read_health(*load_config(isp.config).clients.values())
    statements = blocks("sql", "streams.md", "operations.md")
    rescued, dead_letters, unhealthy = map(isp.sql, statements)
    without_email = [row["id"] for row in isp.ixc.tables["cliente"].rows() if not row["email"]]
    assert sorted(row["record"]["id"] for row in dead_letters) == sorted(without_email)
    assert [(row["stream"], row["state"]) for row in unhealthy] == [("clientes", "dead letters")]
    assert not rescued


def test_the_launchpad_options_are_accepted_where_the_manual_puts_them(isp):
    job = build_definitions(isp.config).resolve_job_def("minha_empresa_sync")
    text = "".join(page.read_text() for page in PAGES.values())
    found = dict(re.findall(r"set `(\w+)` under `(resources[\w.]+)`", text))
    for option, value in {"allow_mass_delete": True, "only_keys": [1]}.items():
        config = {option: value}
        for key in reversed(found[option].split(".")):
            config = {key: config}
        assert dg.validate_run_config(job, config)


def test_the_storage_that_the_helm_values_give_opens(dagster_storage, tmp_path):
    """The chart writes `postgres_db` for each of the three storages, and `scheme` only if it is set."""
    [values] = (block for block in blocks("yaml") if block.startswith("# values.yaml"))
    scheme = yaml.safe_load(values).get("postgresql", {}).get("postgresqlScheme")
    dsn = parse_dsn(dagster_storage)
    database = {
        "username": dsn["user"],
        "password": dsn["password"],
        "hostname": dsn["host"],
        "db_name": dsn["dbname"],
        "port": int(dsn["port"]),
        "params": {},
        **({"scheme": scheme} if scheme else {}),
    }
    classes = {"run": "Run", "event_log": "EventLog", "schedule": "Schedule"}
    storages = {
        f"{name}_storage": {
            "module": "dagster_postgres",
            "class": f"Postgres{kind}Storage",
            "config": {"postgres_db": database},
        }
        for name, kind in classes.items()
    }
    with dg.DagsterInstance.local_temp(str(tmp_path), overrides=storages) as instance:
        instance.report_runless_asset_event(dg.AssetMaterialization("titulos"))
        assert instance.get_asset_keys() == [dg.AssetKey("titulos")]


def test_the_downstream_asset_example_reads_the_table(isp, provider, instance):
    sync(isp, "- name: contratos\n")
    isp.sql("DROP TABLE minha_empresa.contratos")
    job = runpy.run_path("my_definitions.py")["defs"].resolve_implicit_global_asset_job_def()
    assert dg.AssetKey("contratos_ativos") in job.asset_layer.executable_asset_keys
    active = sum(row["status"] == "A" for row in isp.ixc.tables["cliente_contrato"].rows())
    assert job.execute_in_process(instance=instance).output_for_node("contratos_ativos") == active


def test_the_metrics_example_builds_every_metric(isp, provider):
    sync(isp, blocks("yaml", "metrics.md")[0])
    built = build_metrics(load_config(isp.config).clients["minha-empresa"])
    assert [bool(each.rows) for each in built] == [True] * len(METRICS)
    assert [note for each in built for note in each.notes if note.makes_null] == []


def test_contracts_by_status_on_a_past_date(isp, provider):
    past = {}
    for _ in range(3):
        sync(isp, "- {name: contratos, history: true}\n")
        contracts = isp.ixc.tables["cliente_contrato"].rows()
        counts = Counter((row["status"], row["status_internet"]) for row in contracts)
        past[isp.value("SELECT now()::text")] = {
            (*status, count) for status, count in counts.items()
        }
        provider.work_a_day()
    assert len(set(map(frozenset, past.values()))) == 3
    for then, expected in past.items():
        found = recipe(isp, "_history", "2026-03-31 23:59:59 America/Sao_Paulo", then)
        assert set(found) == expected


def test_the_queries_across_isps_count_customers_and_follow_changes(isp, provider):
    [config] = blocks("yaml", "modelling.md")
    changes, customers = sql_with("is_gone"), sql_with("customers_with_open_invoices")
    invoices = isp.ixc.tables["fn_areceber"]
    sync(isp, config)
    before = {int(row["id"]): row for row in invoices.rows()}
    owing = {row["id_cliente"] for row in before.values() if row["status"] == "A"}
    assert [tuple(line.values()) for line in isp.sql(customers)] == [
        ("norte", len(owing)),
        ("sul", len(owing)),
    ]
    watermark = isp.value("SELECT max(_synced_at)::text FROM norte.titulos")
    provider.work_a_day()
    sync(isp, config)
    after = {int(row["id"]): row for row in invoices.rows()}
    expected = {
        key: key not in after for key in before | after if before.get(key) != after.get(key)
    }
    found = isp.sql(changes.replace("2026-03-31 02:00:00-03", watermark))
    assert {line["id"]: line["is_gone"] for line in found} == expected
    assert set(expected.values()) == {True, False}
