"""What each release stored opens whole, and the configs that its docs show keep working."""

import json
import random
import re
import runpy
import textwrap
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

from ixc_assets.config import load_config
from ixc_assets.defs.internals.storage import write_value
from ixc_assets.defs.watch.tick import watch
from ixc_assets.simulator import Provider, Simulator
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets_tests.harness import (
    CLIENT,
    HASH_KEY,
    NOON,
    STAMP,
    build_metrics,
    query,
    read_health,
    sync_stream,
)
from ixc_assets_tests.released.v0001 import source as v0001
from ixc_assets_tests.released.v0002 import source as v0002

V0001, V0002 = Path(v0001.__file__).parent, Path(v0002.__file__).parent
IN_DAGSTER = json.loads((V0002 / "dagster.json").read_text())
MADE_AT = datetime.fromisoformat(IN_DAGSTER["made_at"])
DOCUMENTED = sorted(V0001.parent.glob("*/documented/*.yml"))
EXAMPLES = {path.read_text(): path for path in DOCUMENTED if not path.match("mariadb-*")}
ALWAYS_FULL, UNFINISHED = "cidades", "movimentos_financeiros"


def sync_all(isp):
    config = load_config(isp.config)
    assert not config.broken
    outcomes = {}
    for client in config.clients.values():
        run = Run(f"run {isp.ixc.now_as_text()}", tuple(s.name for s in client.streams), Options())
        outcomes |= {(client.name, s.name): sync_stream(client, s, run) for s in client.streams}
    return outcomes


@contextmanager
def serving(source, isp, monkeypatch, tmp_path_factory):
    """The release's config, and its IXC as it was at the last sync."""
    source.write_config(isp.folder)
    monkeypatch.setenv("WAREHOUSE_DSN", isp.dsn)
    monkeypatch.setenv("IXC_TOKEN", isp.ixc.token)
    # The tests' workers share the one port.
    with (
        FileLock(tmp_path_factory.getbasetemp().parent / f"port-{source.PORT}.lock"),
        Simulator(port=source.PORT) as ixc,
    ):
        source.fill(ixc)
        source.change(ixc)
        isp.ixc = ixc
        yield isp


@pytest.fixture
def released(isp, monkeypatch, tmp_path_factory):
    """The warehouse as 0.1.0 left it a moment ago."""
    isp.sql((V0001 / "warehouse.sql").read_text())
    isp.sql("""UPDATE etl.staged_loads SET progressed_at = now();
               UPDATE etl.stream_runs SET started_at = now(), finished_at = now();
               UPDATE etl.pipeline_runs SET finished_at = now();
               UPDATE etl.dead_letters SET resolved_at = now() WHERE resolved_at IS NOT NULL""")
    with serving(v0001, isp, monkeypatch, tmp_path_factory):
        yield isp


@pytest.fixture
def second_release(isp, monkeypatch, tmp_path_factory):
    """The warehouse as 0.2.0 left it a moment ago."""
    with serving(v0002, isp, monkeypatch, tmp_path_factory):
        isp.sql(made_just_now((V0002 / "warehouse.sql").read_text()))
        yield isp


def made_just_now(stored, made_at=MADE_AT):
    """Moves the times of our own clock. Those of IXC's clock are months earlier, and stay."""
    age = datetime.now(UTC) - made_at

    def moved(match):
        moment = datetime.fromisoformat(match[0]).replace(tzinfo=UTC)
        if (made_at - moment).days > 7:
            return match[0]
        return f"{moment + age:%Y-%m-%d{match[1]}%H:%M:%S}"

    return re.sub(r"\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d", moved, stored)


def contents(isp):
    names = isp.sql(
        """SELECT table_schema || '.' || table_name AS name FROM information_schema.tables
           WHERE (table_schema = 'todos' OR table_schema IN ('ixc', 'sul') AND table_type <> 'VIEW')
             AND table_name !~ '^_' AND table_name <> %s""",
        UNFINISHED,
    )
    tables = [*(each["name"] for each in names), "etl.dead_letters"]
    row = "to_jsonb(t) - '_synced_at' - 'run_id'"
    return {t: isp.sql(f"SELECT {row} FROM {t} t ORDER BY 1") for t in tables}


def problems(isp):
    return {
        health.stream: health.problems for health in read_health(isp.client()) if health.problems
    }


def test_a_released_warehouse_upgrades_whole_with_no_needless_full_load(released):
    isp = released
    isp.sql("""CREATE VIEW painel AS SELECT * FROM ixc.vendas;
               CREATE VIEW saude AS SELECT * FROM etl.stream_health;
               GRANT SELECT ON etl.stream_health TO PUBLIC""")
    before = contents(isp)
    assert len(before) == 10
    assert problems(isp) == {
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
    assert not any(
        outcome.mismatch or outcome.missed_edits_warning for outcome in outcomes.values()
    )
    assert isp.value("SELECT count(_synced_at) FROM ixc.clientes") == 18
    assert isp.value("SELECT has_table_privilege('public', 'etl.stream_health', 'SELECT')")
    assert list(problems(isp)) == ["clientes"]
    assert not isp.staging_tables()

    isp.pass_time(hours=1)
    isp.ixc.tables["cliente"].update(2, razao="Dois", **{STAMP: isp.ixc.now_as_text()})
    again = sync_all(isp)
    assert [stream for (_, stream), outcome in again.items() if outcome.full] == [ALWAYS_FULL]
    hashes = isp.sql("SELECT cnpj_cpf FROM ixc.clientes_history WHERE id = 2")
    assert hashes == [hashes[0]] * 2


def test_what_changed_before_the_upgrade_arrives_by_the_new_defaults(released):
    isp, tables = released, released.ixc.tables
    tables["vd_saida"].update(3, status="C", **{STAMP: isp.ixc.now_as_text()})
    tables["fn_areceber"].update(17, status="R")
    tables["fn_movim_finan"].update(2, credito="7", **{STAMP: isp.ixc.now_as_text()})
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


def test_the_upgrade_works_out_what_earlier_runs_proved(second_release):
    isp = second_release
    last_full = isp.sql(
        """SELECT client, stream, max(started_at) AS values_proved_at FROM etl.stream_runs
           WHERE mode = 'full' AND status = 'success' AND matches_source GROUP BY 1, 2 ORDER BY 1, 2"""
    )
    isp.sync(keys=(1,))
    health = "SELECT {} FROM etl.stream_health WHERE {} ORDER BY 1, 2"
    proved = health.format("client, stream, values_proved_at", "values_proved_at IS NOT NULL")
    assert isp.sql(proved) == last_full != []
    found = isp.sql(health.format("stream, source, proof", f"client = '{CLIENT}'"))
    proofs = {each["stream"]: each["proof"] for each in found if each["source"] == "api"}
    expected = {ALWAYS_FULL: "values", "titulos": "counts", "vendas": None, UNFINISHED: None}
    assert proofs.items() >= expected.items()


def test_the_second_release_upgrades_whole_with_no_needless_full_load(second_release):
    isp = second_release
    marks = "SELECT _client, id, _synced_at FROM todos.titulos ORDER BY 1, 2"
    before, synced_at = contents(isp), isp.sql(marks)
    assert (len(before), len(synced_at)) == (18, 40)
    assert isp.value("SELECT count(_deleted_at) FROM ixc.ordens_servico") == 3
    assert problems(isp) == {
        "clientes": ["dead letters"],
        "vendas": ["differs from IXC"],
        UNFINISHED: ["last run failed"],
    }
    outcomes = sync_all(isp)
    assert (contents(isp), isp.sql(marks)) == (before, synced_at)
    assert [stream for (_, stream), each in outcomes.items() if each.full] == [
        ALWAYS_FULL,
        UNFINISHED,
    ]
    unfinished = outcomes[CLIENT, UNFINISHED]
    assert (unfinished.resumed, unfinished.table_rows) == (True, 20)
    assert problems(isp) == {"clientes": ["dead letters"], "vendas": ["differs from IXC"]}
    assert isp.staging_tables() == [{"tablename": "_ixc_members"}]

    isp.pass_time(days=1)
    now, tables = {STAMP: isp.ixc.now_as_text()}, isp.ixc.tables
    tables["cliente"].update(2, razao="Dois", **now)
    tables["cliente_contrato"].update(3, status="D", **now)
    tables["cliente_contrato"].update(20, status="I", **now)
    tables["fn_areceber"].update(17, status="R", **now)
    again = sync_all(isp)
    assert [stream for (_, stream), each in again.items() if each.full] == [ALWAYS_FULL]
    hashes = isp.sql("SELECT cnpj_cpf FROM ixc.clientes_history WHERE id = 2")
    assert hashes == [hashes[0]] * 2
    assert isp.value("SELECT array_agg(id) FROM ixc.contratos WHERE id IN (3, 20)") == [20]
    assert isp.value("SELECT array_agg(status) FROM todos.titulos WHERE id = 17") == ["R", "R"]


def test_an_index_of_the_second_release_does_not_stop_a_long_value(second_release):
    isp, long = second_release, random.Random(0).randbytes(2000).hex()
    isp.ixc.tables["fn_areceber"].update(2, obs=long, **{STAMP: isp.ixc.now_as_text()})
    assert not isp.sync(2).rejected
    assert isp.column("obs")[1] == long


def test_deletes_that_the_second_release_refused_stay_refused_until_confirmed(second_release):
    isp, sales = second_release, 4
    # Five rows are within `max_deletes`, so only the stored refusal can stop their removal.
    for key in v0002.REFUSED_SALES[5:]:
        isp.ixc.tables["vd_saida"].put(v0002.sale(key))
    refused = isp.sync(sales)
    assert (refused.table_rows, "--allow-mass-delete" in refused.mismatch) == (20, True)
    confirmed = isp.sync(sales, allow_mass_delete=True)
    assert (confirmed.table_rows, confirmed.mismatch) == (15, None)


def test_incidents_of_the_second_release_are_not_alerted_again_and_recover(
    second_release, instance
):
    isp = second_release
    for key, value in IN_DAGSTER["values"].items():
        write_value(instance, key, made_just_now(value))

    def tick():
        watch(instance, load_config(isp.config), v0002.WATCH, datetime.now(UTC))
        return [(post["event"], post.get("from"), post["stream"]) for post in posts]

    with v0002.webhook() as posts:
        assert tick() == []
        sync_all(isp)
        assert tick() == [("recovered", "stream_failed", UNFINISHED)]
        isp.pass_time(hours=1)
        isp.ixc.tables["cliente"].update(
            4, email="c4@example.com", **{STAMP: isp.ixc.now_as_text()}
        )
        isp.sync(0)
        isp.sync(4, allow_mass_delete=True)
        assert tick()[1:] == [
            ("recovered", "dead_letters", "clientes"),
            ("recovered", "mismatch", "vendas"),
        ]


@pytest.fixture
def empty_local_warehouse(postgres):
    """The configs without `postgres_dsn` share it, and each has another `base_url`."""
    emptying = "DROP SCHEMA IF EXISTS etl, minha_empresa, sul_net CASCADE"
    query(postgres.url(), emptying)
    yield
    query(postgres.url(), emptying)


@cache
def tables_of(customers):
    """For the tests that change no row, because they are slow to make."""
    ixc = Simulator()
    ixc.clock = NOON
    Provider(ixc, customers=customers)
    return ixc.tables


@pytest.mark.usefixtures("empty_local_warehouse")
@pytest.mark.parametrize(
    "example", EXAMPLES.values(), ids=lambda path: f"{path.parents[1].name}-{path.stem}"
)
def test_the_configs_that_the_released_docs_show_still_sync(isp, monkeypatch, instance, example):
    # In a smaller ISP, some of the streams that the metrics read have no rows.
    isp.ixc.tables = tables_of(40 if "metrics: true" in example.read_text() else 10)
    monkeypatch.chdir(isp.folder)
    for name in ("IXC_TOKEN", "NORTE_TOKEN", "SUL_TOKEN"):
        monkeypatch.setenv(name, isp.ixc.token)
    monkeypatch.setenv("WAREHOUSE_DSN", isp.dsn)
    monkeypatch.setenv("IXC_ASSETS_HASH_KEY", HASH_KEY)
    for module in example.parent.glob("*.py.txt"):
        (isp.folder / module.stem).write_text(module.read_text())
    text = example.read_text()
    if text.startswith("- "):
        client = example.with_name("readme-1.yml").read_text().partition("    - ")[0]
        text = client + textwrap.indent(text, "    ")
    if "postgres_dsn" not in text:  # The local warehouse would outlive this test.
        text = re.sub(r"(?m)^  api:", "  postgres_dsn: ${WAREHOUSE_DSN}\n  api:", text)
    isp.config.write_text(re.sub(r'https://ixc\.[^\s"]*', isp.ixc.base_url, text))
    outcomes = sync_all(isp)
    assert all(outcome.table_rows and not outcome.mismatch for outcome in outcomes.values())
    for client in load_config(isp.config).clients.values():
        assert all(built.rows for built in build_metrics(client))
    if example.stem == "readme-1":
        job = runpy.run_path("my_definitions.py")["defs"].resolve_implicit_global_asset_job_def()
        assert (CLIENT, "contratos") in outcomes
        assert job.execute_in_process(instance=instance).output_for_node("contratos_ativos") > 0
