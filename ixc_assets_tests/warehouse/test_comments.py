"""Tables and columns get comments, and a user's comments are kept."""

from contextlib import closing

import psycopg2
import pytest

from ixc_assets.catalog import Entry
from ixc_assets_tests.harness import rows


@pytest.fixture
def loaded(isp):
    isp.source.load(rows(2, id_cliente="7", liberado="S"))
    isp.settings["union_schema"] = "todos"
    isp.configure(history=True)
    isp.sync()


def comments(isp, table="ixc.titulos"):
    found = isp.sql(
        """SELECT attname, col_description(attrelid, attnum) FROM pg_attribute
           WHERE attrelid = %s::regclass AND attnum > 0""",
        table,
    )
    whole = isp.value("SELECT obj_description(%s::regclass)", table)
    return {"": whole, **{each["attname"]: each["col_description"] for each in found}}


def test_the_table_its_history_and_its_union_view_say_what_the_catalog_knows(isp, loaded):
    for table in ("ixc.titulos", "ixc.titulos_history", "todos.titulos"):
        found = comments(isp, table)
        assert "Invoices" in found[""]
        assert "clientes.id. An absent reference is 0" in found["id_cliente"]
        assert "A = A receber (open)" in found["status"]
        assert all(text for name, text in found.items() if name.startswith("_"))


def test_a_hashed_column_says_so_and_lists_no_codes(isp, loaded):
    isp.configure(hash=["liberado"])
    isp.sync()
    for text in (
        comments(isp)["liberado"],
        comments(isp, "ixc.titulos_history")["liberado"],
        comments(isp, "todos.titulos")["liberado_hashed"],
    ):
        assert text.startswith("Hashed")
        assert "released" not in text


def test_our_comments_follow_the_catalog_and_a_users_own_or_edited_one_stays(
    isp, loaded, monkeypatch
):
    edited = f"Ask finance. {comments(isp)['status']}"
    isp.sql("COMMENT ON TABLE ixc.titulos IS 'mine'; ALTER TABLE ixc.titulos ADD id_contrato text")
    isp.sql("COMMENT ON COLUMN ixc.titulos.status IS %s", edited)
    newer = {"status": "x", "id_cliente": "It's 100% {new}.", "id_contrato": "x"}
    monkeypatch.setattr(Entry, "comment_on", lambda entry, column: newer.get(column))
    isp.sync()
    found = comments(isp)
    assert (found[""], found["status"]) == ("mine", edited)
    assert found["id_cliente"].startswith("It's 100% {new}.")
    assert found["liberado"] is found["id_contrato"] is None


def test_a_vacuum_leaves_the_comments_to_the_next_run(isp, loaded):
    isp.sql("COMMENT ON TABLE ixc.titulos IS NULL")
    with closing(psycopg2.connect(isp.dsn)) as vacuum:
        vacuum.cursor().execute("LOCK ixc.titulos IN SHARE UPDATE EXCLUSIVE MODE")
        assert not isp.sync().mismatch
    assert comments(isp)[""] is None
    isp.sync()
    assert comments(isp)[""]
