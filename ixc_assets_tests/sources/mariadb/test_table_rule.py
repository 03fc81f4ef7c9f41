"""`recebimentos` from IXC's ledger, by the catalog's rule."""

import pytest

from ixc_assets.errors import ConfigError
from ixc_assets_tests.harness import build_metrics, row

LEDGER = {
    "id_receber": ("int", "CASE seq WHEN 1 THEN 0 WHEN 2 THEN NULL ELSE seq END"),
    "tipo_lanc": (
        "char(2)",
        "CASE seq WHEN 3 THEN 'M' WHEN 5 THEN NULL WHEN 6 THEN '' ELSE 'R' END",
    ),
    "cancelamento": ("char(1)", "CASE seq WHEN 4 THEN 'S' WHEN 7 THEN NULL ELSE 'N' END"),
    "data": ("date", "'2026-01-05'"),
    "credito": ("decimal(15,2)", "10"),
    "valor_liquido_recebido": ("decimal(15,2)", "10"),
    "tipo_recebimento": ("char(2)", "'P'"),
}
RECEIPTS = [5, 6, 7, 8, 9]


@pytest.fixture(autouse=True)
def ledger(isp, erp):
    erp.fill(9, "fn_movim_finan", **LEDGER)
    isp.settings["metrics"] = True
    isp.configure(name="recebimentos", source="mariadb")


def synced(isp, **options):
    assert not isp.sync(**options).mismatch
    return isp.value("SELECT array_agg(id ORDER BY id) FROM ixc.recebimentos")


def is_cash_marked(isp):
    built = build_metrics(isp.client())
    assert built
    return any(note.code == "where" for metric in built for note in metric.notes)


def test_only_receipts_are_copied_and_they_follow_a_cancellation_and_its_undoing(isp, erp):
    isp.configure(exclude=["cancelamento"])
    assert (synced(isp), is_cash_marked(isp)) == (RECEIPTS, False)
    comment = isp.value("SELECT obj_description('ixc.recebimentos'::regclass)")
    assert "Copied from IXC's fn_movim_finan." in comment
    erp.sql("UPDATE fn_movim_finan SET cancelamento = 'S', ultima_atualizacao = now() WHERE id = 9")
    assert synced(isp) == [5, 6, 7, 8]
    # The count stays the same, and no timestamp changes.
    erp.sql("UPDATE fn_movim_finan SET cancelamento = if(id = 4, 'N', 'S') WHERE id IN (4, 5)")
    erp.sync_next_day()
    assert synced(isp) == [4, 6, 7, 8]
    compared = isp.cli("diff", "--stream", "recebimentos")
    assert compared.returncode == 0, compared.stdout + compared.stderr


def test_a_where_adds_to_the_rule_and_replaces_it_only_beside_table(isp):
    isp.configure(table="fn_movim_finan", where=["id_receber > 0"])
    assert (synced(isp), is_cash_marked(isp)) == ([3, 4, *RECEIPTS], False)
    isp.configure(table=None)
    isp.sync()
    assert "the settings changed" in isp.told()
    assert (synced(isp), is_cash_marked(isp)) == (RECEIPTS, False)
    isp.configure(where=["id < 8"])
    assert (synced(isp), is_cash_marked(isp)) == ([5, 6, 7], True)


def test_a_column_that_does_not_exist_is_empty_but_a_hidden_one_is_refused(isp, erp):
    erp.sql("ALTER TABLE fn_movim_finan DROP cancelamento")
    assert synced(isp) == [4, *RECEIPTS]
    erp.sql("ALTER TABLE fn_movim_finan RENAME COLUMN id_receber TO outra")
    with pytest.raises(ConfigError, match="`id_receber` to choose"):
        isp.sync()
    erp.sql("ALTER TABLE fn_movim_finan RENAME COLUMN outra TO id_receber")
    erp.sql(f"REVOKE SELECT ON {erp.name}.* FROM {erp.name}")
    erp.sql(f"GRANT SELECT (id, id_receber, ultima_atualizacao) ON fn_movim_finan TO {erp.name}")
    with pytest.raises(ConfigError, match="`tipo_lanc`.*grant SELECT"):
        isp.sync()


def test_rows_that_only_the_api_listed_do_not_make_the_database_look_like_another_isps(isp, erp):
    erp.sql("UPDATE fn_movim_finan SET tipo_lanc = 'M' WHERE id < 9")
    listed = [row(key, valor=f"{key}.00", obs=f"obs {key}") for key in range(1, 10)]
    isp.ixc.add_table("fn_areceber_baixas", listed)
    isp.configure(source=None)
    assert len(synced(isp)) == 9
    isp.configure(source="mariadb")
    assert synced(isp) == [9]
