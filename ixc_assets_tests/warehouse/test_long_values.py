"""Values that are too long for a B-tree index."""

import json
import random
from contextlib import closing

import pytest

from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl import dead_letter_causes
from ixc_assets_tests.harness import row, rows

LONG = random.Random(0).randbytes(2000).hex()
COMPRESSIBLE = "x" * 4000


@pytest.fixture(autouse=True)
def five_rows(isp):
    isp.source.load(rows(5, obs="short"))


def indexes(isp, table="titulos", column="obs"):
    found = isp.sql("SELECT indexdef FROM pg_indexes WHERE tablename = %s", table)
    methods = (each["indexdef"].partition("USING ")[2] for each in found)
    return sorted(method for method in methods if column in method)


@pytest.mark.parametrize("first_load_has_the_setting", [True, False])
def test_a_long_value_that_is_there_first_gets_an_index_that_takes_it(
    isp, first_load_has_the_setting
):
    isp.edit(2, obs=LONG)
    if not first_load_has_the_setting:
        isp.sync()
    isp.configure(indexes=["obs", "status"])
    isp.sync()
    assert (isp.column("obs")[1], isp.letters()) == (LONG, [])
    assert indexes(isp) + indexes(isp, column="status") == ["spgist (obs)", "btree (status)"]
    plan = isp.sql("SET enable_seqscan = off; EXPLAIN SELECT * FROM ixc.titulos WHERE obs = 'a'")
    assert "titulos_obs_idx" in str(plan)


@pytest.mark.parametrize(("kind", "method"), [("text", "spgist"), ("jsonb", "hash")])
def test_a_long_value_that_comes_later_loads_and_our_index_is_replaced(isp, kind, method):
    isp.source.load(rows(5, obs="1"))
    isp.configure(indexes=["obs"], types={"obs": kind}, history=True)
    isp.sync()
    isp.edit(1, obs=json.dumps(COMPRESSIBLE))
    isp.sync()
    assert indexes(isp) == ["btree (obs)"]
    isp.edit(2, obs=json.dumps(LONG))
    isp.edit(3, status="R")
    assert isp.sync().changes.updated == 2
    assert LONG in isp.column("obs")[1]
    assert (indexes(isp), isp.letters()) == ([f"{method} (obs)"], [])


def test_a_column_that_the_catalog_indexes_takes_a_long_value(isp):
    def session(key, username):
        return {"radacctid": str(key), "username": username, "acctstoptime": isp.ixc.now_as_text()}

    source = isp.ixc.add_table("radacct", [session(1, "ana")])
    isp.more_endpoints = ["conexoes"]
    isp.configure()
    isp.sync(1)
    source.put(session(2, LONG))
    assert isp.sync(1).table_rows == 2
    assert indexes(isp, "conexoes", "username") == ["spgist (username)"]


@pytest.mark.parametrize(
    ("index", "full"),
    [
        ("INDEX ON ixc.titulos (obs)", False),  # As when `indexes` has been removed.
        ('INDEX "my USING index" ON ixc.titulos (status, obs)', True),
        ("INDEX ON ixc.titulos (lower(obs), _synced_at) WHERE status = 'A'", False),
        ("UNIQUE INDEX ON ixc.titulos (id) INCLUDE (obs)", False),
        ("INDEX ON ixc.titulos_history (obs)", False),
    ],
)
def test_a_row_that_another_index_refuses_is_a_dead_letter_until_it_is_dropped(isp, index, full):
    isp.configure(history=True)
    isp.sync()
    isp.sql(f"CREATE {index}")
    isp.edit(1, obs=COMPRESSIBLE)
    isp.edit(2, obs=LONG)
    isp.source.put(row(6, obs=LONG))
    isp.source.put(row(7, obs="new"))
    outcome = isp.sync(full=full)
    assert (outcome.rejected, outcome.mismatch) == (2, None)
    assert isp.column("obs") == [COMPRESSIBLE, *["short"] * 4, "new"]
    assert [(each["record"]["id"], each["record"]["obs"]) for each in isp.letters()] == [
        ("2", LONG),
        ("6", LONG),
    ]
    with closing(connect(isp.client())) as db:
        [cause] = dead_letter_causes.summarize(db, "titulos").causes
    assert cause.text.startswith("obs is too long for an index")

    name = isp.value("SELECT indexname FROM pg_indexes WHERE indexdef ~ 'obs'")
    assert name in isp.letters()[0]["errors"][0]["msg"]
    isp.sql(f'DROP INDEX ixc."{name}"')
    isp.sync()
    assert (isp.column("obs").count(LONG), isp.letters()) == (2, [])


def test_a_users_own_index_on_a_column_in_indexes_is_not_replaced(isp):
    isp.sync()
    isp.sql("CREATE INDEX mine ON ixc.titulos (obs)")
    isp.configure(indexes=["obs"])
    isp.edit(2, obs=LONG)
    assert (isp.sync().rejected, indexes(isp)) == (1, ["btree (obs)"])


def test_a_column_with_an_index_for_long_values_can_change_type(isp):
    isp.configure(indexes=["obs"])
    isp.source.load([row(1, obs=LONG), row(2, obs="7")])
    isp.sync()
    isp.configure(types={"obs": "bigint"})
    isp.sync()
    assert isp.column("obs")[:2] == [None, 7]
