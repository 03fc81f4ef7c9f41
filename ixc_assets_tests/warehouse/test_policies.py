"""Row-level security on a stream's table holds for its history, its staging and its union view."""

import re
import uuid
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import psycopg2
import pytest

from ixc_assets.errors import SourceError, WarehouseError
from ixc_assets.findings import FindingCode
from ixc_assets.simulator import faults
from ixc_assets.warehouse.db import ddl
from ixc_assets_tests.harness import CLIENT, is_page, query, row
from ixc_assets_tests.lifecycle import add_client, all_of, run, sync

pytestmark = pytest.mark.empty_database

PAGE = (Path(__file__).parents[2] / "docs" / "privacy.md").read_text()
POLICY = re.findall(r"```sql\n(.*?)```", PAGE, re.S)[-1]
# As users of 0.2.0 made their readers.
GRANTS = (
    """
    CREATE ROLE bi LOGIN PASSWORD 'choose-a-long-one';
    GRANT USAGE ON SCHEMA minha_empresa, etl TO bi;
    GRANT SELECT ON ALL TABLES IN SCHEMA minha_empresa TO bi;
    ALTER DEFAULT PRIVILEGES IN SCHEMA minha_empresa GRANT SELECT ON TABLES TO bi;
    GRANT SELECT ON etl.stream_health, etl.deleted_rows TO bi;
    """,
    """
    GRANT USAGE ON SCHEMA todos TO bi;
    GRANT SELECT ON ALL TABLES IN SCHEMA todos TO bi;
    ALTER DEFAULT PRIVILEGES IN SCHEMA todos GRANT SELECT ON TABLES TO bi;
    """,
)
EVERYWHERE = ("ixc.titulos", "ixc.titulos_history", "todos.titulos")


class Reader:
    def __init__(self, isp):
        self.isp = isp
        self.name = f"role_{uuid.uuid4().hex}"
        self.dsn = f"postgresql://{self.name}:choose-a-long-one@{isp.dsn.partition('@')[2]}"

    def given(self, *statements):
        """The owner runs them, with this role in the place of `bi`."""
        text = re.sub(r"\bbi\b", self.name, ";".join(statements))
        self.isp.sql(text.replace("minha_empresa", "ixc").replace("clientes", "titulos"))
        return self

    def keys(self, table):
        return [found["id"] for found in query(self.dsn, f"SELECT id FROM {table} ORDER BY id")]

    def sees(self):
        return [self.keys(table) for table in EVERYWHERE]


@pytest.fixture
def bi(isp, monkeypatch):
    """Has grants made by hand. Rows 1 and 2 are in branch 1, and rows 3 and 4 in branch 2."""
    monkeypatch.setattr(ddl, "MAX_LOCK_WAIT", timedelta())
    owner = f"role_{uuid.uuid4().hex}"
    database = isp.dsn.rpartition("/")[2]
    isp.sql(
        f"CREATE ROLE {owner} LOGIN CREATEROLE PASSWORD 'p'; ALTER DATABASE {database} OWNER TO {owner}"
    )
    isp.dsn = f"postgresql://{owner}:p@{isp.dsn.partition('@')[2]}"
    isp.settings |= {"postgres_dsn": isp.dsn, "union_schema": "todos"}
    isp.source.load(row(key, filial_id=str((key + 1) // 2)) for key in range(1, 5))
    isp.configure(history=True)
    isp.sync()
    return Reader(isp).given(*GRANTS)


def not_enforced(outcome):
    return [f.message for f in outcome.findings if f.code == FindingCode.POLICY_NOT_ENFORCED]


def half_load(isp):
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=2)
    isp.on_request(is_page, lambda request: faults.unavailable(request.endpoint), nth=2, times=99)
    with pytest.raises(SourceError):
        isp.sync(full=True)
    isp.ixc.intercept = None
    found = isp.sql("SELECT schemaname, tablename FROM pg_tables WHERE tablename ~ '^_ixc_staging'")
    assert len(found) == 2
    return [f"{each['schemaname']}.{each['tablename']}" for each in found]


def may_read(isp, reader, tables):
    return [
        isp.value("SELECT has_table_privilege(%s, %s, 'SELECT')", reader.name, t) for t in tables
    ]


def test_a_policy_is_followed_as_it_is_added_changed_and_removed(isp, bi):
    bi.given(POLICY)
    assert bi.keys("todos.titulos") == []
    assert not isp.sync().findings
    assert bi.sees() == [[1, 2]] * 3
    assert [len(isp.sql(f"TABLE {table}")) for table in EVERYWHERE] == [4] * 3

    isp.sql("ALTER POLICY filial_1 ON ixc.titulos USING (filial_id = 2)")
    assert bi.sees() == [[3, 4], [], [3, 4]]
    isp.sync()
    assert bi.sees() == [[3, 4]] * 3
    policies = isp.sql("SELECT oid FROM pg_policy"), isp.sql("SELECT xmin FROM pg_rewrite")
    isp.sync()
    assert (
        isp.sql("SELECT oid FROM pg_policy"),
        isp.sql("SELECT xmin FROM pg_rewrite"),
    ) == policies

    isp.sql("ALTER TABLE ixc.titulos DISABLE ROW LEVEL SECURITY")
    isp.sync()
    assert bi.sees() == [[1, 2, 3, 4]] * 3
    assert not isp.sql("SELECT FROM pg_class WHERE relrowsecurity")


def test_when_a_row_changes_branch_neither_branch_sees_the_others_versions(isp, bi):
    bi.given(POLICY)
    isp.edit(2, filial_id="2")
    isp.edit(3, filial_id="1")
    isp.source.delete(4)
    isp.sync()
    assert bi.sees() == [[1, 3]] * 3


def test_the_union_keeps_other_clients_rows_for_a_reader_with_no_grant_on_any_table(isp, bi):
    add_client(isp, "outra", union_schema="todos")
    sync(isp, "outra")
    other = Reader(isp).given("CREATE ROLE bi LOGIN PASSWORD 'choose-a-long-one'", GRANTS[1])
    assert len(other.keys("todos.titulos")) == 8
    bi.given(POLICY)
    isp.sync()
    assert bi.keys("todos.titulos") == [1, 1, 2, 2, 3, 4]
    assert other.keys("todos.titulos") == other.keys("todos.titulos WHERE _client = 'outra'")
    assert other.keys("todos.titulos") == [1, 2, 3, 4]


def test_a_readers_own_condition_is_never_evaluated_on_a_hidden_row(isp, bi):
    bi.given(POLICY)
    isp.sync()
    for table in EVERYWHERE:
        assert bi.keys(f"{table} WHERE 1 / (2 - filial_id) = 1") == [1, 2]


def test_policies_that_use_another_table_restrict_or_are_for_writing_keep_their_meaning(isp, bi):
    bi.given(
        """CREATE TABLE ixc.acesso AS SELECT 'bi' AS quem, 2 AS filial_id;
           ALTER TABLE ixc.titulos ENABLE ROW LEVEL SECURITY;
           CREATE POLICY a ON ixc.titulos USING (EXISTS (
               SELECT FROM ixc.acesso a WHERE quem = current_user AND a.filial_id = titulos.filial_id));
           CREATE POLICY b ON ixc.titulos AS RESTRICTIVE TO bi USING (status NOT LIKE '%{X}');
           CREATE POLICY c ON ixc.titulos FOR UPDATE USING (true)"""
    )
    isp.edit(4, status="{X}")
    isp.sync()
    assert bi.sees() == [[3]] * 3
    isp.edit(4, status="R")
    isp.sync()
    assert bi.sees() == [[3, 4], [3, 4, 4], [3, 4]]


def test_a_new_history_that_lacks_the_policys_column_shows_no_rows_until_it_has_the_column(isp, bi):
    isp.sql("DROP TABLE ixc.titulos_history")
    bi.given(POLICY)
    isp.configure(history={"columns": ["status"]})
    assert not isp.sync().findings
    assert bi.sees() == [[1, 2], [], [1, 2]]
    isp.configure(history={"columns": ["status", "filial_id"]})
    isp.sync()
    assert bi.sees() == [[1, 2]] * 3


@pytest.mark.parametrize(
    "test", ["to_jsonb(titulos) ->> 'filial_id' IS DISTINCT FROM '2'", "tableoid > 0 AND id < 3"]
)
def test_a_policy_that_cannot_be_copied_hides_the_whole_history(isp, bi, test):
    bi.given(POLICY.replace("filial_id = 1", test))
    isp.sync()
    assert bi.sees() == [[1, 2], [], [1, 2]]


def test_a_users_own_policy_on_the_history_may_hide_more_but_not_less(isp, bi):
    bi.given(POLICY, "ALTER TABLE ixc.titulos_history ENABLE ROW LEVEL SECURITY")
    bi.given("CREATE POLICY mine ON ixc.titulos_history USING (id > 1)")
    isp.sync()
    assert bi.keys("ixc.titulos_history") == [2]
    isp.sql("ALTER TABLE ixc.titulos DISABLE ROW LEVEL SECURITY")
    isp.sync()
    assert bi.keys("ixc.titulos_history") == [2, 3, 4]


def test_the_table_of_reused_keys_takes_the_policy_as_it_is_created(isp, bi):
    bi.given(POLICY)
    isp.configure(keep_deleted=True)
    for key in (2, 3):
        isp.source.delete(key)
    isp.sync(full=True)
    isp.source.load(row(key, filial_id="1", status="R") for key in (2, 3))
    isp.sync(full=True)
    assert len(isp.sql("TABLE ixc.titulos_reused")) == 2
    assert (bi.keys("ixc.titulos"), bi.keys("ixc.titulos_reused")) == ([1, 2, 3], [2])


def test_our_policies_block_no_new_type_rename_or_forget(isp, bi):
    bi.given(POLICY)
    isp.sync()
    bi.given("ALTER POLICY filial_1 ON ixc.titulos USING (id < 2)")
    isp.configure(types={"filial_id": "numeric"})
    isp.sync(accept_erasure=True)
    assert bi.sees() == [[1]] * 3
    isp.settings["schema_name"] = "nova"
    isp.configure()
    run(isp, "rename", CLIENT, "nova")
    assert bi.keys("nova.titulos_history") == bi.keys("todos.titulos") == [1]
    said = run(isp, "forget", "--client", "nova", "--yes")
    assert "policy filial_1" in said
    assert "policy ixc_assets" not in said
    assert not all_of(isp, "nova")


def test_a_forced_policy_that_limits_the_sync_is_refused(isp, bi):
    bi.given(POLICY, "ALTER TABLE ixc.titulos FORCE ROW LEVEL SECURITY")
    with pytest.raises(WarehouseError, match="NO FORCE ROW LEVEL SECURITY"):
        isp.sync()
    isp.sql("CREATE POLICY sync ON ixc.titulos TO CURRENT_USER USING (true)")
    isp.edit(3, status="R")
    assert isp.sync().changes.updated == 1
    assert bi.sees() == [[1, 2]] * 3


def test_a_history_that_cannot_be_altered_is_reported_and_the_rows_still_load(isp, bi):
    bi.given(POLICY)
    isp.edit(3, status="R")
    with closing(psycopg2.connect(bi.dsn)) as reader:
        reader.cursor().execute("TABLE ixc.titulos_history")
        outcome = isp.sync()
    assert outcome.changes.updated == 1
    assert "ixc.titulos_history" in not_enforced(outcome)[0]
    assert not isp.sync().findings
    assert bi.sees() == [[1, 2]] * 3


def test_a_union_view_of_an_earlier_release_is_rewritten_or_reported(isp, bi):
    definition = isp.value("SELECT pg_get_viewdef('todos.titulos')")
    unguarded = re.sub(r"todos._ixc_is_limited\(.*?\)", "false", definition)
    bi.given(POLICY, f"CREATE OR REPLACE VIEW todos.titulos AS {unguarded}")
    with closing(psycopg2.connect(bi.dsn)) as reader:
        reader.cursor().execute("TABLE todos.titulos")
        assert "todos.titulos" in not_enforced(isp.sync())[0]
    assert not isp.sync().findings
    assert bi.sees() == [[1, 2]] * 3


def test_staging_is_granted_to_no_one_and_a_first_load_still_gets_the_default_grants(isp, bi):
    other = Reader(isp).given(
        "CREATE ROLE bi", "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO bi"
    )
    isp.sql("DROP TABLE ixc.titulos CASCADE")
    staging = half_load(isp)
    assert may_read(isp, bi, staging) == may_read(isp, other, staging) == [False, False]
    assert isp.sync().resumed
    assert may_read(isp, bi, ["ixc.titulos"]) == may_read(isp, other, ["ixc.titulos"]) == [True]
    assert bi.keys("ixc.titulos") == [1, 2, 3, 4]


def test_a_later_grant_on_staging_shows_no_hidden_row_and_every_run_revokes_it(isp, bi):
    everything = "GRANT SELECT ON ALL TABLES IN SCHEMA ixc, etl TO bi"
    staging = half_load(isp)
    bi.given(everything, POLICY)
    assert isp.sync().mode == "delta"
    assert may_read(isp, bi, staging) == [False, False]

    bi.given(everything)
    assert [query(bi.dsn, f"TABLE {table}") for table in staging] == [[], []]
    isp.on_request(is_page, lambda request: faults.unavailable(request.endpoint), times=99)
    with pytest.raises(SourceError):
        isp.sync(full=True)
    assert may_read(isp, bi, staging) == [False, False]
