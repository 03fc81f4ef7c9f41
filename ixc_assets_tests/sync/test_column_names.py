"""No column of IXC is taken for an alias or a work column of our own SQL."""

import ast
import random
import re
from datetime import timedelta
from pathlib import Path

import pytest

import ixc_assets
from ixc_assets.diagnostics.diff.many_rows import diff_rows
from ixc_assets.diagnostics.diff.one_row import diff_row
from ixc_assets.sync import stage
from ixc_assets.warehouse.target import inspection
from ixc_assets_tests.harness import NOON, STAMP

LONG = random.Random(0).randbytes(2000).hex()
SQL = re.compile(r"\b(SELECT|UPDATE|CREATE TABLE|DELETE FROM)\b")
PLACEHOLDER_OR_TEXT = re.compile(r"\{.*?\}|'.*?'|--.*|\bpg_\w+")
FOLDERS = ("warehouse/staging", "warehouse/target", "warehouse/union_views", "diagnostics/diff")
OTHER_NAMES = {"checksum", "rows", "count", "select", "from", "value", "_value", "client", "stream"}


def words_of_our_sql():
    package = Path(ixc_assets.__file__).parent
    files = [file for folder in FOLDERS for file in (package / folder).glob("*.py")]
    files += [package / "warehouse/etl" / name for name in ("dead_letters.py", "recheck_keys.py")]
    texts = (
        node.value
        for file in files
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Constant) and SQL.search(str(node.value))
    )
    return set(re.findall(r"\b[a-z]\w*", PLACEHOLDER_OR_TEXT.sub("", "\n".join(texts))))


@pytest.mark.parametrize("key", ["k", "key", "from", "_value"])
def test_any_name_works_for_a_column_and_for_the_key(isp, erp, key, monkeypatch):
    names = {name.lower() for name in words_of_our_sql()} | OTHER_NAMES
    names -= {key, "id", "status", "obs", "valor"}
    assert names | {key} >= {"k", "s", "t", "key", "block", "old"}
    erp.fill(30, **{f"`{name}`": ("tinyint", "7") for name in names})
    erp.sql(f"ALTER TABLE fn_areceber RENAME COLUMN id TO `{key}`")
    isp.settings["union_schema"] = "todos"
    isp.configure(pk_column=key, history=True, keep_deleted=True)

    def agrees(outcome, rejected=()):
        live = (
            f'SELECT "{key}" AS id, valor FROM todos.titulos WHERE _deleted_at IS NULL ORDER BY 1'
        )
        copied = [tuple(found.values()) for found in isp.sql(live)]
        assert copied == erp.sql(f"SELECT `{key}`, valor FROM fn_areceber ORDER BY 1")
        assert [letter["key_value"] for letter in isp.letters()] == list(rejected)
        return not outcome.findings

    assert agrees(isp.sync())
    erp.delete(f"`{key}` IN (3, 30)")
    erp.edit("valor = 0", f"`{key}` = 4")
    assert agrees(isp.sync(full=True))

    isp.sql("CREATE INDEX mine ON ixc.titulos (status, obs)")
    erp.sql(f"INSERT INTO fn_areceber (`{key}`, valor, {STAMP}) VALUES (30, 1, now())")
    erp.delete(f"`{key}` = 5")
    erp.update(f"obs = '{LONG}'", f"`{key}` = 6")
    assert agrees(erp.sync_next_day(), rejected=[6])
    assert isp.letters()[0]["record"].keys() >= {key, "s", "t", "obs"}
    assert isp.value(f'SELECT array_agg("{key}") FROM ixc.titulos_reused') == [30]

    erp.edit("obs = 'short'", f"`{key}` = 6")
    with monkeypatch.context() as patch:
        patch.setattr(inspection, "LARGE_TABLE", 10)
        patch.setattr(stage, "RECENT_KEYS", 5)
        assert agrees(isp.sync())
    isp.configure(types={"t": "integer"})
    assert agrees(isp.sync())
    assert isp.value("SELECT count(*) FROM ixc.titulos_history WHERE _valid_to IS NULL") == 28

    erp.update("`t` = 8", f"`{key}` = 7")
    client = isp.client()
    with diff_rows(client, client.streams[0], ["old = 7"], ["valor"]) as found:
        assert (found.rows.in_table, found.columns) == (27, {"t": 1})
    assert not diff_row(client, client.streams[0], 7).agrees


def test_any_name_works_in_the_daily_reading_of_closed_sessions(isp):
    ended = str(NOON - timedelta(days=2))
    session = {"radacctid": "1", "acctstoptime": ended, "acctupdatetime": ended}
    sessions = isp.ixc.add_table("radacct", [dict.fromkeys(words_of_our_sql(), "a") | session])
    isp.configure(api_endpoint="radacct", recheck=None)
    isp.sync()
    sessions.update(1, k="b", acctupdatetime=isp.ixc.now_as_text())
    isp.pass_time(days=1)
    assert not isp.sync().findings
    assert isp.value("SELECT k FROM ixc.titulos") == "b"
