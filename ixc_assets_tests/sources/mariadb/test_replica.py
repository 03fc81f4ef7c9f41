"""Reading from a real replica of IXC's database."""

import time
from contextlib import closing
from datetime import timedelta

import pytest

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.kpi_inadimplencia import METRIC as DEBT
from ixc_assets.diagnostics.diff import diff_row, diff_rows
from ixc_assets.errors import SourceError
from ixc_assets.findings import FindingCode
from ixc_assets.sources.mariadb.replication import Replication, read_replication
from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sync.verify.standalone import audit
from ixc_assets_tests.diagnostics.test_check_mariadb import check
from ixc_assets_tests.harness import STAMP, build_metric, free_port, wait_for
from ixc_assets_tests.mariadb_server import SMALL, MariaDb

MINUTE = timedelta(minutes=1)


class Replica(MariaDb):
    def __init__(self, primary):
        super().__init__(*SMALL, "--skip-ssl", "--server-id=2", "--read-only")
        self.primary = primary

    def follow(self):
        self.sql("STOP ALL SLAVES")
        self.sql(
            "CHANGE MASTER TO master_host = '127.0.0.1', master_port = %s, master_user = 'root', "
            "master_use_gtid = slave_pos, master_ssl = 0, master_delay = 0",
            self.primary.port,
        )
        self.sql("START SLAVE")
        self.catch_up()

    def catch_up(self):
        [(position,)] = self.primary.sql("SELECT @@gtid_binlog_pos")
        assert self.sql("SELECT MASTER_GTID_WAIT(%s, 60)", position) == [(0,)]
        wait_for(lambda: self.sql("SHOW STATUS LIKE 'Slave_running'")[0][1] == "ON")


@pytest.fixture(scope="module")
def mariadb():
    with closing(MariaDb(*SMALL, "--skip-ssl", "--server-id=1", "--log-bin=log")) as primary:
        yield primary


@pytest.fixture(scope="module")
def replica_server(mariadb):
    with closing(Replica(mariadb)) as server:
        yield server


@pytest.fixture
def replica(erp, replica_server):
    """`erp` changes the primary, and the stream reads the replica."""
    erp.fill(20)
    erp.sql(f"GRANT SLAVE MONITOR ON *.* TO {erp.name}")
    erp.proxy.server_port = replica_server.port
    replica_server.follow()
    return replica_server


def problem(isp):
    with closing(Server(isp.client().mariadb)) as server:
        finding = read_replication(server).finding
    return finding.message if finding else ""


@pytest.mark.parametrize("reconcile", [True, False])
def test_a_stopped_replica_proves_nothing_and_no_edit_is_lost(isp, erp, replica, reconcile):
    isp.configure(reconcile=reconcile)
    erp.edit("valor = 1", "id = 1")
    replica.catch_up()
    assert isp.sync().verification.proof == "values"
    isp.sql("UPDATE etl.stream_states SET values_proved_at = values_proved_at - interval '25h'")
    before, cursor = isp.health(), isp.cursor()
    erp.update(f"valor = 2, {STAMP} = now() + INTERVAL 1 SECOND", "id = 2")
    replica.catch_up()
    replica.sql("STOP SLAVE")
    erp.update(f"valor = 3, {STAMP} = '{cursor}'", "id = 3")

    alone = audit(isp.client(), isp.client().streams[0], "a check", compare=True)
    assert "replication has stopped" in alone.verification.mismatch
    for options in ({}, {}, {"full": True}):
        [finding] = isp.sync(**options).findings
        assert (finding.code, finding.can_retry) == (FindingCode.STALE_REPLICA, True)
        now = isp.health()
        assert now["state"].startswith("stale replica")
        assert (now["healthy"], now["proof"]) == (False, None)
        assert (now["values_proved_at"], isp.cursor()) == (before["values_proved_at"], cursor)
    alone = audit(isp.client(), isp.client().streams[0], "a check", compare=True)
    assert alone.verification.findings == (finding,)

    replica.follow()
    assert isp.sync().verification.proof == ("values" if reconcile else "counts")
    assert (isp.health()["state"], erp.copied()) == ("full run owed", erp.invoices())
    isp.sync(full=True)
    assert isp.health()["healthy"]


def test_diff_does_not_compare_with_a_stopped_replica(isp, erp, replica):
    isp.sync()
    client = isp.client()
    assert diff_row(client, client.streams[0], 1).agrees
    replica.sql("STOP SLAVE")
    erp.edit("valor = 0", "id = 1")
    with pytest.raises(SourceError, match="replication has stopped"):
        diff_row(client, client.streams[0], 1)
    with pytest.raises(SourceError, match="has stopped"), diff_rows(client, client.streams[0]):
        pass


def test_a_stopped_replica_gives_no_snapshot(isp, erp, replica):
    erp.sql("""ALTER TABLE fn_areceber ADD id_cliente int DEFAULT 1, ADD valor_aberto int DEFAULT 1,
               ADD data_vencimento date DEFAULT '2026-01-01'""")
    replica.catch_up()
    replica.sql("STOP SLAVE")
    isp.settings["metrics"] = True
    isp.configure()
    isp.sync()
    build_metric(isp.client(), METRICS["fato_titulos"])
    assert "differs" in build_metric(isp.client(), DEBT).why_skipped
    replica.follow()
    isp.sync()
    assert isp.health()["healthy"]
    build_metric(isp.client(), METRICS["fato_titulos"])
    assert build_metric(isp.client(), DEBT).rows


def test_a_load_that_began_on_a_stopped_replica_is_not_trusted_later(isp, erp, replica):
    erp.sql(f"ALTER TABLE fn_areceber DROP {STAMP}")
    replica.catch_up()
    replica.sql("STOP SLAVE")
    isp.configure(reconcile=False, strategy="full", page_size=5)
    erp.interrupt_a_full_load()
    erp.update("valor = 0", "id = 1")
    replica.follow()
    assert isp.sync().verification.proof == "values"
    assert erp.copied() == erp.invoices()


def test_each_way_to_fall_behind_is_recognised(isp, erp, replica):
    assert problem(isp) == ""
    for thread in ("IO_THREAD", "SQL_THREAD"):
        replica.sql(f"STOP SLAVE {thread}")
        assert "has stopped" in problem(isp)
        replica.follow()

    with closing(replica.connect(erp.name)) as blocker:
        blocker.query("LOCK TABLE fn_areceber READ")
        erp.sql(f"SET binlog_format = ROW, timestamp = {time.time() - 7200}")
        erp.update("valor = 0", "id = 1")
        wait_for(lambda: "minutes behind" in problem(isp))
    replica.follow()
    assert problem(isp) == ""

    replica.sql("STOP SLAVE")
    replica.sql("CHANGE MASTER TO master_delay = 7200")
    replica.sql("START SLAVE")
    wait_for(lambda: "120 minutes behind" in problem(isp))
    replica.follow()

    replica.sql("CHANGE MASTER 'b' TO master_host = '127.0.0.1', master_port = %s", free_port())
    replica.sql("START SLAVE 'b'")
    assert "has stopped" in problem(isp)
    replica.sql("STOP ALL SLAVES")
    replica.sql("RESET SLAVE 'b' ALL")
    replica.sql("RESET SLAVE ALL")
    assert "has stopped" in problem(isp)


def test_without_the_grant_nothing_is_proved_and_check_gives_it(isp, erp, replica):
    erp.sql(f"REVOKE SLAVE MONITOR ON *.* FROM {erp.name}")
    replica.catch_up()
    isp.api = None
    isp.configure()
    verification = isp.sync().verification
    assert (verification.proof, "may not see" in verification.description) == (None, True)
    found = check(isp)["MariaDB replica"]
    assert (found.status, erp.name in found.detail) == ("failed", False)
    replica.sql("STOP SLAVE")
    assert "has stopped" in problem(isp)

    erp.sql(found.lines[-1])
    replica.follow()
    results = check(isp)
    assert (results["MariaDB replica"].status, results["MariaDB grants"].status) == ("ok", "ok")
    assert isp.sync().verification.proof == "values"


def test_a_read_only_server_that_never_replicated_is_healthy(isp, erp):
    erp.fill(3)
    isp.api = None
    erp.sql("SET GLOBAL read_only = 1")
    try:
        found = check(isp)["MariaDB replica"]
        assert isp.sync().verification.proof == "values"
    finally:
        erp.sql("SET GLOBAL read_only = 0")
    assert (found.status, isp.health()["healthy"]) == ("note", True)
    assert found.lines[-1] == f"GRANT SLAVE MONITOR ON *.* TO '{erp.name}'@'%';"


def test_the_slowest_primary_may_be_an_hour_ahead():
    assert not Replication(True, True, [MINUTE, 60 * MINUTE]).finding
    assert "61 minutes behind" in Replication(True, True, [MINUTE, 61 * MINUTE]).finding.message
