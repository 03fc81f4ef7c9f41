import json
import shlex
import tracemalloc
from contextlib import closing
from decimal import Decimal

import pytest

from ixc_assets.cli.commands.diff import show_rows
from ixc_assets.diagnostics.diff import diff_rows
from ixc_assets.diagnostics.diff.document import json_pieces
from ixc_assets.errors import ConfigError, SourceError
from ixc_assets.simulator import faults
from ixc_assets.sync.events import Advanced
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.locks import try_lock_stream
from ixc_assets_tests.harness import CLIENT, STAMP, is_page, row, rows
from ixc_assets_tests.sources.test_hidden_rows import MISSES, hide

MARCH = ["data_vencimento >= 2026-03-01", "data_vencimento <= 2026-03-31"]


def invoice(key, **values):
    """Odd keys are due in March."""
    due = "2026-03-31" if key % 2 else "2026-04-01"
    return row(key, **{"data_vencimento": due, "valor": "0.10", **values})


def diff(isp, where=MARCH, sums=("valor",), **more):
    client = isp.client()
    with diff_rows(client, client.streams[0], where, sums, **more) as found:
        return json.loads("".join(json_pieces(client, client.streams[0], found)))


def kinds(found):
    return {each["key"]: each["kind"] for each in found["differences"]}


def sides(total):
    return total["in_ixc"], total["in_table"]


@pytest.fixture
def sql(isp, mariadb):
    """Makes MariaDB the source, with the rows of `invoice` and a column that the catalog lacks."""
    database = mariadb.create_database()
    isp.settings["mariadb"] = {"dsn": mariadb.dsn(database)}
    isp.configure()

    def run(statement):
        return mariadb.sql(statement, database=database)

    run("""CREATE TABLE fn_areceber (id int PRIMARY KEY, data_vencimento date, valor decimal(15,2),
               taxa decimal(40,10), rotulo text, ultima_atualizacao timestamp DEFAULT '2026-01-01')""")
    run("""INSERT INTO fn_areceber (id, data_vencimento, valor, taxa)
           SELECT seq, IF(seq % 2, '2026-03-31', '2026-04-01'), 0.1, seq FROM seq_1_to_20""")
    return run


def test_each_kind_of_difference_is_found_and_nothing_is_written(isp):
    isp.source.load(map(invoice, range(1, 21)))
    isp.sync()
    before, found = isp.everything_stored(), diff(isp)
    assert (found["agrees"], sides(found["sums"]["valor"])) == (True, ("1.00", "1.00"))
    isp.source.update(1, valor="900.10")
    isp.source.update(2, valor="5")
    isp.source.delete(3)
    isp.source.update(5, data_vencimento="2026-04-01")
    isp.source.update(6, data_vencimento="2026-03-01")
    isp.source.update(7, valor="0.1")
    isp.source.put(invoice(21), invoice(22), invoice(23))
    found = diff(isp)
    assert found["differences"] == [
        {"key": 21, "kind": "only_in_ixc", "columns": []},
        {"key": 23, "kind": "only_in_ixc", "columns": []},
        {"key": 3, "kind": "only_in_table", "columns": []},
        {"key": 1, "kind": "other_values", "columns": ["valor"]},
        {"key": 5, "kind": "other_values", "columns": ["data_vencimento"]},
        {"key": 6, "kind": "other_values", "columns": ["data_vencimento"]},
    ]
    assert found["rows"] == {"in_ixc": 11, "in_table": 10, "difference": -1}
    assert found["sums"] == {
        "valor": {"in_ixc": "901.10", "in_table": "1.00", "difference": "-900.10"}
    }
    assert (found["client"], found["conditions"]) == (CLIENT, MARCH)
    assert found["compared_at"] == "2026-03-10T12:00:00-03:00"
    assert "on only one side: 2." in found["notes"][0]
    assert isp.everything_stored() == before


def test_mariadb_sums_exactly_a_column_that_is_stored_as_text(isp, sql):
    sql("UPDATE fn_areceber SET taxa = 100000000000000000000000.0000000001 WHERE id = 20")
    isp.configure(types={"taxa": "text"})
    isp.sync()
    assert isp.types()["taxa"] == "text"
    sql("UPDATE fn_areceber SET taxa = 1 WHERE id IN (2, 20)")
    sql("DELETE FROM fn_areceber WHERE id IN (8, 10)")
    found = diff(isp, ["taxa >= 9"], ["TAXA", "valor"])
    assert kinds(found) == {10: "only_in_table", 20: "other_values"}
    assert sides(found["rows"]) == (10, 12)
    assert found["sums"]["taxa"]["difference"] == "100000000000000000000010.0000000001"
    with pytest.raises(ConfigError, match="`rotulo`, which does not hold numbers"):
        diff(isp, sums=["rotulo"])


def test_after_a_switch_withheld_and_unlisted_columns_are_named_and_not_compared(isp, sql):
    isp.source.load(invoice(key, obs="x", **{STAMP: "2026-01-01"}) for key in range(1, 21))
    isp.configure(source="api", exclude=["documento"])
    isp.sync()
    isp.configure(source="mariadb")
    isp.sync()
    found = diff(isp)
    assert found["agrees"]
    assert ["`obs`" in found["notes"][0], "`taxa`" in found["notes"][1]] == [True, True]
    for where, sums in ((["taxa > 1"], []), ([], ["taxa"])):
        with pytest.raises(ConfigError, match="`taxa`, which is not stored"):
            diff(isp, where, sums)


def test_the_streams_where_archived_rows_and_rescued_values_are_allowed_for(isp):
    isp.source.load(
        [*map(invoice, range(1, 9)), invoice(9, valor="grátis"), invoice(11, status="C")]
    )
    isp.configure(where=["status = A"], keep_deleted=True, types={"valor": "bigint"})
    isp.sync()
    isp.source.delete(1)
    isp.sync()
    found = diff(isp)
    assert (found["agrees"], sides(found["rows"])) == (True, (4, 4))
    assert (sides(found["sums"]["valor"]), found["stream_where"]) == (("0.30",) * 2, ["status = A"])
    assert "is not a number: 1." in found["notes"][1]
    isp.source.put(invoice(1), invoice(3, status="C"), invoice(9, valor="free"))
    assert kinds(diff(isp)) == {1: "only_in_ixc", 3: "only_in_table", 9: "other_values"}


def test_rows_that_a_sync_rejects_differ_and_count_in_ixcs_sum(isp):
    isp.use_schema("class Schema(BaseModel):\n    valor: Decimal = Field(lt=100)")
    isp.source.load([invoice(1), invoice(3), invoice(5, valor="200")])
    isp.sync()
    isp.source.update(3, valor="100")
    isp.source.add_repeat(invoice(1))
    found = diff(isp)
    assert kinds(found) == dict.fromkeys([3, 5, None], "rejected")
    assert sides(found["sums"]["valor"]) == ("300.20", "0.20")


@pytest.mark.parametrize("where", ["status = A", "status != R"])
def test_a_schema_that_rewrites_the_column_of_a_condition_causes_no_false_difference(isp, where):
    isp.use_schema("""class Schema(BaseModel):
    status: str
    @field_validator("status")
    def in_words(cls, value):
        return {"A": "open", "R": "paid"}[value]""")
    isp.source.load(invoice(key, status="AR"[key > 4]) for key in range(1, 11))
    isp.sync()
    found = diff(isp, [where])
    assert (found["agrees"], sides(found["rows"])) == (True, (4, 4))
    isp.source.delete(2)
    assert kinds(diff(isp, [where])) == {2: "only_in_table"}


def test_unusable_columns_and_conditions_are_refused(isp):
    isp.source.load(rows(3, valor="1", lote="1", caixa="1", obs="1", data_emissao="2026-01-01"))
    isp.configure(hash=["lote"], exclude=["caixa"])
    isp.sync()
    isp.source.put(*rows(3, valor="1", lote="1", caixa="1", obs="1", data_emissao="", novo="1"))
    for where, sums, problem in [
        ([], ["valro"], "Did you mean `valor`"),
        ([], ["lote"], "is hashed"),
        ([], ["caixa"], "not stored"),
        ([], ["obs"], "private data"),
        ([], ["status"], "does not hold numbers"),
        ([], ["data_emissao"], "does not hold numbers"),
        ([], ["novo"], "does not have yet"),
        (["lote = 1"], [], "is hashed"),
        (["valor is empty"], [], "cannot filter"),
        (["valor > 1,5"], [], "use a dot|a dot in a number"),
    ]:
        with pytest.raises(ConfigError, match=problem):
            diff(isp, where, sums)


def test_a_filter_that_ixc_ignores_or_that_hides_rows_gives_no_result(isp):
    isp.source.load(map(invoice, range(1, 301)))
    isp.sync()
    isp.source.put(invoice(301))
    for key in (151, 301):  # The first is outside the sample, and the second is not in the table.
        hide(isp, "data_vencimento", key)
        with pytest.raises(SourceError, match=MISSES):
            diff(isp)
    isp.ixc.intercept, isp.ixc.ignored_filters = None, {"data_vencimento"}
    with pytest.raises(SourceError, match="ignored the condition"):
        diff(isp)


def test_no_single_false_empty_reply_changes_the_result(isp):
    isp.source.load(map(invoice, range(1, 6)))
    isp.sync()
    isp.source.delete(3)
    isp.source.put(invoice(7), invoice(9))
    isp.forget_requests()
    expected = diff(isp)
    for nth in range(1, len(isp.ixc.requests) + 1):
        isp.on_request(lambda request: True, lambda request: faults.empty(), nth)
        assert diff(isp) == expected, nth
    isp.on_request(is_page, lambda request: faults.empty(), times=99)
    with pytest.raises(SourceError, match="counts 4 of these rows but listed 2"):
        diff(isp)


def test_a_sync_can_run_meanwhile_and_the_result_says_so(isp):
    isp.source.load(map(invoice, range(1, 6)))
    isp.sync()

    def sync_once(event):
        if isinstance(event, Advanced) and isp.column("valor")[0] != 7:
            isp.edit(1, valor="7")
            assert isp.sync()

    assert "A sync of this stream ran" in diff(isp, emit=sync_once)["notes"][0]
    isp.source.delete(3)
    assert not diff(isp)["notes"]
    with closing(connect(isp.client())) as db:
        assert try_lock_stream(db, CLIENT, "titulos")
        assert diff(isp)["notes"]


def test_in_busy_hours_it_uses_one_connection(isp):
    isp.source.load(map(invoice, range(1, 6)))
    isp.sync()
    isp.api["busy_hours"] = "08:00-20:00"
    isp.configure()
    events = []
    diff(isp, emit=events.append)
    assert "share one connection" in str(events[0])


def test_memory_does_not_grow_when_every_row_differs(isp, sql):
    isp.sync()
    sql("DELETE FROM fn_areceber")
    client, peaks = isp.client(), []
    for count in (5_000, 20_000):
        isp.sql("DELETE FROM ixc.titulos")
        isp.sql(
            "INSERT INTO ixc.titulos (id, _synced_at) SELECT generate_series(1, %s), now()", count
        )
        tracemalloc.start()
        with diff_rows(client, client.streams[0]) as found:
            assert sum(1 for _ in json_pieces(client, client.streams[0], found)) == count + 2
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] * 1.3


def test_the_command_exits_one_until_the_reload_that_it_prints(isp, capsys):
    isp.source.load(map(invoice, range(1, 121)))
    isp.sync()
    isp.source.put(*(invoice(key, valor="1") for key in range(1, 121)))
    client = isp.client()
    assert show_rows(client, client.streams[0], MARCH, ["valor"], False) == 1
    output = capsys.readouterr().out
    assert "97, 99, and 10 more that --json lists" in output
    assert ["Sum", "of", "valor", "60", "6.00", "-54.00"] in map(str.split, output.splitlines())
    words = shlex.split(output.split("`")[-2])
    isp.sync(where=tuple(words[at + 1] for at, word in enumerate(words) if word == "--where"))
    options = [word for each in MARCH for word in ("--where", each)]
    result = isp.cli("diff", "--stream", "titulos", *options, "--sum", "valor", "--json")
    assert result.returncode == 0
    assert Decimal(json.loads(result.stdout)["sums"]["valor"]["in_table"]) == 60
