"""The `mariadb` block, and the choice of each stream's source. Nothing here connects."""

import pytest
import yaml

from ixc_assets import catalog
from ixc_assets.config import load_config
from ixc_assets.config.values import MariaDbLogin
from ixc_assets.defs import build_definitions
from ixc_assets.errors import ConfigError

DSN = "mariadb://leitor:canary@ixc.invalid:3306/ixcprovedor"
API = {"api": {"base_url": "https://ixc.invalid", "token": "1:abc"}}
MARIADB = {"mariadb": {"dsn": DSN}}
BY_PASSWORD = {"dsn": DSN, "tls_verify_by_password": True}
BOTH = API | MARIADB


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("IXC_ASSETS_HOME", str(tmp_path / "home"))

    def load(sources, *endpoints):
        block = {"isp": {**sources, "endpoints": [*endpoints] or ["titulos"]}}
        (tmp_path / "clients.yml").write_text(yaml.safe_dump(block))
        config = load_config(tmp_path / "clients.yml")
        if config.broken:
            raise config.broken["isp"]
        return config.clients["isp"]

    return load


@pytest.mark.parametrize(
    ("sources", "endpoint", "table"),
    [
        (API, "titulos", None),
        (MARIADB, "titulos", "fn_areceber"),
        (BOTH, "titulos", "fn_areceber"),
        (BOTH, "fn_areceber", "fn_areceber"),
        (BOTH, {"name": "titulos", "source": "api"}, None),
        (BOTH, "vendas", None),
        (MARIADB, "vendas", "vd_saida"),
        (BOTH, {"name": "vendas", "source": "MariaDB"}, "vd_saida"),
        (BOTH, "conexoes", None),
        (BOTH, "consumo_mensal", None),
        (MARIADB, {"name": "conexoes", "source": "mariadb"}, "radacct"),
        (BOTH, "recebimentos", None),
        (MARIADB, "recebimentos", "fn_movim_finan"),
        (
            BOTH,
            {"name": "recebimentos", "table": "fn_movim_finan", "where": ["id_receber > 0"]},
            "fn_movim_finan",
        ),
        (BOTH, {"api_endpoint": "outra"}, None),
        (BOTH, {"table": "outra"}, "outra"),
        (MARIADB, {"api_endpoint": "outra", "source": "mariadb"}, "outra"),
    ],
)
def test_a_stream_reads_the_database_only_where_its_table_is_known(load, sources, endpoint, table):
    [stream] = load(sources, endpoint).streams
    assert (stream.source, stream.table) == ("mariadb" if table else "api", table)


@pytest.mark.parametrize(
    ("sources", "endpoint", "reason"),
    [
        ({}, "titulos", "required, unless the client has `mariadb`"),
        (MARIADB, "conexoes", "Elasticsearch"),
        (MARIADB, "consumo_mensal", "Elasticsearch"),
        (MARIADB, "comodatos", "only some rows of the table `movimento_produtos`"),
        (BOTH, {"name": "comodatos", "source": "mariadb"}, "`table: movimento_produtos`"),
        (BOTH, {"name": "comodatos", "table": "movimento_produtos"}, "a `where`"),
        (MARIADB, {"api_endpoint": "outra"}, "its table is not known"),
        (MARIADB, {"name": "titulos", "source": "api"}, "has no `api` block"),
        (API, {"name": "titulos", "source": "mariadb"}, "has no `mariadb` block"),
        (API, {"table": "outra"}, "has no `mariadb` block"),
        (BOTH, {"table": "outra", "source": "api"}, "the API has no tables"),
        (BOTH, {"name": "titulos", "source": "mysql"}, "'api' or 'mariadb'"),
        (BOTH, {"name": "outra", "table": "a`; DROP TABLE b"}, r"endpoints\[0\].table"),
        ({"mariadb": DSN}, "titulos", "must be a block"),
        ({"mariadb": {"dsn": DSN, "timeout": 1}}, "titulos", "Did you mean `timeout_s`"),
        ({"mariadb": {f"dsn {DSN}": "x"}}, "titulos", "unknown setting"),
        ({"mariadb": {"dsn": "${IXC_UNSET}"}}, "titulos", "IXC_UNSET is not set"),
        ({"mariadb": {"dsn": f"{DSN}?ssl=false"}}, "titulos", "use the settings `tls`"),
        ({"mariadb": {"dsn": DSN.replace("3306", "70000")}}, "titulos", "not a MariaDB address"),
        ({"mariadb": {"dsn": DSN.replace("mariadb", "postgres")}}, "titulos", "not a MariaDB"),
        ({"mariadb": {"dsn": "mysql -u leitor -pcanary"}}, "titulos", "not a MariaDB address"),
        (
            {"mariadb": {"dsn": DSN, "tls": False, "tls_fingerprint": "a" * 64}},
            "titulos",
            "need TLS",
        ),
        ({"mariadb": BY_PASSWORD | {"tls": False}}, "titulos", "it needs TLS"),
        ({"mariadb": BY_PASSWORD | {"ca_bundle": "a.pem"}}, "titulos", "only one of the three"),
        ({"mariadb": BY_PASSWORD | {"tls_fingerprint": "a" * 64}}, "titulos", "only one of the"),
        ({"mariadb": BY_PASSWORD | {"dsn": "mariadb://a:@b/c"}}, "titulos", "has no password"),
        ({"mariadb": {"dsn": DSN, "ca_bundle": "missing.pem"}}, "titulos", "is not a file"),
        ({"mariadb": {"dsn": DSN, "ca_bundle": "~no-user/a.pem"}}, "titulos", "is not a file"),
    ],
)
def test_a_refusal_gives_the_reason_and_never_the_password(load, sources, endpoint, reason):
    with pytest.raises(ConfigError, match=reason) as raised:
        load(sources, endpoint)
    assert "canary" not in str(raised.value)


@pytest.mark.parametrize(
    ("settings", "follows"),
    [
        ({}, False),
        ({"source": "mariadb"}, True),
        ({"source": "mariadb", "where": ["filial_id = 1"]}, True),
        ({"table": "fn_movim_finan"}, True),
        ({"table": "fn_movim_finan", "where": ["filial_id = 1"]}, False),
        ({"table": "outra"}, False),
    ],
)
def test_receipts_follow_the_catalogs_rule_unless_the_user_has_one(load, settings, follows):
    [stream] = load(BOTH, {"name": "recebimentos", **settings}).streams
    assert stream.follows_table_rule == follows


def test_a_table_of_the_catalog_keeps_its_secrets_under_any_name(load):
    for entry in catalog.entries().values():
        if entry.in_database != "filtered":
            [stream] = load(MARIADB, {"name": "minha", "table": entry.filter_prefix}).streams
            assert stream.entry == entry


@pytest.mark.parametrize(
    ("typed", "password"),
    [
        ("mysql://leitor:senha@IXC.invalid", "senha"),
        (" MariaDB://leitor:senha@ixc.invalid:3306/ \n", "senha"),
        ("mariadb://leitor:senha@ixc.invalid/ixcprovedor/", "senha"),
        ("<mariadb://leitor:senha@ixc.invalid/ixcprovedor>", "senha"),
        ("mysql+pymysql://leitor:senha@ixc.invalid/ixcprovedor?charset=utf8mb4", "senha"),
        ("mariadb://leitor:a@b:c/d?e#f 100% ç @ixc.invalid/ixcprovedor", "a@b:c/d?e#f 100% ç "),
        ("mariadb://leitor:a%40b%2525@ixc.invalid/ixcprovedor", "a@b%25"),
        ("mariadb://leitor@ixc.invalid/ixcprovedor", ""),
    ],
)
def test_a_dsn_is_read_as_people_type_it(load, typed, password):
    login = load({"mariadb": {"dsn": typed}}).mariadb.dsn
    assert login == MariaDbLogin("leitor", password, "ixc.invalid", 3306, "ixcprovedor")


@pytest.mark.parametrize(
    ("host", "settings", "uses_tls"),
    [
        *((host, {}, False) for host in ("127.0.0.1", "LOCALHOST", "[::1]")),
        *((host, {}, True) for host in ("ixc.invalid", "192.0.2.1", "[2001:db8::1]")),
        ("localhost.invalid", {}, True),
        ("127.0.0.1.invalid", {}, True),
        ("192.0.2.1", {"tls": False}, False),
        ("127.0.0.1", {"tls": True}, True),
        ("127.0.0.1", {"tls_fingerprint": "a" * 64}, True),
    ],
)
def test_off_loopback_only_an_explicit_setting_turns_tls_off(load, host, settings, uses_tls):
    config = load({"mariadb": {"dsn": DSN.replace("ixc.invalid", host), **settings}}).mariadb
    assert (config.tls, config.max_concurrency) == (uses_tls, 2)
    assert "canary" not in repr(config)


@pytest.mark.parametrize("dsn", ["${IXC_UNSET}", "not an address"])
def test_a_client_with_a_broken_dsn_keeps_its_assets(load, tmp_path, dsn):
    def assets():
        specs = build_definitions(tmp_path / "clients.yml").resolve_all_asset_specs()
        return {spec.key.path[-1] for spec in specs}

    endpoints = ["titulos", {"name": "conexoes", "source": "mariadb"}, {"table": "outra"}]
    load(MARIADB, *endpoints)
    assert (before := assets()) >= {"titulos", "conexoes", "outra"}
    with pytest.raises(ConfigError):
        load({"mariadb": {"dsn": dsn}}, *endpoints)
    assert assets() - {"config_error"} == before
