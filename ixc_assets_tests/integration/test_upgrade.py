"""What 0.1.0 stored opens whole, and the configs that its docs show keep working."""

import re
import runpy
import textwrap
from pathlib import Path

import pytest
from filelock import FileLock

from ixc_assets.config import load_config
from ixc_assets.simulator import Provider, Simulator
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets.warehouse.health import read_health
from ixc_assets_tests.harness import CLIENT, HASH_KEY, STAMP, sync_stream
from ixc_assets_tests.released.v0001 import source

RELEASED = Path(source.__file__).parent
ALWAYS_FULL, UNFINISHED = "cidades", "movimentos_financeiros"


def sync_all(isp):
    config = load_config(isp.config)
    assert not config.broken
    outcomes = {}
    for client in config.clients.values():
        run = Run(f"run {isp.ixc.stamp()}", tuple(s.name for s in client.streams), Options())
        outcomes |= {(client.name, s.name): sync_stream(client, s, run) for s in client.streams}
    return outcomes


@pytest.fixture
def released(isp, monkeypatch, tmp_path_factory):
    """The warehouse as 0.1.0 left it a moment ago, and its IXC."""
    isp.sql((RELEASED / "warehouse.sql").read_text())
    isp.sql("""UPDATE etl.staged_loads SET progressed_at = now();
               UPDATE etl.stream_runs SET started_at = now(), finished_at = now();
               UPDATE etl.pipeline_runs SET finished_at = now();
               UPDATE etl.dead_letters SET resolved_at = now() WHERE resolved_at IS NOT NULL""")
    source.write_config(isp.folder)
    monkeypatch.setenv("WAREHOUSE_DSN", isp.dsn)
    monkeypatch.setenv("IXC_TOKEN", isp.ixc.token)
    # The tests' workers share the one port.
    with (
        FileLock(tmp_path_factory.getbasetemp().parent / "port.lock"),
        Simulator(port=source.PORT) as ixc,
    ):
        source.fill(ixc)
        source.change(ixc)
        isp.ixc = ixc
        yield isp


def contents(isp):
    names = isp.sql(
        "SELECT tablename FROM pg_tables WHERE schemaname = 'ixc' AND tablename !~ '^_'"
    )
    tables = [f"ixc.{each['tablename']}" for each in names if each["tablename"] != UNFINISHED]
    row = "to_jsonb(t) - '_synced_at' - 'run_id'"
    return {
        t: isp.sql(f"SELECT {row} FROM {t} t ORDER BY 1") for t in [*tables, "etl.dead_letters"]
    }


def test_a_released_warehouse_upgrades_whole_with_no_needless_full_load(released):
    isp = released
    isp.sql("""CREATE VIEW painel AS SELECT * FROM ixc.vendas;
               CREATE VIEW saude AS SELECT * FROM etl.stream_health;
               GRANT SELECT ON etl.stream_health TO PUBLIC""")
    before = contents(isp)
    assert len(before) == 10
    assert {h.stream: h.problems for h in read_health(isp.client()) if h.problems} == {
        "clientes": ["dead letters"],
        UNFINISHED: ["last run failed"],
    }
    outcomes = {stream: outcome for (_, stream), outcome in sync_all(isp).items()}
    assert contents(isp) == before
    assert {stream for stream, outcome in outcomes.items() if outcome.full} == {
        ALWAYS_FULL,
        UNFINISHED,
    }
    assert (outcomes[UNFINISHED].resumed, outcomes[UNFINISHED].table_rows) == (True, 20)
    assert not any(outcome.mismatch or outcome.stamp_warning for outcome in outcomes.values())
    assert isp.value("SELECT count(_synced_at) FROM ixc.clientes") == 18
    assert isp.value("SELECT has_table_privilege('public', 'etl.stream_health', 'SELECT')")
    assert [health.stream for health in read_health(isp.client()) if health.problems] == [
        "clientes"
    ]
    assert not isp.staging_tables()

    isp.pass_time(hours=1)
    isp.ixc.tables["cliente"].update(2, razao="Dois", **{STAMP: isp.ixc.stamp()})
    again = sync_all(isp)
    assert [stream for (_, stream), outcome in again.items() if outcome.full] == [ALWAYS_FULL]
    hashes = isp.sql("SELECT cnpj_cpf FROM ixc.clientes_history WHERE id = 2")
    assert hashes == [hashes[0]] * 2


def test_what_changed_before_the_upgrade_arrives_by_the_new_defaults(released):
    isp, tables = released, released.ixc.tables
    tables["vd_saida"].update(3, status="C", **{STAMP: isp.ixc.stamp()})
    tables["fn_areceber"].update(17, status="R")
    tables["fn_movim_finan"].update(2, credito="7", **{STAMP: isp.ixc.stamp()})
    tables["radacct"].update(18, acctstoptime="2026-01-02 00:00:00")
    tables["su_oss_chamado_mensagem"].put({"id": "21", "mensagem": "Nova"})
    isp.pass_time(hours=1)
    isp.sync(3, keys=(1,))
    assert not sync_all(isp)[CLIENT, "vendas"].full
    [found] = isp.sql("""SELECT (SELECT status FROM ixc.vendas WHERE id = 3) AS sale,
        (SELECT status FROM ixc.titulos WHERE id = 17) AS invoice,
        (SELECT credito FROM ixc.movimentos_financeiros WHERE id = 2) AS credit,
        (SELECT count(acctstoptime) FROM ixc.conexoes) AS closed,
        (SELECT max(id) FROM ixc.ordens_servico_mensagens) AS message""")
    assert found == {"sale": "C", "invoice": "R", "credit": 7, "closed": 18, "message": 21}


def test_a_released_table_keeps_its_hashes_when_etl_is_lost_before_the_upgrade(released):
    before = contents(released)
    released.sql("DROP SCHEMA etl CASCADE")
    sync_all(released)
    assert contents(released) | {"etl.dead_letters": None} == before | {"etl.dead_letters": None}
    assert not released.staging_tables()


@pytest.mark.parametrize(
    "example", sorted(RELEASED.glob("documented/*.yml")), ids=lambda path: path.stem
)
def test_the_configs_that_the_released_docs_show_still_sync(isp, monkeypatch, instance, example):
    Provider(isp.ixc, customers=10)
    monkeypatch.chdir(isp.folder)
    for name in ("IXC_TOKEN", "NORTE_TOKEN", "SUL_TOKEN"):
        monkeypatch.setenv(name, isp.ixc.token)
    monkeypatch.setenv("WAREHOUSE_DSN", isp.dsn)
    monkeypatch.setenv("IXC_ASSETS_HASH_KEY", HASH_KEY)
    for module in RELEASED.glob("documented/*.py.txt"):
        (isp.folder / module.stem).write_text(module.read_text())
    text = example.read_text()
    if text.startswith("- "):
        client = (RELEASED / "documented" / "readme-1.yml").read_text().partition("    - ")[0]
        text = client + textwrap.indent(text, "    ")
    isp.config.write_text(re.sub(r"https://ixc.example.com\S*", isp.ixc.base_url, text))
    outcomes = sync_all(isp)
    assert all(outcome.table_rows and not outcome.mismatch for outcome in outcomes.values())
    if example.stem == "readme-1":
        job = runpy.run_path("my_definitions.py")["defs"].resolve_implicit_global_asset_job_def()
        assert (CLIENT, "contratos") in outcomes
        assert job.execute_in_process(instance=instance).output_for_node("contratos_ativos") > 0
