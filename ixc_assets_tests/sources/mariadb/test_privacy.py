"""What must not leave the server, and what must not be stored about it."""

import os
import re
import traceback
from pathlib import Path
from urllib.parse import quote

import pytest

from ixc_assets.defs import build_definitions
from ixc_assets.errors import ConfigError, IxcAssetsError
from ixc_assets_tests.harness import HASH_KEY
from ixc_assets_tests.ixc_database import CPF
from ixc_assets_tests.mariadb_server import PASSWORD

READS_THE_CPF = "class Schema(BaseModel):\n    cpf: str\n"
WITH_A_CPF = {"cpf": ("text", f"'{CPF}'")}


def without_a_key(isp):
    del isp.settings["hash_key"]
    isp.configure()


def checksums(isp):
    """Every stored sum, published or staged."""
    tables = isp.sql("SELECT tablename FROM pg_tables WHERE tablename ~ 'checksums$'")
    each = (isp.sql(f"SELECT total FROM etl.{table['tablename']}") for table in tables)
    return {block["total"] for blocks in each for block in blocks}


def test_secrets_and_columns_that_are_not_stored_are_never_asked_for(isp, erp):
    secrets = dict.fromkeys(("gerencianet_token", "senha_wifi"), ("text", "'canary'"))
    erp.fill(5, **secrets, **WITH_A_CPF)
    isp.configure(exclude=["cpf"])
    isp.sync()
    erp.update("valor = 0", "id = 1")
    erp.update("cpf = 'canary', senha_wifi = 'new canary'", "id = 2")
    assert erp.sync_next_day().changes.updated == 1
    isp.configure(exclude=None, fields=["valor"])
    isp.sync()
    assert b"5.00" in erp.proxy.received
    for private in ("canary", CPF):
        assert private.encode() not in erp.proxy.received
    for word in ("cpf", "senha_wifi", "gerencianet_token", HASH_KEY):
        assert word.encode() not in erp.proxy.sent


def test_a_schema_cannot_read_a_secret_that_fields_does_not_name(isp, erp):
    erp.fill(1, senha=("text", "'canary'"))
    isp.use_schema("class Schema(BaseModel):\n    senha: str\n")
    with pytest.raises(ConfigError, match="secrets never leave"):
        isp.sync()
    assert b"canary" not in erp.proxy.received
    isp.configure(fields=["senha"])
    isp.sync()
    assert isp.column("senha") == ["canary"]


def test_without_a_key_a_schema_that_reads_an_excluded_column_gets_no_checksums(isp, erp):
    erp.fill(300, **WITH_A_CPF)
    without_a_key(isp)
    isp.use_schema(READS_THE_CPF)
    isp.configure(exclude=["cpf"])
    erp.interrupt_a_full_load()
    assert not checksums(isp)
    assert isp.sync().table_rows == 300
    erp.update("valor = 0", "id = 1")
    night = erp.sync_next_day()
    assert (night.full, night.changes.updated, night.verification.proof) == (True, 1, "values")
    assert "Until IXC_ASSETS_HASH_KEY is set" in isp.told()
    assert not checksums(isp)
    assert CPF not in isp.everything_stored()


@pytest.mark.parametrize("setting", ["hash", "exclude"])
def test_making_a_column_private_removes_the_checksums_that_covered_it(isp, erp, setting):
    erp.fill(300, **WITH_A_CPF)
    without_a_key(isp)
    isp.sync()
    erp.interrupt_a_full_load()
    assert len(unkeyed := checksums(isp)) == 3
    isp.sql("ANALYZE")

    isp.settings |= {"hash_key": HASH_KEY} if setting == "hash" else {}
    isp.configure(**{setting: ["cpf"]})
    assert not isp.sync().resumed
    assert len(checksums(isp)) == 2
    assert not checksums(isp) & unkeyed
    statistics = "SELECT attname FROM pg_stats WHERE tablename ~ 'checksums$'"
    assert not {found["attname"] for found in isp.sql(statistics)} & {"total", "by_key"}


def test_the_checksums_of_a_hashed_column_depend_on_the_key_and_their_salt_is_not_stored(isp, erp):
    erp.fill(5, **WITH_A_CPF)
    isp.configure(hash=["cpf"])
    isp.sync()
    before = checksums(isp)
    erp.update("cpf = 'another'", "id = 1")
    assert erp.sync_next_day().changes.updated == 1
    [salt] = set(re.findall(r"'([0-9a-f]{32})'", erp.proxy.sent.decode(errors="replace")))
    assert salt not in isp.everything_stored() + isp.told()

    erp.update(f"cpf = '{CPF}'", "id = 1")
    isp.settings["hash_key"] = "another key that is long"
    isp.configure()
    isp.sync(accept_new_hash_key=True)
    assert not checksums(isp) & before


def test_an_unkeyed_checksum_never_covers_a_value_that_the_schema_masks(isp, erp):
    erp.fill(1, **WITH_A_CPF)
    isp.use_schema(READS_THE_CPF + "    _mask = field_validator('cpf')(lambda cpf: cpf[:3])\n")
    without_a_key(isp)
    isp.sync()
    assert (isp.column("cpf"), checksums(isp)) == ([CPF[:3]], set())


def test_an_unkeyed_checksum_never_covers_a_secret_inside_json(isp, erp):
    erp.fill(1, obs=("text", """'{"a": 1, "pin": "1234"}'"""))
    without_a_key(isp)
    isp.sync()
    assert checksums(isp) == {0}
    erp.update("valor = 0", "id = 1")
    assert erp.sync_next_day().verification.proof == "values"
    assert (isp.column("obs"), isp.column("valor"), checksums(isp)) == (['{"a": 1}'], [0], {0})


def test_the_password_is_in_no_error_event_table_or_file(isp, erp, instance, capfd, monkeypatch):
    erp.fill(3)
    erp.configure(dsn="${IXC_DSN}", max_retries=0)
    seen = []
    for dsn in (erp.dsn, erp.dsn.replace("@", "x@"), f"{erp.dsn}?ssl=1"):
        monkeypatch.setenv("IXC_DSN", dsn)
        definitions = build_definitions(isp.config)
        if "?" not in dsn:
            job = definitions.resolve_job_def("minha_empresa_sync")
            result = job.execute_in_process(instance=instance, raise_on_error=False)
            assert result.success == (dsn == erp.dsn)
            seen += [job.get_job_snapshot(), instance.all_logs(result.run_id), isp.client()]
        if dsn != erp.dsn:
            with pytest.raises(IxcAssetsError) as raised:
                isp.sync()
            seen += traceback.format_exception(raised.value)
        seen += definitions.resolve_all_asset_specs()
    saved = Path(os.environ["IXC_ASSETS_HOME"]).glob("[lw]*/**/*")
    seen += [path.read_bytes() for path in saved if path.is_file()]
    text = repr([*seen, isp.everything_stored(), capfd.readouterr()])
    assert "did not accept the user and password" in text
    for form in (PASSWORD, quote(PASSWORD, safe="")):
        assert form[:7] not in text


def test_a_secret_is_removed_from_binary_json_that_is_not_utf8(isp, erp):
    erp.fill(1, dados=("blob", """CONVERT('{"nome":"João","senha":"canary"}' USING latin1)"""))
    without_a_key(isp)
    isp.sync()
    assert isp.column("dados") == ["\\x" + '{"nome":"João"}'.encode("latin1").hex()]
    assert checksums(isp) == {0}
