"""`union_schema`: one view for each stream, over every client that names it."""

import subprocess
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import timedelta
from decimal import Decimal

import psycopg2
import pytest

from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.ownership.required_rights import missing_rights
from ixc_assets.warehouse.union_views import rewrite
from ixc_assets.warehouse.union_views.members import memberships
from ixc_assets_tests.harness import query, row, rows
from ixc_assets_tests.neighbours import Neighbours


@pytest.fixture
def isps(isp, monkeypatch):
    monkeypatch.setattr(ddl, "PAUSE", timedelta(milliseconds=20))
    neighbours = Neighbours(isp)
    neighbours.add("norte", rows(2, cpf="111", nota="1.5"))
    neighbours.add("sul", rows(1, cpf="222", nota="x", cor="azul"))
    neighbours.sync("norte", "sul")
    return neighbours


@pytest.fixture
def no_lock_wait(monkeypatch):
    monkeypatch.setattr(ddl, "MAX_LOCK_WAIT", timedelta())


@pytest.fixture
def role(isp):
    name = f"role_{uuid.uuid4().hex}"
    isp.sql(f"CREATE ROLE {name} LOGIN PASSWORD 'a-password'")
    return name


def shown(isp, columns, view="todos.titulos"):
    found = isp.sql(f"SELECT {columns} FROM {view} ORDER BY _client, id")
    return [tuple(line.values()) if len(line) > 1 else next(iter(line.values())) for line in found]


def view_columns(isp):
    return list(isp.sql("SELECT * FROM todos.titulos")[0])


@contextmanager
def reading(isp, statement="TABLE todos.titulos"):
    with closing(psycopg2.connect(isp.dsn)) as reader:
        reader.cursor().execute(statement)
        yield reader


@pytest.mark.both_sources
def test_the_view_follows_clients_and_columns_under_a_users_view(isp, isps):
    assert view_columns(isp)[0] == "_client"
    assert shown(isp, "_client, id, cor") == [
        ("norte", 1, None),
        ("norte", 2, None),
        ("sul", 1, "azul"),
    ]
    isp.sql("CREATE VIEW mine AS TABLE todos.titulos")
    isps.add("leste", rows(1, andar="3"))
    isps.sources["norte"].update(1, cor="verde", ultima_atualizacao=isp.ixc.now_as_text())
    isps.sync("leste", "norte")
    assert shown(isp, "cor", "mine") == [None, "verde", None, "azul"]
    assert shown(isp, "andar") == ["3", None, None, None]


def test_a_client_joins_moves_and_leaves_with_no_reload(isp, isps):
    isps.add("leste", rows(1), union_schema=None)
    isps.sync("leste")
    for schema, in_todos in (("todos", 4), ("outros", 3), (None, 3)):
        isps.clients["leste"]["union_schema"] = schema
        outcome = isps.sync("leste")
        assert (outcome.mode, outcome.changes.updated, outcome.failure) == ("delta", 0, None)
        assert len(shown(isp, "id")) == in_todos
        assert bool(isp.value("SELECT to_regclass('outros.titulos')")) == (schema == "outros")


def test_a_client_that_changes_schema_is_there_once(isp, isps):
    isps.clients["sul"]["schema_name"] = "novo"
    isps.sync("sul")
    assert shown(isp, "_client") == ["norte", "norte", "sul"]
    isp.sql("DROP TABLE sul.titulos")


def test_a_users_own_column_stays_out_even_under_a_name_of_ixcs(isp, isps):
    isp.sql("ALTER TABLE norte.titulos ADD segredo text DEFAULT 's', ADD cor text DEFAULT 'minha'")
    isps.sources["norte"].update(1, cor="verde", ultima_atualizacao=isp.ixc.now_as_text())
    isps.sync("norte")
    assert "segredo" not in view_columns(isp)
    assert shown(isp, "cor") == ["verde", None, "azul"]


def test_different_types_are_widened_to_one_that_holds_them_all(isp, isps):
    isps.sync("norte", types={"nota": "numeric", "cpf": "bigint"})
    isps.sync("sul", types={"cpf": "numeric"})
    assert shown(isp, "nota, cpf") == [("1.5", Decimal(111))] * 2 + [("x", Decimal(222))]


@pytest.mark.parametrize("spelling", [("S", "N"), ("1", "0"), ("Sim", "Não")])
def test_a_column_that_only_one_isp_keeps_as_boolean_has_one_spelling(isp, isps, spelling):
    for name in ("leste", "oeste"):
        isps.add(name, [row(1, ativo=spelling[0]), row(2, ativo=spelling[1]), row(3, ativo="?")])
    isps.sync("leste")
    isps.sync("oeste", types={"ativo": "boolean"})
    view = "todos.titulos WHERE _client ~ 'este'"
    assert shown(isp, "ativo", view) == ["S", "N", "?", "S", "N", None]
    isp.sql("CREATE VIEW mine AS TABLE todos.titulos")
    isps.sync("leste", types={"ativo": "boolean"})
    assert shown(isp, "ativo", view) == [True, False, None] * 2
    assert shown(isp, "ativo", "mine WHERE _client ~ 'este'") == ["S", "N", None] * 2


def test_a_join_to_the_view_can_use_each_tables_index(isp, isps):
    for schema in ("norte", "sul"):
        isp.sql(
            f"INSERT INTO {schema}.titulos (id) SELECT generate_series(3, 9000); ANALYZE {schema}.titulos"
        )
    plan = isp.sql(
        """EXPLAIN SELECT * FROM generate_series(1, 2) wanted JOIN todos.titulos ON id = wanted"""
    )
    assert str(plan).count("Index Cond: (id = wanted.wanted)") == 2


def test_a_new_type_keeps_the_views_order_grants_options_and_comments(isp, isps, role):
    isp.sql(f"""ALTER DEFAULT PRIVILEGES IN SCHEMA todos GRANT SELECT ON TABLES TO PUBLIC;
                GRANT SELECT (cpf), UPDATE ON todos.titulos TO {role} WITH GRANT OPTION;
                ALTER VIEW todos.titulos SET (security_barrier);
                COMMENT ON VIEW todos.titulos IS 'mine'; COMMENT ON COLUMN todos.titulos.cpf IS 'too'""")
    access = """SELECT attname, attacl, reloptions, obj_description(c.oid), col_description(c.oid, attnum),
                       (SELECT array_agg(a::text ORDER BY a::text) FROM unnest(relacl) a)
                FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
                WHERE c.oid = 'todos.titulos'::regclass ORDER BY attnum"""
    before = isp.sql(access)
    isps.sync("norte", "sul", types={"cpf": "bigint"})
    assert shown(isp, "cpf") == [111, 111, 222]
    assert isp.sql(access) == before


def test_a_users_view_keeps_its_type_and_values_while_the_union_takes_the_new_one(isp, isps, role):
    isp.sql(
        f"CREATE VIEW mine AS TABLE todos.titulos; GRANT SELECT (cpf) ON todos.titulos TO {role}"
    )
    isps.sync("norte", "sul", types={"cpf": "bigint"})
    assert "Create those views again" in isp.told()
    assert shown(isp, "cpf") == [111, 111, 222]
    assert shown(isp, "cpf", "mine") == ["111", "111", "222"]
    assert isp.value("SELECT has_column_privilege(%s, 'todos.titulos', 'cpf', 'SELECT')", role)

    isp.sql("CREATE VIEW as_number AS SELECT _client, id, cpf FROM todos.titulos")
    isps.add("leste", [row(1, cpf="n/a"), row(2, cpf="7.00")])
    isps.sync("leste")
    assert shown(isp, "cpf") == shown(isp, "cpf", "mine") == ["n/a", "7.00", "111", "111", "222"]
    assert shown(isp, "cpf", "as_number") == [None, 7, 111, 111, 222]

    isp.sql("DROP VIEW mine, as_number")
    isps.add("oeste", rows(1))
    isps.sync("oeste")
    assert [name for name in view_columns(isp) if "cpf" in name] == ["cpf"]


def test_a_users_view_on_the_table_itself_still_refuses_a_new_type(isp, isps):
    isp.sql("CREATE VIEW todos.mine AS SELECT cpf FROM norte.titulos")
    with pytest.raises(WarehouseError, match="the view todos.mine uses `cpf`"):
        isps.sync("norte", types={"cpf": "bigint"})


def test_a_hashed_column_has_a_name_of_its_own_and_an_erased_one_is_null(isp, isps):
    isp.sql("CREATE VIEW mine AS TABLE todos.titulos")
    isps.add("leste", rows(1, cpf_hashed="clear"))
    isps.sync("leste")
    isps.sync("norte", hash=["cpf"], exclude=["nota"])
    digest = isp.value("SELECT cpf FROM norte.titulos")
    assert len(digest) == 64
    assert shown(isp, "cpf, cpf_hashed, nota") == [
        (None, None, None),
        *[(None, digest, None)] * 2,
        ("222", None, "x"),
    ]
    isp.sql("ALTER TABLE norte.titulos DROP nota")
    isps.sync("norte", hash=[])
    assert shown(isp, "cpf, cpf_hashed")[1] == ("111", None)


def test_an_empty_table_can_be_hashed(isp, isps):
    isp.sql("DELETE FROM sul.titulos")
    isps.sync("sul", hash=["cpf"])
    assert len(shown(isp, "cpf_hashed")[2]) == 64


def test_hashing_is_not_published_without_the_view(isp, isps, no_lock_wait):
    with reading(isp), pytest.raises(WarehouseError, match="todos.titulos must be altered") as e:
        isps.sync("norte", hash=["cpf"])
    assert e.value.can_retry
    assert shown(isp, "cpf") == ["111", "111", "222"]


def test_a_locked_view_does_not_stop_the_load_and_is_reported_as_outdated(isp, isps, no_lock_wait):
    isps.add("leste", rows(1))
    with reading(isp):
        assert not isps.sync("norte").failure
        assert "union view is behind" in isps.sync("leste").failure
    [health] = isp.sql("SELECT * FROM etl.stream_health WHERE client = 'leste'")
    assert (health["table_rows"], health["error_code"], health["can_retry"]) == (
        1,
        "union_behind",
        True,
    )
    assert not isps.sync("leste").failure
    assert "leste" in shown(isp, "_client")


def test_readers_are_not_blocked_while_a_retype_waits_for_one_of_them(isp, isps):
    waiting = threading.Event()
    isps.listen = lambda event: "Waiting to alter" in str(event) and waiting.set()
    with ThreadPoolExecutor() as pool, reading(isp, "TABLE norte.titulos") as slow:
        retyping = pool.submit(isps.sync, "norte", types={"cpf": "bigint"})
        assert waiting.wait(30)
        for _ in range(3):
            assert len(isp.sql("SET lock_timeout = '10s'; TABLE todos.titulos")) == 3
        slow.cursor().execute("TABLE todos.titulos")
        slow.rollback()
        assert not retyping.result().failure


def test_clients_that_publish_at_once_all_get_in_and_no_reader_sees_a_mix(isp, isps):
    names = [f"isp{number}" for number in range(4)]
    for name in names:
        isps.add(name, rows(1, cpf="333", **{name: "x"}))
    isps.endpoint("norte").update(hash=["cpf"])
    isps.endpoint("sul").update(types={"cpf": "bigint"})
    clients = isps.load()
    with ThreadPoolExecutor(6) as pool:
        runs = [pool.submit(isps.run, client) for client in clients.values()]
        while not all(run.done() for run in runs):
            seen = shown(isp, "_client, length(cpf::text)")
            assert {length for _, length in seen} <= {3, None}
            assert {client for client, _ in seen} >= {"norte", "sul"}
    assert [run.result().failure for run in runs] == [None] * 6
    assert set(shown(isp, "_client")) == set(clients)
    assert set(view_columns(isp)) >= {*names, "cpf_hashed"}


def test_a_run_with_no_changes_alters_nothing(isp, isps, monkeypatch):
    statements, run = [], Database.run

    def noting(db, template, /, **parts):
        statements.append(template)
        return run(db, template, **parts)

    monkeypatch.setattr(Database, "run", noting)
    isps.sync("norte")
    assert not [s for s in statements if "VIEW" in s or "COMMENT" in s or "union_views" in s]
    assert sum("pg_description" in s for s in statements) == 1
    assert sum("{members}" in s for s in statements) == 1


@pytest.mark.parametrize("kind", ["VIEW", "TABLE"])
def test_a_users_object_of_the_same_name_is_never_replaced(isp, isps, kind):
    isp.sql(f"DROP VIEW todos.titulos; CREATE {kind} todos.titulos AS SELECT 'mine' AS _client")
    assert "is not a union view" in isps.sync("norte", hash=["cpf"]).failure
    assert isp.sql("TABLE todos.titulos") == [{"_client": "mine"}]
    assert isp.value("SELECT obj_description('todos.titulos'::regclass)") is None
    isp.sql(f"DROP {kind} todos.titulos")
    isps.sync("sul")
    assert shown(isp, "cpf") == [None, None, "222"]


def test_any_clients_run_recreates_a_view_that_a_cascade_dropped(isp, isps):
    isps.add("leste", rows(1))
    isps.sync("leste")
    isp.sql("DROP TABLE norte.titulos CASCADE")
    isps.sync("sul")
    assert shown(isp, "_client") == ["leste", "sul"]
    isps.sync("norte")
    assert len(shown(isp, "id")) == 4


def test_the_members_survive_a_dump_and_a_restore(isp, isps):
    def tool(name, *arguments, **options):
        command = [find_binaries() / name, *arguments]
        return subprocess.run(command, check=True, capture_output=True, **options).stdout

    dump = tool("pg_dump", isp.dsn)
    isp.sql("DROP SCHEMA todos, norte, sul, etl CASCADE")
    tool("psql", "--set=ON_ERROR_STOP=1", isp.dsn, input=dump)
    isps.sync("norte", types={"cpf": "bigint"})
    assert shown(isp, "cpf") == ["111", "111", "222"]


def test_a_backup_fails_no_run(isp, isps, no_lock_wait):
    isps.add("leste", rows(1))
    as_pg_dump = "LOCK norte.titulos, sul.titulos, todos._ixc_members IN ACCESS SHARE MODE;"
    with reading(isp, f"{as_pg_dump} SELECT pg_get_viewdef('todos.titulos')"):
        assert not isps.sync("norte").failure
        joining = isps.sync("leste")
    assert joining.table_rows == 1
    # Only up to PostgreSQL 15 does a backup hold the view.
    assert bool(joining.failure) != ("leste" in shown(isp, "_client"))


def test_a_client_is_renamed_and_taken_out_by_name_alone(isp, isps):
    isp.sql("CREATE VIEW mine AS TABLE todos.titulos")
    with closing(connect(isps.load()["sul"])) as db:
        with db.transaction():
            rewrite.rename(db, "norte", "o'este", memberships(db, "norte"), print)
        assert shown(isp, "_client", "mine") == ["o'este", "o'este", "sul"]
        with db.transaction():
            rewrite.leave(db, "o'este", memberships(db, "o'este"), print)
            rewrite.leave(db, "sul", memberships(db, "sul", "titulos"), print)
            db.run("DROP TABLE norte.titulos, sul.titulos")
    assert isp.sql("TABLE mine") == isp.sql("TABLE todos._ixc_members") == []


@pytest.mark.parametrize("schema", ["norte", "etl"])
def test_the_union_schema_is_not_the_clients_own(isps, schema):
    isps.clients["norte"]["union_schema"] = schema
    with pytest.raises(ConfigError, match="union_schema"):
        isps.sync("norte")


def test_check_names_the_rights_that_a_second_role_lacks(isp, isps, role):
    dsn = f"postgresql://{role}:a-password@{isp.dsn.partition('@')[2]}"
    isp.sql(f"GRANT CREATE ON DATABASE {isp.dsn.rpartition('/')[2]} TO {role}")
    isps.add("leste", rows(1), postgres_dsn=dsn, etl_schema="etl_leste")
    assert "permission denied" in isps.sync("leste").failure
    grants = missing_rights(isps.load()["leste"])
    assert any("SCHEMA todos" in grant for grant in grants)
    isp.sql("\n".join(grants))
    assert not missing_rights(isps.load()["leste"])
    assert not isps.sync("leste").failure
    assert len(query(dsn, "TABLE todos.titulos")) == 4
