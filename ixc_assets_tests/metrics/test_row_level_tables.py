"""How the `fato_` tables are written."""

from ixc_assets.catalog.metrics import METRICS
from ixc_assets_tests.harness import build_metric, build_metrics, read_health
from ixc_assets_tests.metrics.business import STREAMS


def test_a_build_writes_only_what_changed_and_repairs_the_table(business):
    isp = business.isp
    for _ in range(5):
        business.invoice(valor="100.00")
    business.use(titulos={"max_deletes": "100%"})
    business.sync()
    assert [business.build("fato_titulos").rows for _ in range(2)] == [5, 0]
    business.tables["titulos"].update(1, valor_aberto="40.00")
    business.tables["titulos"].delete(2)
    business.sync()
    isp.sql("DELETE FROM ixc.fato_titulos WHERE id = 3")
    assert business.build("fato_titulos").rows == 2
    expected = [(1, 40), (3, 100), (4, 100), (5, 100)]
    assert business.table("fato_titulos", "id, valor_em_atraso") == expected
    assert read_health(isp.client())[1].table_rows == 4
    isp.sql("ALTER TABLE ixc.fato_titulos DROP valor_em_atraso")
    business.build("fato_titulos")
    assert business.table("fato_titulos", "id, valor_em_atraso") == expected


def test_every_table_has_comments_and_every_row_level_one_a_key(business):
    business.use(*STREAMS)
    business.sync()
    assert all(built.rows is not None for built in build_metrics(business.isp.client()))
    found = business.isp.sql(
        """SELECT relname, bool_and(col_description(c.oid, attnum) IS NOT NULL) AS is_described,
                  EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary) AS has_key
           FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0
           WHERE relname = ANY(%s) GROUP BY c.oid""",
        list(METRICS),
    )
    assert {tuple(each.values()) for each in found} == {
        (name, True, not name.startswith("kpi_")) for name in METRICS
    }


def test_a_snapshot_is_not_taken_from_a_table_whose_last_build_failed(business):
    business.invoice()
    business.use("titulos")
    business.sync()
    debt, client = METRICS["kpi_inadimplencia"], business.isp.client()
    assert "`fato_titulos` has not been built" in build_metric(client, debt).why_skipped
    business.build("fato_titulos")
    business.build("fato_titulos")
    business.isp.sql("""UPDATE etl.stream_runs SET status = 'failed'
                        WHERE id = (SELECT max(id) FROM etl.stream_runs)""")
    assert "`fato_titulos` is not up to date" in build_metric(client, debt).why_skipped


def test_each_declaration_names_only_columns_that_exist():
    for metric in METRICS.values():
        checked = {name for check in metric.checks for name in check.figures}
        for source in metric.inputs:
            assert source.feeds | checked <= metric.own_columns.keys(), metric.name
            if parent := METRICS.get(source.name):
                assert [*METRICS].index(parent.name) < [*METRICS].index(metric.name)
                assert {*source.reads, *source.witnesses} <= parent.own_columns.keys()
