import json
import re
import signal
import stat
import subprocess
import sys
from importlib.metadata import version

import pytest

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.simulator import Provider, Reply, faults
from ixc_assets_tests.harness import (
    CLIENT,
    COMMAND,
    NEEDS_EMAIL,
    free_port,
    is_page,
    query,
    row,
    rows,
)


def test_help_imports_no_slow_library():
    command = [sys.executable, "-X", "importtime", "-m", "ixc_assets", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "dead-letters" in result.stdout
    assert "typer" in result.stderr
    assert not re.search(
        r"\| +(dagster|pydantic|sqlalchemy|psycopg2|httpx|yaml)$", result.stderr, re.MULTILINE
    )


def test_the_version_is_that_of_the_package():
    result = subprocess.run([*COMMAND, "--version"], capture_output=True, text=True, check=True)
    assert result.stdout == f"ixc-assets {version('ixc-assets')}\n"


def test_a_required_option_is_asked_for():
    result = subprocess.run([*COMMAND, "customer", "export", "1"], capture_output=True, text=True)
    assert (result.returncode, "Missing option" in result.stderr) == (2, True)


@pytest.mark.only_mariadb
def test_init_check_sync_and_report_take_a_dsn_to_every_metric(isp):
    isp.ixc.clock = None
    Provider(isp.ixc, customers=20)
    isp.ixc.tables["fn_movim_finan"] = isp.ixc.tables.pop("fn_areceber_baixas")
    # The listing has both `Ativo` and `ativo`, which a table cannot have.
    plans = isp.ixc.tables["vd_contratos"].rows()
    isp.ixc.add_table("vd_contratos", [{k.lower(): v for k, v in p.items()} for p in plans])
    isp.config.unlink()
    assert "Remove one" in isp.cli("init", "--mariadb", "--base-url", "example.com").stderr
    assert isp.cli("init", "--mariadb", "--client", "do-banco").returncode == 0
    secrets = isp.folder / ".env"
    secrets.write_text(secrets.read_text().replace("IXC_DSN=", f"IXC_DSN={isp.mirror.dsn}"))
    isp.config.write_text(
        isp.config.read_text().replace(
            "# postgres_dsn: ${WAREHOUSE_DSN}", f"postgres_dsn: {isp.dsn}"
        )
    )
    for command in (["check"], ["sync"], ["report", "--output", "relatorio.html"]):
        result = isp.cli(*command)
        assert result.returncode == 0, result.stdout + result.stderr
    for metric in METRICS:
        assert isp.value(f"SELECT count(*) FROM do_banco.{metric}")
    assert "A base cresceu?" in (isp.folder / "relatorio.html").read_text()


def test_init_check_sync_and_status_take_a_token_to_healthy_tables(isp):
    Provider(isp.ixc, customers=20)
    isp.config.unlink()
    assert isp.cli("init", "--client", "nova", "--base-url", isp.ixc.base_url).returncode == 0
    secrets = isp.folder / ".env"
    assert stat.S_IMODE(secrets.stat().st_mode) == 0o600
    assert "already exists" in isp.cli("init").stderr
    missing = isp.cli("sync")
    assert (missing.returncode, missing.stderr.count("\n")) == (2, 1)
    assert re.search(r"clients.yml, line \d+: nova.api.token: IXC_TOKEN is not set", missing.stderr)

    secrets.write_text(f"IXC_TOKEN={isp.ixc.token}\nWAREHOUSE_DSN={isp.dsn}\n")
    isp.config.write_text(isp.config.read_text().replace("# postgres_dsn", "postgres_dsn"))
    checked = isp.cli("check")
    assert checked.returncode == 0, checked.stdout
    assert re.search(r"personal data \(clientes\): .* readable text: .*cnpj_cpf", checked.stdout)
    assert isp.everything_stored() == "[]"
    assert "never synced" in isp.cli("status").stdout

    assert re.search(r"clientes +full +20 +20 .* ok", isp.cli("sync").stdout)
    assert isp.value("SELECT count(*) FROM pg_tables WHERE tablename ~ '^kpi_'") == 8
    status = isp.cli("status", "--json")
    assert status.returncode == 0
    assert [stream["healthy"] for stream in json.loads(status.stdout)] == [True] * (20 + 16)
    isp.sql(
        "UPDATE etl.stream_runs SET finished_at = now() - interval '2 days' WHERE stream = 'planos'"
    )
    status = isp.cli("status")
    assert (status.returncode, status.stdout.count("overdue")) == (1, 1)


def test_sync_exits_non_zero_on_a_mismatch_after_committing_the_other_changes(isp, dagster_storage):
    isp.source.load(rows(100))
    isp.sync()
    isp.source.delete(*range(1, 51))
    isp.edit(99, status="R")
    result = isp.cli("sync", "--stream", "titulos")
    assert (result.returncode, isp.column("status")[98]) == (1, "R")
    assert "--allow-mass-delete" in result.stderr
    assert "differs from IXC" in isp.cli("status").stdout
    assert isp.cli("sync", "--full", "--allow-mass-delete").returncode == 0
    jobs = query(dagster_storage, "SELECT pipeline_name FROM runs ORDER BY id")
    assert [job["pipeline_name"] for job in jobs] == ["minha_empresa_sync", "minha_empresa_full"]


def test_a_narrow_terminal_gets_a_list_in_which_no_name_is_split(isp):
    isp.more_endpoints = ["ordens_servico_mensagens"]
    isp.configure()
    shown = isp.cli("status", TTY_COMPATIBLE="1", TERM="xterm", COLUMNS="60").stdout
    assert f"{CLIENT}/ordens_servico_mensagens" in shown
    assert "dead letters: 0" in shown


def test_an_override_reaches_only_the_client_named(isp):
    isp.more_clients = {
        "outra": {"postgres_dsn": isp.dsn, "api": dict(isp.api), "endpoints": ["titulos"]}
    }
    isp.configure()
    isp.source.load(rows(100))
    isp.cli("sync")
    isp.source.delete(*range(1, 51))
    refused = isp.cli("sync", "--allow-mass-delete")
    assert (refused.returncode, "Name one with --client" in refused.stderr) == (2, True)
    result = isp.cli("sync")
    assert "differs from IXC" in result.stdout
    [command] = re.findall(f"ixc-assets (sync --client {CLIENT} .*?)`", result.stderr)
    assert isp.cli(*command.split()).returncode == 0
    assert (len(isp.keys()), isp.value("SELECT count(*) FROM outra.titulos")) == (50, 100)


def test_sync_reloads_one_row_and_never_calls_an_unhealthy_stream_ok(isp):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(*rows(3, email="a@b"), row(4, email=""))
    isp.sync()
    isp.source.update(2, status="R")
    result = isp.cli("sync", "--key", "2")
    assert (result.returncode, isp.column("status")) == (0, ["A", "R", "A"])
    assert re.search(r"titulos +rows +1 .* dead letters *$", result.stdout)


def test_one_clients_fault_stops_no_other_and_ixcs_text_stays_text(isp):
    isp.source.put(row(1))
    block = {"postgres_dsn": isp.dsn, "api": dict(isp.api), "endpoints": ["clientes"]}
    isp.more_clients = {"a-refused": block, "a-secretless": {"api": {"token": "${NOT_SET}"}}}
    isp.configure()
    refusal = Reply.of({"type": "error", "message": "[red]x[/bad] \x1b[2J"})
    isp.on_request(lambda request: request.endpoint == "cliente", lambda request: refusal)
    result = isp.cli("sync")
    assert (result.returncode, isp.keys()) == (1, [1])
    assert "NOT_SET is not set" in result.stderr
    assert (
        r"a-refused/clientes: IXC refused the request, saying '[red]x[/bad] \x1b[2J'"
        in result.stderr
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sync", "--client", "minha-empres"], "Did you mean `minha-empresa`"),
        (["sync", "--stream", "titulo"], "Did you mean `titulos`"),
        (["status", "--config", "nowhere.yml"], "nowhere.yml does not exist"),
        (["sync"], "Check DAGSTER_PG_URL"),
    ],
)
def test_a_mistake_gets_one_line_and_no_traceback(isp, arguments, message):
    result = isp.cli(*arguments, DAGSTER_PG_URL=f"postgres://127.0.0.1:{free_port()}/x")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr


def test_ctrl_c_stops_the_run_and_the_clients_after_it(isp):
    isp.source.load(rows(3))
    isp.more_clients = {
        "next": {"postgres_dsn": isp.dsn, "api": dict(isp.api), "endpoints": ["logins"]}
    }
    isp.configure()
    isp.on_request(
        is_page, lambda request: process.send_signal(signal.SIGINT) or faults.rate_limited(200)
    )
    process = isp.start_cli("sync")
    assert process.wait(100) == 1
    assert isp.sql("SELECT client, status FROM etl.stream_runs") == [
        {"client": CLIENT, "status": "failed"}
    ]
