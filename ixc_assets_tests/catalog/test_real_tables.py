"""The whole catalog, against the tables of one real ISP. Only the names and kinds are real."""

import re
import uuid
from pathlib import Path

import pytest
import yaml

from ixc_assets import catalog
from ixc_assets.catalog.entry import types_by_name
from ixc_assets.catalog.personal import looks_personal
from ixc_assets.errors import ConfigError, ConfirmationError
from ixc_assets.records.privacy import is_secret
from ixc_assets.sync.options import Options
from ixc_assets.sync.planning.column_guard import ColumnGuard
from ixc_assets.sync.session import Run
from ixc_assets.warehouse.target.layout import Layout
from ixc_assets_tests.harness import row, sync_stream

TABLES = {
    table: {name: kind for kind, names in kinds.items() for name in names.split()}
    for table, kinds in yaml.load(
        Path(__file__).with_name("ixc_tables.yml").read_bytes(), yaml.CSafeLoader
    ).items()
}
# Model-labelled, and apart from the catalog's own lists.
SECRET = re.compile(
    r"(hotsite_|nfe_email_)?senha(_router\d|_rede.*|_onu.*)?|(access|gateway|rec)_token"
    r"|token(_webservice)?|.*_secret(_key)?|nfe_(chave|certificado)|lte_auth_key"
)
PERSONAL = re.compile(
    r"xml_nf|pdf_nf|infCpl|infAdFisco|obsCont_xTexto|mot_carta_correcao|cnpj_cpf|titulo|mens?sagem"
    r"|historico|instagram|recovery_email|ultima_latitude|(cep|endereco)_negociacao|login|mac"
)
IN_POSTGRES = {"int": "int8", "decimal(15,2)": "numeric", "date": "date", "datetime": "timestamp"}


def column_of(name, kind):
    """A definition in MariaDB, and a value."""
    if kind == "enum":
        return "enum('S', 'N')", "'S'"
    if kind == "number":
        return ("decimal(15,2)", "seq / 4") if name.startswith("valor") else ("int", "seq")
    if kind != "string":
        return kind, "'2026-01-01' + INTERVAL seq DAY"
    label = "secret" if SECRET.fullmatch(name) else "personal" if PERSONAL.fullmatch(name) else "x"
    return "tinytext", f"'a {label} value'"


def create_tables(erp):
    for table, kinds in TABLES.items():
        columns = {name: column_of(name, kind) for name, kind in kinds.items()}
        definitions = ", ".join(f"`{name}` {kind}" for name, (kind, _) in columns.items())
        values = ", ".join(f"{value} AS `{name}`" for name, (_, value) in columns.items())
        key = "radacctid" if table == "radacct" else "id"
        erp.sql(
            f"CREATE TABLE {table} ({definitions}, PRIMARY KEY ({key})) ENGINE = MyISAM "
            f"SELECT {values} FROM seq_1_to_2"
        )


def test_the_catalog_knows_every_column_and_stores_none_that_its_name_would_leave_out():
    for entry in catalog.entries().values():
        assert [name for name in TABLES[entry.filter_prefix] if not entry.has_column(name)] == []
        for name in (name for names in entry.table_columns.values() for name in names):
            assert entry.is_personal(name) or not looks_personal(name)
            assert is_secret(name, entry) or not is_secret(name, catalog.entry_for("other"))


def test_the_allow_lists_are_those_of_0_3_0():
    entries = catalog.entries()
    fields = {name: len(entry.fields) for name, entry in entries.items() if entry.fields}
    assert fields == {"carteiras_cobranca": 8, "filiais": 22}
    assert sum(len(entry.harmless) for entry in entries.values()) == 39


def test_the_guard_takes_a_column_that_only_the_table_is_known_to_have_for_a_new_one(isp):
    isp.configure(name="vendas", exclude=["obs"])
    [stream] = isp.client().streams
    listed = ["id", "natop_nf"]
    for layout in (Layout(), Layout("id", listed=["id", "obs"])):
        with pytest.raises(ConfigError, match="now lists `natop_nf`"):
            ColumnGuard(stream, layout).check(listed)
    before_the_api = Layout("id", listed=["id", "obs"], source="mariadb")
    assert ColumnGuard(stream, before_the_api).withheld(listed) == {"natop_nf"}


def test_every_stream_loads_without_private_values_and_is_proved(isp, erp):
    create_tables(erp)
    entries = catalog.entries()
    filters = {"recebimentos": ["id_receber > 0"], "comodatos": ["id_contrato > 0"]}
    isp.settings["personal"] = "exclude"
    isp.endpoint, *isp.more_endpoints = (
        {"name": name, "table": entry.filter_prefix, "where": filters.get(name, [])}
        for name, entry in entries.items()
    )
    isp.configure()
    client = isp.client()

    def sync_all():
        for stream in client.streams:
            outcome = sync_stream(client, stream, Run(uuid.uuid4().hex, (stream.name,), Options()))
            found = (outcome.table_rows, outcome.verification.proof, outcome.findings)
            assert (*found, dict(outcome.rescued)) == (2, "values", (), {}), stream.name
            yield outcome

    assert len(list(sync_all())) == 42
    assert b"a x value" in erp.proxy.received
    assert not re.search(rb"a (secret|personal) value", erp.proxy.received)
    for name, entry in entries.items():
        kinds = {column.lower(): kind for column, kind in TABLES[entry.filter_prefix].items()}
        types = {column: kind for column, kind in isp.types(name).items() if column[0] != "_"}
        assert types.keys() <= kinds.keys()
        for column in types.keys() & types_by_name(entry.table_columns):
            definition, _ = column_of(column, kinds[column])
            assert types[column] == IN_POSTGRES.get(definition, "text"), (name, column)

    erp.sql("UPDATE vd_saida SET valor_produtos = 9.99 WHERE id = 2")
    isp.sql("UPDATE etl.stream_states SET values_proved_at = values_proved_at - interval '25h'")
    assert sum(outcome.changes.updated for outcome in sync_all()) == 1


def test_a_newly_personal_column_is_erased_and_only_a_history_asks_first(isp, monkeypatch):
    isp.ixc.add_table("vd_saida", [row(1, xml_nf="<xNome>Ana</xNome>", valor_produtos="1.50")])
    isp.settings["personal"] = "exclude"
    isp.more_endpoints = [{"name": "com_historico", "api_endpoint": "vd_saida", "history": True}]
    isp.configure(name="vendas")
    with monkeypatch.context() as released:
        released.setitem(vars(catalog.entries()["vendas"]), "table_columns", {})
        released.setitem(vars(catalog.entries()["vendas"]), "_is_marked", {"xml_nf": False})
        isp.sync(), isp.sync(1)
    assert not isp.sync().full
    assert isp.sql("SELECT xml_nf, valor_produtos FROM ixc.vendas") == [
        {"xml_nf": None, "valor_produtos": "1.50"}
    ]
    with pytest.raises(ConfirmationError, match="erase `xml_nf` from every past version"):
        isp.sync(1)
    isp.sync(1, accept_erasure=True)
    assert "Ana" not in isp.everything_stored()
