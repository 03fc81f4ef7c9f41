"""A stream that changes from the API to MariaDB, or back."""

import pytest

from ixc_assets.errors import ConfigError
from ixc_assets_tests.harness import row
from ixc_assets_tests.ixc_database import CPF

ROWS = 30
READS_THE_NEW_COLUMN = "class Schema(BaseModel):\n    only_mariadb: str | None = None\n"


@pytest.fixture(autouse=True)
def same_rows(isp, erp):
    """Each source also has one column of its own, with a CPF in it."""
    erp.fill(ROWS, cpf=("text", "seq"), only_mariadb=("text", f"'{CPF}'"))
    isp.source.load(
        row(key, valor=f"{key}.00", obs=f"obs {key}", cpf=str(key), only_api=CPF)
        for key in range(1, ROWS + 1)
    )


def sync_from(isp, source, **options):
    isp.configure(source=source)
    return isp.sync(**options)


def versions(isp):
    return isp.value("SELECT count(*) FROM ixc.titulos_history")


def test_a_switch_reloads_in_place_and_opens_versions_only_for_changed_rows(isp, erp):
    isp.configure(history=True)
    sync_from(isp, "api")
    isp.sql("CREATE VIEW mine AS SELECT id, valor FROM ixc.titulos")
    oid = "SELECT 'ixc.titulos'::regclass::oid"
    table = isp.value(oid)
    for key, old, new in [(1, "api", "mariadb"), (2, "mariadb", "api")]:
        erp.update("valor = 0", f"id = {key}")
        isp.source.update(key, valor="0.00")
        outcome = sync_from(isp, new)
        assert (outcome.full, outcome.mismatch, versions(isp)) == (True, None, ROWS + key)
        assert "the stream's source changed" in isp.told()
        assert (isp.value(oid), isp.health()["source"]) == (table, new)
        assert erp.copied() == erp.invoices()
        assert f"only_{old}" in str(outcome.findings)
        assert bool(isp.sql("TABLE etl.checksums")) == (new == "mariadb")

        # A row that is read again keeps the column that only the other source has.
        assert isp.sync(keys=(3,)).changes.updated == 0
        assert {*isp.column("only_api"), *isp.column("only_mariadb")} == {CPF}


@pytest.mark.parametrize(
    ("old", "new", "setting"), [("api", "mariadb", "hash"), ("mariadb", "api", "exclude")]
)
def test_a_private_stream_stores_no_new_column_until_it_is_accepted(isp, erp, old, new, setting):
    isp.use_schema("class Schema(BaseModel):\n    valor: Decimal = Field(gt=1)\n")
    isp.configure(history=True, **{setting: ["cpf", f"only_{old}"]})
    sync_from(isp, old)
    erp.proxy.forget()
    for _ in ("the switch", "the next run"):
        assert not sync_from(isp, new).mismatch
        assert f"may hold private data: `only_{new}`" in isp.told()
    assert len(isp.letters()) == 1
    assert CPF not in isp.everything_stored()
    assert CPF.encode() not in erp.proxy.received

    assert isp.sync(accept_new_columns=True).full
    assert (set(isp.column(f"only_{new}")), versions(isp)) == ({CPF}, ROWS - 1)
    assert "private data" not in isp.told()


def test_a_withheld_column_is_not_stored_through_the_schema_but_is_once_it_is_hashed(isp):
    isp.configure(hash=["cpf", "only_api"])
    sync_from(isp, "api")
    isp.use_schema(READS_THE_NEW_COLUMN)
    assert sync_from(isp, "mariadb").table_rows == ROWS
    assert CPF not in isp.everything_stored()
    isp.configure(hash=["cpf", "only_api", "only_mariadb"])
    isp.sync()
    assert isp.column("only_mariadb") == isp.column("only_api") != [None] * ROWS


def test_only_columns_that_both_sources_list_can_show_another_isp(isp):
    isp.use_schema(READS_THE_NEW_COLUMN)
    sync_from(isp, "api")
    sync_from(isp, "mariadb")
    isp.source.load(each | {"only_api": "changed meanwhile"} for each in list(isp.source.rows()))
    isp.configure(hash=["cpf"], types={"obs": "bigint"})
    assert sync_from(isp, "api").changes.updated == ROWS


def test_rows_edited_since_the_last_run_are_no_sign_of_another_isp(isp, erp):
    sync_from(isp, "api")
    erp.edit("valor = 0", "true")
    assert sync_from(isp, "mariadb").changes.updated == ROWS


def test_a_new_address_in_the_dsn_must_be_confirmed_even_after_a_time_on_the_api(isp, erp):
    sync_from(isp, "mariadb")
    erp.sql(f"ALTER USER {erp.name} IDENTIFIED BY 'new'")
    erp.configure(dsn=f"mysql://{erp.name}:new@127.0.0.1:{erp.proxy.port}/{erp.name}")
    assert not isp.sync().full
    sync_from(isp, "api")
    erp.configure(dsn=f"mysql://{erp.name}:new@127.0.0.1:{erp.server.port}/{erp.name}")
    with pytest.raises(ConfigError, match="The address in `dsn` has changed"):
        sync_from(isp, "mariadb")
    assert isp.sync(accept_new_base_url=True).full
