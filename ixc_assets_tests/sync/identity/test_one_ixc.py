"""A client has one IXC. The simulator is that IXC, and MariaDB is the same one or another ISP's."""

import math
from datetime import datetime, timedelta

import pytest

from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.errors import ConfigError, ConfirmationError, SourceError
from ixc_assets.simulator import Simulator, faults
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run, open_session
from ixc_assets.sync.stage import extract
from ixc_assets.warehouse.etl.migrations.client_sources import ADD_SOURCES
from ixc_assets_tests.harness import free_port, is_page, row, sync_stream
from ixc_assets_tests.ixc_database import reads_rows

ANOTHER_ISP = {"obs": ("text", "concat('other ', seq)"), "valor": ("decimal(15,2)", "seq + 500")}
OTHER_ROWS = "lacks most of the stored rows that were compared, or has other values"
NO_EVIDENCE = "no stored row shows that it is the same IXC"


def listed(keys):
    return [row(key, valor=f"{key}.00", obs=f"obs {key}") for key in keys]


@pytest.fixture(autouse=True)
def starts_on_the_api(isp):
    isp.source.load(listed(range(1, 31)))
    use(isp, titulos="api")


def use(isp, **sources):
    isp.endpoint, *isp.more_endpoints = ({"name": n, "source": s} for n, s in sources.items())
    isp.configure()


def run_all(isp, run_id="all", **options):
    """Each stream's outcome or refusal, in one run."""
    client, results = isp.client(), {}
    run = Run(run_id, tuple(stream.name for stream in client.streams), Options(**options))
    for stream in client.streams:
        try:
            results[stream.name] = sync_stream(client, stream, run)
        except ConfigError as error:
            results[stream.name] = error
    return results


def tables(isp):
    names = isp.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'ixc'")
    return {
        name: isp.sql(f"SELECT ctid, xmin FROM ixc.{name} ORDER BY 1")
        for name in (each["tablename"] for each in names)
    }


def test_another_isps_dsn_changes_no_table_until_one_confirmation(isp, erp):
    ours = {"filial": range(1, 9), "cliente": range(901, 921), "cidade": range(1, 201)}
    for name, keys in (ours | {"fn_movim_finan": range(1, 4)}).items():
        isp.ixc.add_table(name, listed(keys))
    streams = ("cidades", "filiais", "clientes", "titulos")
    use(isp, movimentos_financeiros="api", **dict.fromkeys(streams, "api"))
    run_all(isp, "first")
    before = tables(isp)
    erp.fill(200, "cidade")
    for name, count in {"filial": 40, "cliente": 200, "fn_areceber": 30, "fornecedor": 5}.items():
        erp.fill(count, name, **ANOTHER_ISP)
    isp.ixc.tables["fn_movim_finan"].load(listed([4]))
    use(isp, movimentos_financeiros="api", **dict.fromkeys((*streams, "fornecedores"), "mariadb"))

    assert all(OTHER_ROWS in str(result) for result in run_all(isp).values())
    assert sum(map(reads_rows, erp.proxy.statements)) == 3
    for stream, options in [(1, {}), (2, {}), (5, {}), (4, {"keys": (1,)})]:
        with pytest.raises(ConfirmationError, match=r"another ISP's server.*--accept-new-base-url"):
            isp.sync(stream, **options)
    assert tables(isp) == before

    isp.sync(1, accept_new_base_url=True)
    assert (isp.sync(2).table_rows, isp.sync(5).table_rows) == (40, 5)


def test_a_client_that_starts_with_two_isps_is_stopped_once_rows_show_it(isp, erp):
    erp.fill(30, **ANOTHER_ISP)
    erp.fill(5, "fornecedor")
    use(isp, titulos="api", fornecedores="mariadb")
    results = run_all(isp)
    assert (results["titulos"].table_rows, OTHER_ROWS in str(results["fornecedores"])) == (30, True)


def test_a_client_that_starts_with_both_sources_needs_no_row_in_common(isp, erp):
    erp.fill(5, "fornecedor")
    use(isp, titulos="api", fornecedores="mariadb")
    for run in ("first", "second"):
        assert [each.table_rows for each in run_all(isp, run).values()] == [30, 5]


def test_an_upgrade_does_not_confirm_a_dsn_that_replaced_one_table(isp, erp):
    isp.ixc.add_table("cliente", listed(range(1, 9)))
    use(isp, titulos="api", clientes="api")
    run_all(isp)
    erp.fill(30, **ANOTHER_ISP)
    erp.fill(40, "cliente", **ANOTHER_ISP)
    use(isp, titulos="mariadb", clientes="mariadb")
    isp.sync(1, accept_new_base_url=True)  # Version 0.3.0 needed no confirmation for this.
    isp.sql(f"DROP TABLE etl.sources; SET search_path = etl; {ADD_SOURCES}")
    with pytest.raises(ConfirmationError, match=OTHER_ROWS):
        isp.sync()


def test_a_source_that_the_stream_does_not_read_is_not_retried(isp, erp):
    isp.api["max_retries"] = 3
    use(isp, titulos="mariadb")
    erp.fill(30)
    isp.sync()
    use(isp, titulos="mariadb", clientes="api")
    isp.ixc.intercept = lambda request: faults.server_error(503)
    assert isp.sync().table_rows == 30
    assert [each.endpoint for each in isp.ixc.requests].count("fn_areceber") == 1


def test_rows_that_the_new_source_lacks_are_evidence(isp, erp):
    isp.sync()
    erp.fill(200)
    erp.delete("id <= 28")
    use(isp, titulos="mariadb")
    with pytest.raises(ConfirmationError, match=OTHER_ROWS):
        isp.sync()


def test_the_same_ixc_is_recognized_once_through_settings_that_change_the_rows(isp, erp):
    isp.use_schema(
        "class Schema(BaseModel):\n    valor: Decimal\n"
        "    double = field_validator('valor')(lambda value: value * 2)\n"
    )
    isp.configure(hash=["obs"], where=["status = A"])
    isp.ixc.add_table("cliente", listed(range(1, 99)))
    isp.more_endpoints = [{"name": "clientes", "source": "api"}]
    isp.configure()
    run_all(isp)
    erp.fill(30)
    erp.fill(5, "fornecedor")
    erp.edit("status = 'R'", "id > 10")
    erp.delete("id > 25")
    # MariaDB does not show `cliente`, and the API may not be asked now.
    closed = [datetime.now(isp.client().timezone) + timedelta(hours=n) for n in (2, 3)]
    isp.api["allowed_hours"] = "{:%H:%M}-{:%H:%M}".format(*closed)
    isp.more_endpoints.append({"name": "fornecedores"})
    isp.configure(enabled=False)
    assert isp.sync(2).table_rows == 5
    erp.proxy.forget()
    isp.sync(2)
    assert not any("fn_areceber" in statement for statement in erp.proxy.statements)


def test_cities_do_not_show_the_same_ixc_and_the_other_source_goes_on(isp, erp):
    isp.ixc.add_table("cidade", listed(range(1, 31)))
    erp.fill(30, "cidade")
    use(isp, titulos="api", cidades="api")
    run_all(isp, "first")
    use(isp, titulos="api", cidades="mariadb")
    results = run_all(isp)
    assert (results["titulos"].table_rows, NO_EVIDENCE in str(results["cidades"])) == (30, True)


def test_a_dsn_that_never_answered_stops_no_other_stream_and_may_be_corrected(isp, erp):
    erp.fill(30)
    erp.fill(5, "fornecedor")
    use(isp, titulos="api", fornecedores="mariadb")
    for _ in ("with no stored row", "with stored rows"):
        erp.configure(dsn=f"mysql://a:b@127.0.0.1:{free_port()}/c", max_retries=0)
        assert isp.sync().table_rows == 30
        with pytest.raises(SourceError, match="did not answer"):
            isp.sync(1)
    erp.configure(dsn=erp.dsn)
    assert isp.sync(1).table_rows == 5


@pytest.mark.parametrize("damage", ["an unfinished first load", "a lost etl"])
def test_rows_that_have_no_checkpoint_are_evidence(isp, erp, damage):
    if damage == "a lost etl":
        use(isp, titulos="mariadb")
        erp.fill(30)
        isp.sync()
        isp.sql("DROP SCHEMA etl CASCADE")
    else:
        isp.api["max_concurrency"] = 1
        isp.configure(page_size=10)
        isp.on_request(is_page, lambda request: faults.server_error(401), nth=3, times=math.inf)
        with pytest.raises(SourceError):
            isp.sync()
        isp.configure(source="mariadb")
        erp.fill(30)
    before = tables(isp)
    erp.update("valor = valor + 500", "true")
    with pytest.raises(ConfirmationError, match=OTHER_ROWS):
        isp.sync()
    assert tables(isp) == before
    erp.update("valor = valor - 500", "true")
    assert isp.sync().table_rows == 30


def test_a_new_address_is_confirmed_once_and_each_stream_then_reads_it_in_full(isp):
    use(isp, titulos="api", clientes="api")
    isp.sync()
    with Simulator() as moved:
        for name in ("fn_areceber", "cliente"):
            moved.add_table(name, listed([1]))
        moved.tables["fn_areceber"].load(listed(range(1, 31)))
        isp.api["base_url"] = moved.base_url
        isp.configure()
        with pytest.raises(ConfigError, match="--stream clientes --accept-new-base-url"):
            isp.sync(1)
        assert not moved.requests
        stored = isp.everything_stored()
        assert any("`base_url` has changed" in each.detail for each in check_client(isp.client()))
        assert isp.everything_stored() == stored
        isp.sync(1, accept_new_base_url=True)
        assert [isp.sync().full, isp.sync().full] == [True, False]


def test_two_first_runs_at_once_cannot_use_two_addresses(isp):
    isp.source.clear()
    use(isp, titulos="api", clientes="api")
    client = isp.client()
    with open_session(client, client.streams[0], Run("a", ("titulos",), Options()), id) as first:
        extract(first)
        isp.api["base_url"] = f"http://127.0.0.1:{free_port()}"
        isp.configure()
        with pytest.raises(ConfigError, match="`base_url` has changed"):
            isp.sync(1)
