import base64
import hmac
import math

import pytest

from ixc_assets.errors import ConfigError, SourceError
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import HASH_KEY, NEEDS_EMAIL, is_page, row, rows

CPF, BARE_CPF = "529.982.247-25", "52998224725"
TALKATIVE = """
class Schema(BaseModel):
    cpf: str
    status: str

    @field_validator("cpf")
    def no_zero(cls, value):
        assert not value.endswith("0"), f"bad {value[::-1]} {value}"
        return value

    @field_validator("status")
    def not_x(cls, value, info):
        assert value != "X", f"bad status for {info.data}"
        return value
"""


@pytest.mark.both_sources
def test_secret_columns_are_dropped_by_catalog_and_by_name_unless_fields_names_them(isp):
    secrets = dict.fromkeys(
        ["senha", "foto_cartao", "nova_senha_wifi", "apiKey", "x_token"], "canary"
    )
    harmless = dict.fromkeys(["senha_hotsite_md5", "chave_pix", "secretaria"], "N")
    customers = isp.ixc.add_table("cliente", [row(1, email="a@b", **secrets, **harmless)])
    customers.put(row(2, email="", **secrets))
    isp.configure(api_endpoint="cliente", history=True)
    isp.use_schema(NEEDS_EMAIL)
    assert isp.sync().open_dead_letters.count == 1
    assert "canary" not in isp.everything_stored()
    assert isp.types().keys() >= harmless.keys()
    isp.configure(fields=["senha"])
    isp.sync(accept_erasure=True)
    assert (isp.column("senha"), isp.column("status")) == (["canary"], [None])


def test_an_endpoint_full_of_credentials_loads_only_its_allow_list(isp):
    isp.ixc.add_table("fn_carteira_cobranca", [row(1, descricao="Banco", convenio_novo="canary")])
    isp.configure(api_endpoint="fn_carteira_cobranca", strategy=None)
    isp.sync()
    assert isp.types().keys() == {"id", "descricao", "ultima_atualizacao", "_rescued", "_synced_at"}


@pytest.mark.both_sources
def test_a_hash_is_a_keyed_hmac_alike_for_formatted_and_bare_digits(isp):
    isp.configure(hash=["cpf"])
    values = [CPF, BARE_CPF, "12.ABC.345/01DE-35", "12ABC34501DE35", ""]
    isp.source.load(row(key, cpf=value) for key, value in enumerate(values))
    isp.sync()
    person, company = (
        hmac.digest(HASH_KEY.encode(), v.encode(), "sha256").hex() for v in values[1::2]
    )
    assert isp.column("cpf") == [person, person, company, company, None]


@pytest.mark.both_sources
def test_validation_sees_the_clear_value_and_nothing_stored_does(isp):
    isp.api["max_concurrency"] = 1
    isp.use_schema(TALKATIVE)
    isp.configure(hash=["cpf", "valor"], history=True, page_size=3)
    isp.source.put(row(1, cpf=CPF, valor=CPF), row(2, cpf=f"{CPF}0"), row(3, cpf=CPF, status="X"))
    isp.source.put(row(4, cpf=CPF))
    isp.on_request(is_page, lambda request: faults.server_error(401), nth=2, times=math.inf)
    with pytest.raises(SourceError):
        isp.sync()
    staged = isp.everything_stored()
    isp.ixc.intercept = None
    assert isp.sync().resumed
    assert (isp.keys(), len(isp.letters())) == ([1, 4], 2)
    for clear in (CPF, BARE_CPF, CPF[::-1]):
        assert clear not in staged + isp.everything_stored()


@pytest.mark.parametrize("setting", ["hash", "exclude"])
def test_hashing_or_excluding_later_scrubs_what_was_stored(isp, setting):
    isp.use_schema(TALKATIVE)
    isp.configure(history=True)
    isp.source.load(rows(4, cpf=CPF, valor=CPF, data_emissao="1987-06-05"))
    isp.sync()
    isp.edit(1, status="X")  # Its last valid version stays.
    isp.edit(2, status="X")
    isp.sync()
    isp.source.delete(2, 3)  # These leave only closed versions and a resolved dead letter.
    isp.sync()
    isp.sql("ANALYZE")
    assert CPF in isp.everything_stored()

    isp.configure(**{setting: ["cpf", "valor", "data_emissao"]})
    assert isp.sync().full
    stored = isp.everything_stored() + str(
        isp.sql("SELECT most_common_vals::text FROM pg_stats WHERE schemaname = 'ixc'")
    )
    assert CPF not in stored
    assert "1987-06-05" not in stored
    distinct = isp.value("""SELECT count(DISTINCT cpf) FROM
                            (SELECT cpf FROM ixc.titulos UNION SELECT cpf FROM ixc.titulos_history) t""")
    assert distinct == (setting == "hash")


@pytest.mark.both_sources
def test_a_missing_or_changed_key_is_refused_and_a_new_one_never_mixes_with_the_old(isp):
    isp.configure(hash=["cpf"], history=True)
    isp.source.load(rows(3, cpf=CPF))
    isp.sync()
    isp.source.delete(2)
    isp.sync()
    old = isp.column("cpf")[0]
    del isp.settings["hash_key"]
    isp.configure()
    with pytest.raises(ConfigError, match="IXC_ASSETS_HASH_KEY"):
        isp.sync()
    (isp.folder / ".env").write_text("IXC_ASSETS_HASH_KEY=another key that is long\n")
    with pytest.raises(ConfigError, match="--accept-new-hash-key"):
        isp.sync(full=True)
    assert isp.sync(accept_new_hash_key=True).full
    assert old not in isp.everything_stored()
    assert None not in isp.column("cpf")


@pytest.mark.parametrize("setting", ["hash", "exclude"])
def test_a_misspelt_private_column_is_refused_before_anything_is_stored(isp, setting):
    isp.configure(**{setting: ["cpf_cnpjj"]})
    isp.source.put(row(1, cpf_cnpj=CPF))
    with pytest.raises(ConfigError, match="Did you mean `cpf_cnpj`"):
        isp.sync()
    assert CPF not in isp.everything_stored()


@pytest.mark.empty_database
def test_no_canary_shows_in_any_output_event_or_table(isp, dagster_storage):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(
        row(1, email="", senha="canary-senha"), row(2, email="a@b", senha="canary-senha")
    )
    password, token = isp.client().dsn["password"], isp.ixc.token
    good = isp.config.read_text()
    configs = [
        good,
        good.replace(token, token[:-1] + "0"),
        good.replace(password, password + "x"),
        good.replace("token: ", "token:"),
        good.replace("token: ", "token: [").replace("postgres_dsn: ", "postgres_dsn: x"),
        good.replace("token:", "tokn:").replace("@127", " #@127"),
    ]
    seen = ""
    for number, config in enumerate(configs):
        isp.config.write_text(config)
        result = isp.cli("sync")
        assert bool(result.returncode) == bool(number)
        seen += result.stdout + result.stderr
    assert "Traceback" not in seen
    seen += isp.everything_stored() + isp.everything_stored(dagster_storage)
    assert "HTTP 401" in isp.everything_stored(dagster_storage)
    for canary in ("canary-senha", password, token[:30]):
        assert canary not in seen
        assert base64.b64encode(canary.encode()).decode()[:16] not in seen
