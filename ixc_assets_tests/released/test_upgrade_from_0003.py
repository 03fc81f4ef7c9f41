"""What 0.3.0 stored opens whole. `test_upgrade.py` syncs its documented configs that use the API."""

import json
import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from ixc_assets.config import load_config
from ixc_assets.defs.internals.storage import write_value
from ixc_assets.defs.watch.tick import watch
from ixc_assets.errors import IxcAssetsError
from ixc_assets.metrics.notes import notes_from_json
from ixc_assets.metrics.report.document import month_report
from ixc_assets_tests.harness import CLIENT, STAMP, build_metrics, query, read_health, row
from ixc_assets_tests.lifecycle import run
from ixc_assets_tests.released.test_upgrade import made_just_now, serving, sync_all
from ixc_assets_tests.released.v0002.source import WATCH, webhook
from ixc_assets_tests.released.v0003 import source

V0003 = Path(source.__file__).parent
IN_DAGSTER = json.loads((V0003 / "dagster.json").read_text())
ROLES = (V0003 / "roles.sql").read_text()
LIMITED_READER, READER = re.findall(r"CREATE ROLE (\w+)", ROLES)
SNAPSHOTS = [
    "ixc.kpi_mrr",
    *(f"{schema}.kpi_inadimplencia" for schema in ("ixc", "sul", "oeste", "todos")),
]
ALWAYS_FULL = [
    "planos",
    "planos_produtos",
    "contratos_descontos",
    "contratos_acrescimos",
    "funcionarios",
    "cidades",
]


def today():
    return datetime.now(source.ZONE).date()


def made_ago(stored, age):
    """Also moves the days of the snapshots. Every other date in the dump is weeks earlier."""
    made_at = datetime.fromisoformat(IN_DAGSTER["made_at"])
    last_day = made_at.astimezone(source.ZONE).date()
    days_later = (datetime.now(source.ZONE) - age).date() - last_day

    def moved(match):
        day = date.fromisoformat(match[0])
        return str(day + days_later if (last_day - day).days < 7 else day)

    return re.sub(r"""\d{4}-\d\d-\d\d(?=['"])""", moved, made_just_now(stored, made_at + age))


@pytest.fixture
def age():
    return timedelta()


@pytest.fixture
def third_release(isp, erp, age, monkeypatch, tmp_path_factory):
    """The warehouse as 0.3.0 left it `age` ago. Only the names of the two databases differ."""
    for statement in source.MARIADB:
        erp.sql(statement)
    monkeypatch.setenv("IXC_DSN", erp.dsn)
    dump = (V0003 / "warehouse.sql").read_text()
    dump = dump.replace(IN_DAGSTER["mariadb"], f"{erp.proxy.port}/{erp.name}")
    with serving(source, isp, monkeypatch, tmp_path_factory):
        isp.sql(ROLES + made_ago(dump, age))
        isp.sql("UPDATE etl.readers SET database = current_database()")
        yield isp
    isp.sql(f"DROP OWNED BY {READER}, {LIMITED_READER}; DROP ROLE {READER}, {LIMITED_READER}")


def sync_and_build(isp):
    """The user first removes the view that made a metric fail."""
    if isp.sql("SELECT FROM pg_attribute WHERE attname = 'mine'"):
        isp.sql(f"DROP VIEW ixc.{source.FAILED_METRIC}")
    outcomes = sync_all(isp)
    for client in load_config(isp.config).clients.values():
        build_metrics(client)
    return outcomes


def contents(isp, tables):
    """Without the note that the upgrade adds to the snapshots."""
    notes = """jsonb_path_query_array(r, '$._notes[*] ? (@.code != "earlier_rules")')"""
    statement = (
        f"SELECT r - '_notes' AS own, {notes} AS notes FROM {{}} t, to_jsonb(t) r ORDER BY 1"
    )
    return {name: isp.sql(statement.format(name)) for name in tables}


def states(isp, client):
    found = read_health(load_config(isp.config).clients[client])
    return {health.stream: health.state for health in found if health.state != "healthy"}


def read_as(isp, role, statement):
    return query(isp.dsn, f"SET ROLE {role}; {statement}")


def test_it_upgrades_whole_with_no_needless_full_load(third_release):
    isp = third_release
    isp.ixc.tables["cidade"].put(source.city(2))
    tables = isp.value(
        """SELECT array_agg(table_schema || '.' || table_name) FROM information_schema.tables
           WHERE table_schema IN ('ixc', 'sul', 'oeste', 'todos') AND table_name !~ '^_'"""
    )
    before = contents(isp, tables)
    assert (len(before), len(before["todos.titulos"])) == (36, 31)
    outcomes = sync_all(isp)
    assert contents(isp, tables) == before
    assert [name for name, outcome in outcomes.items() if outcome.full] == [
        *((CLIENT, stream) for stream in ALWAYS_FULL),
        ("norte", "clientes"),
    ]
    assert [stream for (_, stream), outcome in outcomes.items() if outcome.mismatch] == ["vendas"]

    isp.pass_time(days=1)
    isp.ixc.tables["fn_areceber"].update(8, status="R", **{STAMP: isp.ixc.now_as_text()})
    again = sync_all(isp)
    assert [stream for (_, stream), outcome in again.items() if outcome.full] == ALWAYS_FULL
    paid = "SELECT array_agg(_client ORDER BY _client) FROM todos.titulos WHERE id = 8 AND status = 'R'"
    assert isp.value(paid) == [CLIENT, "sul"]
    assert isp.value("SELECT count(*) FROM ixc.titulos_history WHERE id = 8") == 2


@pytest.mark.parametrize("age", [timedelta(days=1)], ids=["a day later"])
def test_its_checksums_prove_the_values_without_reading_them_again(third_release, erp):
    erp.update("valor_aberto = 1", "id = 300")
    outcome = sync_all(third_release)["oeste", "titulos"]
    assert (outcome.verification.proof, outcome.verification.values) == ("values", "checksums")
    assert (outcome.full, outcome.changes.updated, outcome.findings) == (False, 1, ())
    assert b"Parcela n\xc2\xba 6" in erp.proxy.received
    assert b"Parcela n\xc2\xba 7" not in erp.proxy.received
    assert third_release.value("SELECT valor_aberto FROM oeste.titulos WHERE id = 300") == 1


def test_its_postponed_load_waits_and_then_resumes(third_release):
    isp = third_release
    source.write_config(isp.folder, opens=2, closes=10)
    assert states(isp, "norte") == {"clientes": "waiting for allowed hours"}
    source.write_config(isp.folder, opens=-1, closes=7)
    outcome = sync_all(isp)["norte", "clientes"]
    assert (outcome.resumed, outcome.table_rows) == (True, 20)
    assert states(isp, "norte") == {}
    assert isp.staging_tables() == [{"tablename": "_ixc_members"}]


@pytest.mark.parametrize("age", [timedelta(days=1)], ids=["a day later"])
def test_its_snapshots_stay_with_their_notes_and_continue(third_release):
    isp = third_release
    past = [f"(SELECT * FROM {table} WHERE dia < '{today()}')" for table in SNAPSHOTS]
    before = contents(isp, past)
    sync_and_build(isp)
    assert contents(isp, past) == before
    days = [today() - timedelta(days=ago + 1) for ago in source.DAYS_WITH_SNAPSHOTS]
    for table in SNAPSHOTS:
        assert isp.value(f"SELECT array_agg(DISTINCT dia) FROM {table}") == [*days, today()]
    notes = "SELECT array_agg(DISTINCT dia) FROM {} WHERE _notes @> %s"
    for table in SNAPSHOTS:
        assert isp.value(notes.format(table), '[{"code": "earlier_rules"}]') == days
    unpriced, filtered = '[{"code": "unpriced_contracts"}]', '[{"code": "where"}]'
    assert isp.value(notes.format("ixc.kpi_mrr"), unpriced) == days[:2]
    assert isp.value(notes.format("sul.kpi_inadimplencia"), filtered) == [*days, today()]


def test_a_note_that_no_longer_exists_can_be_read_before_the_next_build(third_release):
    isp = third_release
    note = '[{"code": "undated_churn", "stream": "contratos", "figures": ["churn"], "count": 1}]'
    isp.sql("UPDATE ixc.kpi_contratos SET _notes = %s", note)
    states(isp, CLIENT)
    [read] = notes_from_json(isp.value("SELECT _notes FROM ixc.kpi_contratos"))
    assert (read.code, read.figures) == ("earlier_rules", ("churn",))


def test_snapshots_of_this_version_are_not_marked_when_etl_is_made_again(third_release):
    isp = third_release
    sync_and_build(isp)
    before = isp.sql("TABLE ixc.kpi_mrr")
    isp.sql("DROP SCHEMA etl CASCADE")
    isp.sync()
    assert isp.sql("TABLE ixc.kpi_mrr") == before


def test_its_readers_still_read_and_a_later_policy_reaches_the_metric(third_release):
    isp = third_release
    sync_and_build(isp)
    for table in ("contratos", "kpi_contratos", source.FAILED_METRIC):
        assert read_as(isp, READER, f"TABLE ixc.{table}") == isp.sql(f"TABLE ixc.{table}") != []
    health = read_as(isp, READER, "SELECT DISTINCT client FROM etl.stream_health")
    assert health == [{"client": CLIENT}]
    assert not isp.value("SELECT has_table_privilege(%s, 'sul.titulos', 'SELECT')", READER)
    for table in ("titulos", "titulos_history"):
        branches = read_as(isp, LIMITED_READER, f"SELECT DISTINCT filial_id FROM ixc.{table}")
        assert branches == [{"filial_id": 1}]
    assert not read_as(isp, LIMITED_READER, "TABLE ixc.kpi_inadimplencia")


def test_the_findings_of_its_last_sync_and_of_a_check_stay_until_they_are_resolved(third_release):
    isp = third_release
    differing = "SELECT stream FROM etl.stream_health WHERE NOT matches_source AND stream !~ '^kpi'"
    isp.sync(keys=(1,))
    assert {each["stream"] for each in isp.sql(differing)} == {"vendas", "cidades"}
    assert states(isp, CLIENT)["vendas"] == states(isp, CLIENT)["cidades"] == "differs from IXC"
    outcomes = sync_all(isp)
    assert "--allow-mass-delete" in outcomes[CLIENT, "vendas"].mismatch
    assert isp.sql(differing) == [{"stream": "vendas"}]
    assert isp.sync(-2, allow_mass_delete=True).table_rows == 4
    assert not isp.sql(differing)


def remember_incidents(isp, instance, age):
    for key, value in IN_DAGSTER["values"].items():
        value = re.sub(r'[^"]*/clients\.yml', str(isp.config), value)
        write_value(instance, key, made_ago(value, age))


def tick(isp, instance):
    """What this tick of the watch told."""
    with webhook() as posts:
        watch(instance, load_config(isp.config), WATCH, datetime.now(UTC))
    return [(post["event"], post.get("from"), post["stream"]) for post in posts]


def test_its_incidents_are_not_alerted_again_and_recover(third_release, instance, age):
    isp = third_release
    remember_incidents(isp, instance, age)
    assert [each for each in tick(isp, instance) if "metric_behind" not in each] == []
    isp.sync(-1)
    isp.sync(-2, allow_mass_delete=True)
    assert tick(isp, instance) == [
        ("recovered", "mismatch", "vendas"),
        ("recovered", "mismatch", "cidades"),
    ]


@pytest.mark.parametrize("age", [timedelta(minutes=11)], ids=["11 minutes later"])
def test_its_metrics_that_are_behind_stay_so_until_they_are_built(third_release, instance, age):
    """`kpi_recebimentos` failed and was alerted. A killed run never built `kpi_ordens_servico`."""
    isp = third_release

    def behind():
        return {h.stream: h.error for h in read_health(isp.client()) if h.state == "metric behind"}

    def told():
        return [each for each in tick(isp, instance) if "metric_behind" in each]

    remember_incidents(isp, instance, age)
    isp.sync(keys=(1,))
    assert list(behind()) == ["kpi_recebimentos", "kpi_ordens_servico"]
    assert "this metric did not create it" in behind()["kpi_recebimentos"]
    assert "was not built after its streams were synced" in behind()["kpi_ordens_servico"]
    # The incident moves from the stream to the metric.
    assert told() == [
        ("recovered", "metric_behind", "recebimentos"),
        ("metric_behind", None, "kpi_recebimentos"),
    ]
    sync_and_build(isp)
    assert behind() == {}
    assert told() == [("recovered", "metric_behind", "kpi_recebimentos")]


def test_the_names_in_its_snapshots_are_cleared_before_any_new_build(third_release):
    isp = third_release
    isp.sql("CREATE VIEW mine AS SELECT * FROM etl.stream_states, etl.pipeline_runs p (i, c)")
    counts = "SELECT count(plano) AS names, count(mrr) AS figures FROM ixc.kpi_mrr"
    [before] = isp.sql(counts)
    run(isp, "forget", "--client", CLIENT, "--stream", "planos", "--yes")
    assert (before["names"] > 0, isp.sql(counts)) == (True, [before | {"names": 0}])


def test_its_documented_configs_for_mariadb_still_sync(isp, erp, monkeypatch):
    for name, value in {"WAREHOUSE_DSN": isp.dsn, "IXC_TOKEN": isp.ixc.token}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("IXC_DSN", erp.dsn)
    for table in ("cliente", "fn_areceber", "fn_movim_finan", "outra_tabela"):
        erp.fill(3, table, id_receber=("int", "seq"))
        isp.ixc.add_table(table, [row(n, valor=f"{n}.00", obs=f"obs {n}") for n in (1, 2, 3)])
    examples = sorted(V0003.glob("documented/mariadb-*.yml"))
    assert len(examples) == 3
    for example in examples:
        isp.sql("DROP SCHEMA IF EXISTS etl, minha_empresa CASCADE")
        isp.config.write_text(
            example.read_text().replace("https://ixc.example.com", isp.ixc.base_url)
        )
        assert all(each.table_rows and not each.mismatch for each in sync_all(isp).values())


def test_the_report_asks_for_one_sync_and_then_works(third_release):
    client = load_config(third_release.config).clients[CLIENT]
    with pytest.raises(IxcAssetsError, match="Run `ixc-assets sync .* once"):
        month_report(client, None)
    sync_and_build(third_release)
    assert "Ativos em" in month_report(client, None).html
