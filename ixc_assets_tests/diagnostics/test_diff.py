import re
from pathlib import Path

import pytest

from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.diagnostics.diff import MASK, diff_row
from ixc_assets.errors import ConfigError
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import NEEDS_EMAIL, is_lookup, row, rows
from ixc_assets_tests.released.v0001 import source

JUNK = {"valor": "10.5", "id_cliente": "abc", "data_emissao": "0000-00-00", "documento": "a\0\tb"}


def diff(isp, key=1):
    client = isp.client()
    return diff_row(client, client.streams[0], key)


def differences(isp):
    return {each.column: (each.in_ixc, each.in_table) for each in diff(isp).differences}


def test_a_row_is_compared_as_a_sync_would_store_it_and_nothing_is_written(isp):
    isp.source.load(rows(3, **JUNK))
    isp.sync()
    isp.sql("ALTER TABLE ixc.titulos ADD nota text DEFAULT 'mine'")
    before = isp.everything_stored()
    isp.source.update(1, valor="10.50", data_emissao="", novo="")
    assert diff(isp).agrees
    isp.source.update(1, valor="11", id_cliente="abd", data_emissao="2026-01-02", novo="x")
    assert differences(isp) == {
        "valor": ("11", "10.5"),
        "id_cliente": ("abd", "abc"),
        "data_emissao": ("2026-01-02", None),
        "novo": ("x", None),
    }
    assert isp.everything_stored() == before


def test_private_columns_are_compared_but_never_shown(isp):
    private = ["documento", "obs", "cnpj_cpf", "gerencianet_token", "duplicata"]
    isp.source.load(rows(3, **dict.fromkeys(private, "before")))
    isp.configure(hash=["documento"], exclude=["duplicata"])
    isp.sync()
    assert diff(isp).agrees
    isp.source.update(1, **dict.fromkeys(private, "after"))
    assert differences(isp) == dict.fromkeys(private[:3], (MASK, MASK))
    isp.source.rename_column("documento", "doc")
    with pytest.raises(ConfigError, match="new name"):
        diff(isp)


def test_a_row_on_one_side_only_differs_unless_the_settings_explain_it(isp):
    isp.source.load(rows(5))
    isp.configure(where=["status = A"], keep_deleted=True)
    isp.sync()
    isp.source.delete(1)
    isp.edit(2, status="R")
    isp.source.put(row(6), row(7, status="R"))
    assert [key for key in range(9) if not diff(isp, key).agrees] == [1, 2, 6]
    isp.sync()
    assert all(diff(isp, key).agrees for key in range(9))
    assert "keeps it as deleted" in diff(isp).summary


def test_the_schema_applies(isp):
    isp.use_schema(NEEDS_EMAIL.replace("str", "constr(to_upper=True)"))
    isp.source.load(rows(2, email="a@example.com"))
    isp.sync()
    assert diff(isp).agrees
    isp.source.update(1, email="")
    found = diff(isp)
    assert (found.agrees, "email is empty" in found.summary) == (False, True)


def test_a_false_empty_reply_does_not_make_a_row_look_deleted(isp):
    isp.source.load(rows(3))
    isp.sync()
    isp.on_request(is_lookup, lambda request: faults.empty())
    assert diff(isp).agrees


def test_there_must_be_a_table(isp):
    with pytest.raises(ConfigError, match="sync --client minha-empresa --stream titulos"):
        diff(isp)
    assert isp.everything_stored() == "[]"


def test_the_command_exits_one_until_the_reload_that_it_prints(isp):
    isp.source.load(rows(3))
    isp.sync()
    isp.source.update(2, status="[red]R\x1b")
    result = isp.cli("diff", "--stream", "titulos", "--key", "2")
    assert (result.returncode, r"[red]R\x1b" in result.stdout) == (1, True)
    assert "ixc-assets sync --client minha-empresa --stream titulos --key 2`" in result.stdout
    isp.sync(keys=(2,))
    assert isp.cli("diff", "--stream", "titulos", "--key", "2").returncode == 0
    isp.more_clients = {"outra": {"api": isp.api, "endpoints": ["titulos"]}}
    isp.configure()
    result = isp.cli("diff", "--stream", "titulos", "--key", "2")
    assert (result.returncode, "--client" in result.stderr) == (2, True)


def test_check_and_diff_read_a_warehouse_that_awaits_its_migration(isp, monkeypatch):
    isp.sql(Path(source.__file__).with_name("warehouse.sql").read_text())
    source.write_config(isp.folder)
    isp.config.write_text(re.sub(r"http://\S+", isp.ixc.base_url, source.CONFIG))
    monkeypatch.setenv("WAREHOUSE_DSN", isp.dsn)
    monkeypatch.setenv("IXC_TOKEN", isp.ixc.token)
    source.fill(isp.ixc)
    source.change(isp.ixc)
    before = isp.everything_stored()
    assert [finding for finding in check_client(isp.client()) if finding.status == "failed"] == []
    assert diff(isp).agrees
    isp.ixc.tables["cliente"].update(1, cnpj_cpf="999.456.789-00")
    assert differences(isp) == {"cnpj_cpf": (MASK, MASK)}
    assert isp.everything_stored() == before
