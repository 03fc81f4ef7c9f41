"""What a run asks of the server that bills, and how it survives being stopped."""

import itertools
import math
import re
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial

import pytest

from ixc_assets.errors import HeavyQueryError, SourceError, TransientError
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.sources import open_source
from ixc_assets.sources.mariadb.scan import Answer, Scan
from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sources.mariadb.table import read_table
from ixc_assets_tests.harness import STAMP, wait_for
from ixc_assets_tests.ixc_database import reads_rows, sums_checksums
from ixc_assets_tests.mariadb_proxy import CUT

TIMES_OUT = "SET STATEMENT max_statement_time = 0.001 FOR SELECT 1 FROM seq_1_to_9 WHERE SLEEP(9)"
KILLS_ITSELF = "KILL {} CONNECTION_ID()"
KEY_RANGE = re.compile(r"`id` > (-?\d+) AND `id` <= (\d+)")


def of_the_table(statement):
    return "FROM `fn_areceber`" in statement


def test_every_statement_is_a_select_by_key_and_none_leaves_a_lock(isp, erp):
    erp.fill(600)
    erp.configure(max_concurrency=1)
    erp.sql("SET lock_wait_timeout = 0")
    altered = []
    alter = "ALTER TABLE fn_areceber COMMENT 'updated'"
    erp.on_statement(of_the_table, lambda _: altered.append(erp.sql(alter)), times=math.inf)
    isp.sync()
    erp.update("valor = 0", "id = 5")
    erp.delete("id = 500")
    erp.sync_next_day()
    statements = erp.proxy.statements
    assert {statement.split()[0] for statement in statements} == {"SET", "SELECT"}
    assert len(altered) == len(selects := list(filter(of_the_table, statements))) > 10
    by_key = r"^SELECT MIN\(`id`\), MAX\(`id`\),|WHERE \(?(`id` (>|=|IN|IS NULL)|FALSE)"
    assert [s for s in selects if not re.search(by_key, s)] == []
    wait_for(lambda: not erp.connections())


def test_a_session_cannot_write_even_if_its_user_may(isp, erp):
    erp.fill(3)
    erp.sql(f"GRANT ALL ON {erp.name}.* TO {erp.name}")
    with closing(Server(isp.client().mariadb)) as server:
        for statement in ("DELETE FROM fn_areceber", "DROP TABLE fn_areceber"):
            with pytest.raises(SourceError, match="error 1792"):
                server.run(statement)
    assert len(erp.invoices()) == 3


def test_the_server_itself_stops_a_slow_statement_and_it_is_not_repeated(isp, erp):
    erp.configure(timeout_s=0.2)
    with closing(Server(isp.client().mariadb)) as server:
        with pytest.raises(HeavyQueryError, match="timeout_s"):
            server.run("SELECT 1 FROM seq_1_to_9 WHERE SLEEP(20)")
        assert server.statements == 1


def test_a_smaller_limit_of_the_server_or_of_the_user_holds(isp, erp):
    def limit():
        with closing(Server(isp.client().mariadb)) as server:
            [(seconds,)] = server.rows("SELECT @@max_statement_time")
            assert float(seconds) == server.time_limit_s
            return server.time_limit_s

    with erp.server_defaults(max_statement_time=7):
        assert limit() == 7
    erp.sql(f"ALTER USER {erp.name} WITH MAX_STATEMENT_TIME 60")
    assert limit() == 15
    erp.sql(f"ALTER USER {erp.name} WITH MAX_STATEMENT_TIME 0.2")
    with (
        closing(Server(isp.client().mariadb)) as server,
        pytest.raises(HeavyQueryError, match="limit of 0.2 s.*MAX_STATEMENT_TIME"),
    ):
        server.run("SELECT 1 FROM seq_1_to_9 WHERE SLEEP(20)")


def test_ranges_are_sized_for_the_users_own_limit(isp, erp):
    def takes_a_second(span, keys):
        return Answer(span.through - span.after, seconds=1)

    erp.sql("CREATE TABLE fn_areceber (id int PRIMARY KEY)")
    erp.sql(f"ALTER USER {erp.name} WITH MAX_STATEMENT_TIME 2")
    client = isp.client()
    with closing(Server(client.mariadb)) as server:
        table = read_table(server, client.streams[0])
        scan = Scan(server, table, [Span(0, 3500)], takes_a_second, range(1, 3501))
        assert list(scan.values_in_key_order()) == [2000, 1000, 500]


def test_ranges_shrink_until_the_server_can_answer_them(isp, erp):
    def times_out_above(rows):
        def intercept(statement):
            ranges = [] if re.search(r"LIMIT \d+, 1$", statement) else KEY_RANGE.findall(statement)
            covered = sum(max(0, min(int(last), 1200) - int(first)) for first, last in ranges)
            return TIMES_OUT if covered > rows else None

        return intercept

    erp.fill(1200)
    erp.proxy.intercept = times_out_above(600)
    isp.sync()
    erp.update("valor = 0", "id % 300 = 0")
    assert erp.sync_next_day().verification.proof == "values"
    assert erp.copied() == erp.invoices()

    erp.proxy.intercept = times_out_above(1)
    with pytest.raises(HeavyQueryError):
        erp.sync_next_day()
    assert len(isp.keys()) == 1200


def test_a_delta_searches_a_table_without_an_index_only_once(isp, erp):
    erp.fill(300, **{STAMP: ("timestamp NULL", "'2026-01-01' + INTERVAL seq HOUR")})
    isp.sync()
    erp.edit("valor = 0", "id = 5")
    erp.proxy.forget()
    assert isp.sync().changes.updated == 1
    searches = [s for s in erp.proxy.statements if "`id` > -1 " in s and f"`{STAMP}` >=" in s]
    assert len(searches) == 1


def test_more_recent_edits_than_a_run_remembers_are_all_read(isp, erp, monkeypatch):
    monkeypatch.setattr("ixc_assets.sources.mariadb.query._MOST_RECENT_KEYS", 5)
    erp.fill(30, **{STAMP: ("timestamp NULL", "'2026-01-01' + INTERVAL seq HOUR")})
    isp.sync()
    erp.edit("valor = 0", "id <= 20")
    assert isp.sync().changes.updated == 20


def test_wide_rows_after_narrow_ones_still_come_in_small_pages(isp, erp):
    erp.fill(150, obs=("longtext", "if(seq > 100, repeat('x', 400000), 'a')"))
    client = isp.client()
    with open_source(client, client.streams[0]) as source:
        pages = [(page.keys, len("".join(page.rows.lines()))) for page in source.pages([EVERY_KEY])]
    assert sorted(key for keys, _ in pages for key in keys) == list(range(1, 151))
    assert max(size for _, size in pages) < 10_000_000


def test_a_long_list_of_keys_needs_no_temporary_table(isp, erp):
    erp.fill(3)
    keys = ",".join(map(str, range(2000)))
    with closing(Server(isp.client().mariadb)) as server:
        plan = server.rows(f"EXPLAIN SELECT obs FROM fn_areceber WHERE id IN ({keys}) ORDER BY id")
    assert [step[2] for step in plan] == [b"fn_areceber"]


def test_a_locked_table_is_not_waited_for(isp, erp):
    erp.fill(3)
    erp.configure(timeout_s=1.9, max_retries=0)
    erp.sql("LOCK TABLES fn_areceber WRITE")
    with closing(Server(isp.client().mariadb)) as server:
        with pytest.raises(TransientError, match="The table is locked"):
            server.run("SELECT id FROM fn_areceber")
        assert server.statements == 1
    erp.sql("UNLOCK TABLES")


class Overlap:
    """Holds each statement that reads values for a moment, and counts how many are held at once."""

    def __init__(self):
        self.most = self._now = 0
        self._lock = threading.Lock()

    def __call__(self, statement):
        if "CONCAT_WS" in statement:
            with self._lock:
                self._now += 1
                self.most = max(self.most, self._now)
            time.sleep(0.03)
            with self._lock:
                self._now -= 1


@pytest.mark.empty_database
def test_all_runs_share_max_concurrency_and_one_connection_in_busy_hours(isp, erp):
    isp.more_endpoints = [{"table": name, "strategy": "append"} for name in ("b", "c")]
    for table in ("fn_areceber", "b", "c"):
        erp.fill(150, table)
    start = datetime.now(isp.client().timezone) - timedelta(hours=1)
    busy_now = f"{start:%H:%M}-{start + timedelta(hours=2):%H:%M}"
    for busy_hours, full, most in [(None, True, 2), (busy_now, True, 1), (busy_now, False, 1)]:
        erp.configure(busy_hours=busy_hours)
        erp.proxy.intercept = overlap = Overlap()
        with ThreadPoolExecutor(3) as pool:
            outcomes = list(pool.map(partial(isp.sync, full=full), range(most + 1)))
        assert {outcome.verification.proof for outcome in outcomes} == {"values"}
        assert 1 <= overlap.most <= most
        assert ("Until `busy_hours` end" in isp.told()) == bool(busy_hours)
        isp.sql("UPDATE etl.stream_states SET values_proved_at = NULL")


def test_any_statement_can_be_interrupted_without_changing_the_result(isp, erp):
    faults = [KILLS_ITSELF.format("QUERY"), KILLS_ITSELF.format("CONNECTION"), CUT]
    attempts = defaultdict(lambda: itertools.cycle([*faults, None]))
    # Every retry opens a session, so this one is interrupted only once.
    attempts["SELECT @@max_statement_time"] = itertools.chain([CUT], itertools.repeat(None))
    erp.fill(600)
    erp.on_statement(
        lambda statement: statement.lstrip().startswith("SELECT"),
        lambda statement: next(attempts[statement]),
        times=math.inf,
    )
    assert isp.sync().table_rows == 600
    assert "Trying again" in isp.told()
    erp.update("valor = 0", "id = 5")
    erp.delete("id = 500")
    night = erp.sync_next_day()
    assert (night.changes.updated, night.changes.deleted, night.mismatch) == (1, 1, None)


def test_a_statement_killed_while_it_sends_rows_is_not_a_short_page(isp, erp):
    def kill_soon(statement):
        def kill():
            running = "SELECT id FROM information_schema.processlist WHERE state = 'User sleep'"
            [(number,)] = wait_for(lambda: erp.server.sql(running))
            erp.server.sql(f"KILL QUERY {number}")

        pool.submit(kill)
        return statement.replace(" WHERE ", " WHERE (id <> 50 OR SLEEP(9) = 0) AND ")

    erp.fill(80)
    erp.on_statement(reads_rows, kill_soon)
    with ThreadPoolExecutor(1) as pool:
        outcome = isp.sync()
    assert "stopped a statement" in isp.told()
    assert (outcome.table_rows, outcome.comparison.missing_rows_loaded) == (80, 0)


def test_a_lasting_outage_deletes_nothing_and_the_load_resumes(isp, erp):
    erp.fill(300)
    erp.configure(max_concurrency=1, max_retries=1)
    isp.sync()
    before = isp.row_versions()
    erp.update("valor = 0", "id IN (1, 300)")
    erp.on_statement(sums_checksums, lambda _: CUT, times=math.inf)
    with pytest.raises(TransientError, match="connection to MariaDB was lost"):
        erp.sync_next_day()
    erp.on_statement(reads_rows, lambda _: CUT, nth=2, times=math.inf)
    with pytest.raises(TransientError, match="connection to MariaDB was lost"):
        isp.sync(full=True)
    assert isp.row_versions() == before

    erp.stop_interfering()
    erp.proxy.forget()
    assert isp.sync(full=True).resumed
    assert b"obs 50" not in erp.proxy.received
    assert erp.copied() == erp.invoices()


def test_one_retry_is_enough_after_every_idle_connection_was_closed(isp, erp):
    erp.configure(max_concurrency=3, max_retries=1)
    together = threading.Barrier(3)
    erp.on_statement(lambda statement: statement == "SELECT 1", lambda _: together.wait(), times=3)
    with closing(Server(isp.client().mariadb)) as server, ThreadPoolExecutor(3) as pool:
        list(pool.map(server.run, ["SELECT 1"] * 3))
        erp.sql(f"KILL USER {erp.name}")
        assert server.rows("SELECT 2") == ((b"2",),)


def test_a_user_with_one_connection_can_still_load(isp, erp):
    erp.fill(300)
    erp.sql(f"ALTER USER {erp.name} WITH MAX_USER_CONNECTIONS 1")
    erp.configure(max_concurrency=1)
    assert isp.sync().table_rows == 300
    wait_for(lambda: not erp.connections())
    with closing(Server(isp.client().mariadb)) as other:
        other.run("SELECT 1")
        with pytest.raises(TransientError, match="limit of connections"):
            isp.sync()
