from contextlib import closing
from dataclasses import replace

import pytest
import trustme
import yaml

from ixc_assets.config.values import MariaDbLogin
from ixc_assets.diagnostics.check import report
from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import free_port, row, rows
from ixc_assets_tests.mariadb_server import PASSWORD, SMALL, MariaDb


def check(isp):
    isp.configure()
    return {result.topic: result for result in check_client(isp.client())}


def use_mariadb(isp, server):
    """Both sources have the same ten rows. Returns the name of the database and of its user."""
    name = server.create_database()
    isp.source.load(rows(10, valor="1.5", obs="Joana", data_emissao=""))
    server.sql(
        """CREATE TABLE fn_areceber (id int PRIMARY KEY, status text, ultima_atualizacao timestamp,
               valor decimal(15,2), obs text, data_emissao date)
           SELECT seq AS id, 'A' AS status, '2026-01-01' + INTERVAL seq SECOND AS ultima_atualizacao,
                  1.5 AS valor, 'Joana' AS obs, '0000-00-00' AS data_emissao FROM seq_1_to_10""",
        database=name,
    )
    isp.settings["mariadb"] = {"dsn": server.dsn(name), "backoff_factor": 0}
    return name


@pytest.fixture
def name(isp, mariadb):
    return use_mariadb(isp, mariadb)


def test_it_describes_the_server_and_estimates_the_checksums_with_no_word_of_the_api(
    isp, mariadb, name
):
    mariadb.sql(f"ALTER DATABASE {name} CHARACTER SET latin1")
    isp.api = None
    found = check(isp)
    assert [topic for topic, result in found.items() if result.status != "ok"] == ["personal data"]
    assert mariadb.sql("SELECT version()")[0][0].partition("-")[0] in found["MariaDB"].detail
    assert "latin1 (latin1_swedish_ci)" in found["MariaDB"].detail
    assert "UTC-03:00, which agrees with America/Sao_Paulo" in found["timezone"].detail
    assert found["MariaDB grants"].detail.endswith("only read. It has SELECT on IXC's database.")
    assert "by checksum, which takes MariaDB less than a minute" in found["estimate"].detail
    text = str([(result.topic, result.detail) for result in found.values()])
    assert [word for word in ("token", "grid_param", "API", "recheck") if word in text] == []
    assert isp.everything_stored() == "[]"


def test_a_stream_without_checksums_is_not_promised_them(isp, name):
    isp.configure(reconcile=False)
    assert "checksum" not in check(isp)["estimate"].detail
    del isp.settings["hash_key"]
    isp.configure(reconcile=True, exclude=["obs"])
    isp.use_schema("class Schema(BaseModel):\n    obs: str")
    assert "A nightly run reads all 10 rows." in check(isp)["estimate"].detail


def test_another_zone_and_a_network_without_tls_are_noted(isp, name, monkeypatch):
    isp.settings["timezone"] = "America/Manaus"
    isp.settings["mariadb"]["tls"] = False
    monkeypatch.setattr(MariaDbLogin, "is_loopback", False)
    found = check(isp)
    assert "UTC-03:00, but `timezone` is America/Manaus (UTC-04:00)" in found["timezone"].detail
    assert (found["timezone"].status, found["MariaDB TLS"].status) == ("note", "note")


@pytest.mark.parametrize(
    ("grants", "shown"),
    [
        ("GRANT UPDATE (valor, obs) ON {0}.fn_areceber TO {0}", "UPDATE on parts of IXC's"),
        ("GRANT DROP ON *.* TO {0}", "DROP on every database"),
        ("GRANT INSERT ON `ix_%`.* TO {0}", "INSERT"),
        (
            "CREATE ROLE a{0}; CREATE ROLE b{0}; GRANT DELETE ON {0}.* TO b{0}; "
            "GRANT b{0} TO a{0}; GRANT a{0} TO {0}",
            "DELETE, SELECT on IXC's database",
        ),
        ("GRANT SELECT ON {0}.* TO {0} WITH GRANT OPTION", "GRANT OPTION, SELECT on IXC's"),
        ("GRANT USAGE ON *.* TO {0} WITH GRANT OPTION", "GRANT OPTION on every database"),
        ("CREATE ROLE a{0}; GRANT a{0} TO {0} WITH ADMIN OPTION", "ADMIN OPTION"),
        (r"GRANT ALL ON `ix\_%`.* TO {0}; GRANT SHOW VIEW ON {0}.* TO {0}", None),
    ],
    ids=[
        "column",
        "server",
        "pattern",
        "role of a role that is not active",
        "grant option",
        "grant option alone",
        "admin option",
        "another database",
    ],
)
def test_a_user_that_can_write_gets_a_warning(isp, mariadb, name, grants, shown):
    for statement in grants.format(name).split("; "):
        mariadb.sql(statement)
    found = check(isp)["MariaDB grants"]
    assert found.status == ("note" if shown else "ok")
    assert (shown or "SELECT, SHOW VIEW on") in found.detail


def test_no_line_of_the_report_has_a_host_a_name_or_a_hash(isp, mariadb, name):
    isp.configure(source="api", exclude=["documento"])
    isp.sync()
    mariadb.sql(f"GRANT ALL ON *.* TO {name}")
    mariadb.sql(f"ALTER TABLE {name}.fn_areceber ADD novo text")
    isp.configure(source="mariadb")
    results = list(check(isp).values())
    assert any("--accept-new-columns" in result.detail for result in results)
    isp.settings["mariadb"]["dsn"] += "x"
    text = "\n".join(map(report.line, [*results, *check(isp).values()]))
    assert "ALL PRIVILEGES" in text
    assert "does not exist" in text
    [(hashed,)] = mariadb.sql("SELECT PASSWORD(%s)", PASSWORD)
    for private in (name, "127.0.0.1", hashed[1:], PASSWORD, "minha", "Joana"):
        assert private not in text


def test_the_two_sources_are_compared_and_only_columns_are_named(isp, mariadb, name):
    assert check(isp)["both sources"].detail == (
        "MariaDB and the API both have 10 rows, and 10 sampled rows have the same values."
    )
    isp.source.update(2, obs="Pedro", valor="2")
    isp.source.update(10, obs="Pedro", calculado="x")
    isp.source.delete(3)
    found = check(isp)["both sources"]
    assert (found.status, "Pedro" in found.detail, "Joana" in found.detail) == (
        "note",
        False,
        False,
    )
    for fact in ("10 rows and the API lists 9", "1 of 10", "`obs` (2), `valor` (1)", "`calculado`"):
        assert fact in found.detail
    mariadb.sql(f"DELETE FROM {name}.fn_areceber")
    assert "has 0 rows and the API lists 9" in check(isp)["both sources"].detail


def test_a_row_that_is_edited_during_the_comparison_is_not_a_difference(isp, mariadb, name):
    def edit(request):
        isp.source.update(2, valor="2")
        mariadb.sql(f"UPDATE {name}.fn_areceber SET valor = 2 WHERE id = 2")

    isp.on_request(lambda request: True, edit)
    assert "and 9 sampled rows have the same values" in check(isp)["both sources"].detail


def test_a_source_that_fails_does_not_hide_the_streams_of_the_other(isp, name):
    isp.ixc.add_table("cliente", [row(1)])
    isp.more_endpoints = [{"name": "clientes", "source": "api"}]

    def outcome():
        isp.configure()
        results = list(check_client(isp.client()))
        estimated = [r.stream.name for r in results if r.topic == "estimate" and r.stream]
        return [r.topic for r in results if r.status == "failed"], estimated

    isp.ixc.intercept = lambda request: faults.server_error(401)
    assert (outcome(), len(isp.ixc.requests)) == ((["connection"], ["titulos"]), 1)
    client = isp.client()
    alone = check_client(replace(client, streams=client.streams[:1]))
    assert [r.status for r in alone if "`token`" in r.detail] == ["note"]
    isp.ixc.intercept = None
    isp.settings["mariadb"]["dsn"] = f"mariadb://a:b@127.0.0.1:{free_port()}/c"
    assert outcome() == (["MariaDB"], ["clientes"])


def test_an_untrusted_certificate_is_shown_with_the_line_that_pins_it(isp, tmp_path):
    pem = tmp_path / "server.pem"
    trustme.CA().issue_cert("other.invalid").private_key_and_cert_chain_pem.write_to_path(pem)
    with closing(MariaDb(*SMALL, f"--ssl-cert={pem}", f"--ssl-key={pem}")) as server:
        use_mariadb(isp, server)
        isp.settings["mariadb"]["tls"] = True
        found = check(isp)["MariaDB"]
        assert (found.status, "Names: other.invalid" in found.lines) == ("failed", True)
        assert "under `mariadb`" in found.lines[-2]
        isp.settings["mariadb"] |= yaml.safe_load(found.lines[-1])
        assert "`tls_fingerprint` verifies" in check(isp)["MariaDB TLS"].detail
