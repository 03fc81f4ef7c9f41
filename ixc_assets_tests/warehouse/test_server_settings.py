"""A warehouse whose owner has changed PostgreSQL's defaults."""

from decimal import Decimal
from functools import partial

import pytest

from ixc_assets import TableRef
from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import open_connection
from ixc_assets_tests.harness import drop_database, query, read_health, row, rows

pytestmark = pytest.mark.empty_database

AWKWARD_TEXT = "it's C:\\novo\\' {NULL}"


def set_for_the_database(isp, *settings):
    for setting in settings:
        isp.sql(f"ALTER DATABASE {isp.dsn.rpartition('/')[2]} SET {setting}")


@pytest.mark.parametrize(
    "settings",
    [
        ["intervalstyle = iso_8601", "datestyle = 'German, DMY'", "timezone = 'Asia/Kathmandu'"],
        ["intervalstyle = sql_standard", "standard_conforming_strings = off", "array_nulls = off"],
        ["quote_all_identifiers = on", "transform_null_equals = on", "search_path = ''"],
        ["extra_float_digits = -10", "default_transaction_isolation = serializable"],
    ],
    ids=lambda settings: settings[0],
)
def test_settings_that_change_how_values_are_written_change_nothing(isp, settings):
    set_for_the_database(isp, *settings)
    isp.source.load(rows(3, obs=AWKWARD_TEXT, taxa="0.1234567890123", data_vencimento="2026-02-03"))
    isp.configure(history=True, types={"taxa": "double precision"})
    isp.sync()
    isp.edit(2, status="R")
    outcome = isp.sync()
    assert (outcome.full, outcome.changes.updated) == (False, 1)
    isp.configure(types={"taxa": "numeric"})
    isp.sync(accept_erasure=True)
    assert [health.problems for health in read_health(isp.client())] == [[]]
    found = isp.sql("SELECT obs, taxa, data_vencimento FROM ixc.titulos_history")
    assert [(each["obs"], each["taxa"], str(each["data_vencimento"])) for each in found] == [
        (AWKWARD_TEXT, Decimal("0.1234567890123"), "2026-02-03")
    ] * 4


def test_a_downstream_asset_reads_whole_values(isp):
    set_for_the_database(isp, "extra_float_digits = -10")
    isp.source.put(row(1, taxa="0.1234567890123"))
    isp.configure(types={"taxa": "double precision"})
    isp.sync()
    table = TableRef("ixc", "titulos", partial(open_connection, isp.client()))
    assert [each["taxa"] for each in table.rows()] == [0.1234567890123]


def test_an_error_that_we_expect_does_not_end_the_session(isp):
    set_for_the_database(isp, "exit_on_error = on")
    columns = {f"c{number}": "" for number in range(450)}
    isp.source.load([row(1, **columns), row(2, **dict.fromkeys(columns, "x" * 20))])
    assert (isp.sync().table_rows, len(isp.letters())) == (1, 1)


@pytest.mark.parametrize("timeout", ["statement_timeout", "transaction_timeout"])
def test_a_migration_and_a_publish_ignore_the_databases_timeouts(isp, timeout):
    if not isp.value("SELECT current_setting(%s, true)", timeout):
        pytest.skip(f"this PostgreSQL has no {timeout}")
    isp.source.load(rows(3))
    isp.sql("""CREATE FUNCTION public.stall() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
                   PERFORM pg_sleep(0.6) FROM pg_event_trigger_ddl_commands()
                   WHERE object_identity IN ('etl.checkpoints', 'ixc.titulos__synced_at_idx');
               END $$;
               CREATE EVENT TRIGGER stall ON ddl_command_end EXECUTE FUNCTION public.stall()""")
    set_for_the_database(isp, f"{timeout} = '500ms'")
    assert isp.sync().table_rows == 3


def test_a_database_set_to_read_only_is_not_written_to_and_the_setting_is_named(isp):
    set_for_the_database(isp, "default_transaction_read_only = on")
    with pytest.raises(WarehouseError, match="`default_transaction_read_only` off"):
        isp.sync()


def test_a_locale_unsuited_to_portuguese_is_reported_with_a_statement_that_works(isp, postgres):
    def use(statement, name):
        query(postgres.url(), statement)
        isp.settings["postgres_dsn"] = dsn = f"{isp.dsn.rpartition('/')[0]}/{name}"
        isp.configure()
        try:
            return next(
                (f.detail for f in check_client(isp.client()) if f.topic == "language"), None
            )
        finally:
            drop_database(postgres, dsn)

    advice = use("CREATE DATABASE plain TEMPLATE template0 LOCALE 'C'", "plain")
    assert "does not match 'JOÃO' with 'joão' and sorts 'Ângela' after 'Zé'" in advice
    if "ICU_LOCALE" in advice:  # The other advice needs a locale that this machine may lack.
        assert use(advice.split("`")[1], "name") is None
