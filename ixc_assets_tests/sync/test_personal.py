"""`personal: exclude`, on `fn_areceber`, whose column `obs` the catalog marks."""

import pytest

from ixc_assets import catalog
from ixc_assets.catalog.personal import looks_personal
from ixc_assets.dbt.tables import expected_table
from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.errors import ConfigError, ConfirmationError
from ixc_assets.sync.planning.fingerprints import settings_fingerprint
from ixc_assets_tests.harness import row, rows

NOTE, CPF = "mora com a mãe", "123.456.789-09"
NEEDS_STATUS = "class Schema(BaseModel):\n    id: int\n    status: str"


def has(isp, text):
    return text in isp.everything_stored() + str(isp.sql("SELECT s::text FROM pg_stats s"))


def test_the_rule_for_unknown_columns_knows_every_name_that_the_catalog_marks():
    marked = {name for entry in catalog.entries().values() for name in entry.personal}
    marked |= {"CpfFiador", "telefone2", "data_nasc", "Endereço", "ClienteRg", "ipv6_fixo"}
    marked |= {"xml_nfse", "arquivoPdf", "danfe", "infAdProd", "corpo_html", "motivo_recusa"}
    assert [name for name in marked if not looks_personal(name)] == []
    harmless = ["id", "id_cliente", "cliente_id", "valor", "tipo_documento", "data_vencimento"]
    assert not list(filter(looks_personal, [*harmless, "status", "ativo", "ultima_atualizacao"]))


@pytest.mark.both_sources
def test_only_hashed_and_kept_personal_columns_are_stored(isp):
    values = {
        "obs": NOTE,
        "cpf_fiador": CPF,
        "email": "a@b.c",
        "linha_digitavel": "237",
        "cor": "x",
    }
    isp.source.load([*rows(3, **values), row(4, **values, status="")])
    isp.settings["personal"] = "exclude"
    isp.configure(hash=["email"], keep_personal=["Linha_Digitavel"], history=True)
    isp.use_schema(NEEDS_STATUS)
    isp.sync()
    assert isp.types().keys() & values.keys() == {"email", "linha_digitavel", "cor"}
    assert len(isp.letters()) == 1
    assert not any(has(isp, text) for text in (NOTE, CPF, "a@b.c"))


def test_a_personal_column_never_leaves_mariadb(isp, mariadb):
    database = mariadb.create_database()
    mariadb.sql(
        f"""CREATE TABLE {database}.fn_areceber (id int PRIMARY KEY, obs longtext, rg2 longtext)
            SELECT 1 AS id, 'A' AS status, REPEAT('x', 1e6) AS obs, REPEAT('y', 1e6) AS rg2"""
    )
    isp.settings["mariadb"] = {"dsn": mariadb.dsn(database)}
    isp.configure(strategy="full", personal="exclude", source="mariadb")

    def bytes_sent():
        return int(mariadb.sql("SHOW GLOBAL STATUS LIKE 'Bytes_sent'")[0][1])

    before = bytes_sent()
    isp.sync()
    assert isp.keys() == [1]
    assert bytes_sent() - before < 1e6
    isp.configure(keep_personal=["rg2"])
    isp.sync()
    assert 1e6 < bytes_sent() - before < 2e6


def test_columns_that_come_with_a_change_of_source_wait_to_be_accepted(isp, mariadb):
    database = mariadb.create_database()
    mariadb.sql(
        f"""CREATE TABLE {database}.fn_areceber (id int PRIMARY KEY) SELECT 1 AS id, 'A' AS status,
            TIMESTAMP '2026-01-01 00:00:01' AS ultima_atualizacao, 'a' AS cor, 'b' AS rg, 'c' AS cep"""
    )
    isp.source.load(rows(1))
    isp.configure(personal="exclude")
    isp.sync()
    isp.settings["mariadb"] = {"dsn": mariadb.dsn(database)}
    isp.configure(source="mariadb", keep_personal=["cep"])
    isp.sync()
    assert "may hold private data: `cor`." in isp.told()
    assert isp.types().keys() & {"cor", "rg", "cep"} == {"cep"}
    isp.sync(accept_new_columns=True)
    assert isp.types().keys() & {"cor", "rg", "cep"} == {"cor", "cep"}


@pytest.mark.parametrize("keeps", [{}, {"history": True}, {"keep_deleted": True}])
def test_setting_it_later_erases_everywhere_and_asks_first_if_ixc_cannot_send_it_again(isp, keeps):
    isp.source.load([*rows(30, obs=NOTE, cpf=CPF), row(31, obs=NOTE, cpf=CPF, status="")])
    isp.configure(types={"cpf": "bigint"}, **keeps)
    isp.use_schema(NEEDS_STATUS)
    isp.sync()
    isp.sql("ANALYZE")
    assert CPF in str(isp.column("_rescued"))
    isp.configure(personal="exclude")
    if keeps:
        with pytest.raises(ConfirmationError, match=r"erase `cpf`, `obs`.*--accept-erasure"):
            isp.sync()
        assert has(isp, NOTE)
    assert isp.sync(accept_erasure=bool(keeps)).mode == "full"
    assert not has(isp, NOTE)
    assert not has(isp, CPF)
    assert isp.sync().mode == "delta"


def test_a_column_that_only_the_history_still_has_is_erased_after_asking(isp):
    isp.source.load(rows(2, cpf=CPF))
    isp.configure(history=True)
    isp.sync()
    isp.source.delete(1, 2)
    isp.source.load(rows(2))
    isp.sync(full=True)
    isp.sql("ALTER TABLE ixc.titulos DROP cpf")
    isp.sync()
    isp.configure(personal="exclude")
    with pytest.raises(ConfirmationError, match="erase `cpf` from every past version"):
        isp.sync()
    isp.sync(accept_erasure=True)
    assert not has(isp, CPF)
    isp.configure(types={"status": "text"})
    isp.sync()


def test_a_personal_column_that_may_have_a_new_name_stops_the_stream_once(isp):
    def replace_rows(**values):
        isp.source.delete(1)
        isp.source.load(rows(1, **values))

    isp.configure(personal="exclude")
    isp.source.load(rows(1, obs=NOTE, calculado="1"))
    isp.sync()
    replace_rows(valor="1.00", observacao=NOTE)
    isp.sync(full=True)
    replace_rows(campo=NOTE)
    with pytest.raises(ConfigError, match="now lists `campo`"):
        isp.sync(full=True)
    assert not has(isp, NOTE)
    isp.sync(full=True, accept_new_columns=True)
    replace_rows(campo="a", outro="b")
    isp.sync(full=True)
    assert isp.column("outro") == ["b"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"keep_personal": ["linha_digitavl"]}, "`keep_personal` names .* mean `linha_digitavel`"),
        ({"keep_personal": ["obs"], "exclude": ["obs"]}, "also in `exclude`"),
        ({"where": ["obs = x"]}, "`obs`, which is not stored"),
        ({"replication_key": "data_nascimento"}, "Add it to `keep_personal`"),
        ({"personal": True}, "'keep' or 'exclude'"),
    ],
)
def test_a_mistake_is_refused(isp, settings, message):
    isp.source.load(rows(1, obs=NOTE))
    isp.configure(**{"personal": "exclude"} | settings)
    with pytest.raises(ConfigError, match=message):
        isp.sync()


def test_a_stream_can_opt_out_and_then_has_the_fingerprint_of_a_config_without_it(isp):
    def fingerprint():
        return settings_fingerprint(isp.client(), isp.client().streams[0])

    without = fingerprint()
    isp.settings["personal"] = "exclude"
    isp.configure(keep_personal=["obs"])
    assert fingerprint() != without
    isp.configure(personal="keep")
    assert fingerprint() == without


@pytest.mark.empty_database
def test_check_and_dbt_sources_and_the_run_say_what_is_left_out(isp):
    isp.source.load(rows(2, obs=NOTE, cpf=CPF, email="a@b.c", cor="azul"))
    isp.configure(personal="exclude", keep_personal=["email"], history={"columns": ["cpf"]})
    found = {result.topic: result.detail for result in check_client(isp.client())}
    assert found["personal data"] == "Left out: obs, cpf. Stored because of `keep_personal`: email."
    assert "do not look personal: cor." in found["unknown columns"]
    described = expected_table(isp.client(), isp.client().streams[0]).columns
    assert described.keys() & {"obs", "valor"} == {"valor"}
    isp.sync()
    assert "`history` names `cpf`, which `personal: exclude` leaves out" in isp.told()
