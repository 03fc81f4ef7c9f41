import json

import pytest
import trustme
import yaml

from ixc_assets.cli.commands.check import run_check
from ixc_assets.cli.selection import Selection
from ixc_assets.config import load_config
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.simulator import Reply, Simulator
from ixc_assets_tests.harness import free_port, query, row, rows
from ixc_assets_tests.stand_ins import stand_in, tls_of


@pytest.fixture
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    yield folder
    LocalPostgres(folder).destroy()


def check(isp, capsys, *, report=False, send_test=False):
    isp.configure()
    return run_check(Selection(load_config(isp.config)), report, send_test), capsys.readouterr().out


def test_the_report_withholds_ixcs_own_words(isp):
    isp.ixc.intercept = lambda request: Reply.of({"type": "error", "message": "Maria bloqueada"})
    assert "Maria" in isp.cli("check").stdout
    assert "fn_areceber, access: (withheld)" in isp.cli("check", "--report").stdout


def test_the_report_holds_no_host_secret_name_or_row_value(isp):
    isp.source.load(row(key, obs="Maria") for key in range(777_001, 777_010))
    isp.ixc.ignored_filters = {"id"}
    isp.settings["postgres_dsn"] = f"postgres://someone:canary@127.0.0.1:{free_port()}/x"
    isp.configure()
    result = isp.cli("check", "--report")
    assert result.returncode == 1
    assert "fn_areceber, access: IXC lists 9 rows" in result.stdout
    for private in ("127.0.0.1", "canary", "someone", isp.ixc.token, "minha", "Maria", "777"):
        assert private not in result.stdout + result.stderr


def test_a_tls_failure_shows_the_certificate_and_the_line_that_mends_it(isp, capsys):
    with Simulator(tls=tls_of(trustme.CA().issue_cert("other.invalid"))) as secure:
        secure.add_table("fn_areceber", rows(3))
        isp.api["base_url"] = secure.base_url
        assert "other.invalid" not in check(isp, capsys, report=True)[1]
        code, output = check(isp, capsys)
        assert (code, secure.requests) == (1, [])
        assert "Names: other.invalid" in output
        isp.api |= yaml.safe_load(output.splitlines()[-2])
        assert check(isp, capsys)[0] == 0


def test_send_test_sends_one_alert_to_each_address(isp, capsys):
    code, output = check(isp, capsys, send_test=True)
    assert (code, "no `webhook_url`" in output) == (1, True)
    posts, statuses = [], [200, 404]
    with stand_in(lambda post: posts.append(post) or (statuses.pop(0), {}, b"")) as chat:
        isp.settings["webhook_url"] = f"http://{chat.address}/canary"
        isp.more_clients = {
            "outra": isp.settings | {"schema_name": "b", "api": isp.api, "endpoints": ["titulos"]}
        }
        assert (check(isp, capsys)[0], posts) == (0, [])
        assert isp.cli("check", "--send-test").returncode == 0
        assert [json.loads(post.body)["event"] for post in posts] == ["test"]
        code, output = check(isp, capsys, send_test=True)
    assert (code, "HTTP 404" in output, "canary" in output) == (1, True, False)


def test_check_creates_no_local_database_and_names_an_older_one(isp, capsys, monkeypatch, home):
    monkeypatch.setenv("IXC_ASSETS_HOME", str(home))
    isp.source.load(rows(3))
    del isp.settings["postgres_dsn"]
    assert check(isp, capsys)[0] == 0
    assert not list(home.iterdir())
    other = LocalPostgres().url("dagster")
    query(other, "DROP DATABASE warehouse WITH (FORCE)")
    query(other, "CREATE DATABASE warehouse TEMPLATE template0 LOCALE 'C'")
    code, output = check(isp, capsys)
    assert (code, "note   language:" in output, "Ângela" in output) == (0, True, True)


def test_each_note_is_given_once_and_the_failures_come_last(isp, capsys):
    isp.source.load(rows(10, obs="Maria"))
    isp.ixc.add_table("cliente", rows(10))
    endpoints = ["titulos", "clientes", "contratos"]
    isp.more_clients = {
        name: isp.settings | {"schema_name": name, "api": isp.api, "endpoints": endpoints}
        for name in ("a", "b")
    }
    code, output = check(isp, capsys)
    lines = output.splitlines()
    assert (code, lines[-3], lines[-1]) == (1, "Needs action", "Failed checks: 2.")
    assert lines[-2].startswith("  failed access (contratos of a, b): ")
    assert output.count("ok     titulos (API): IXC has 10 rows.") == 3
    assert "personal data (titulos of every client): " in output
    assert "timezone (titulos, clientes of a, b; titulos of minha-empresa): " in output
    assert (output.count("without encryption"), output.count("could not be tested")) == (1, 1)
    isp.edit(1)
    assert "could not be tested" not in check(isp, capsys)[1]
