"""The strings that 0.2.0 stored and only a database can show. The rest are in `unit/`."""

import json
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from ixc_assets.warehouse.db.comments import update_comments
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.checkpoints import (
    BlockedDelete,
    Checkpoint,
    SourcePosition,
    TableSignature,
    VerifiedWindow,
    read_checkpoint,
    write_checkpoint,
)
from ixc_assets.warehouse.etl.versioning import migrate
from ixc_assets_tests.harness import CLIENT
from ixc_assets_tests.released.pinning import lost

CHECKPOINT = """{
    "replication_key_value": "2026-01-21 00:00:00", "shape": "2f93373ea0f123e6", "rows": 20,
    "base_url": "https://ixc.example.com/webservice/v1", "top_key": 25, "where_day": "2026-03-10",
    "mark": {"at": "2026-03-10T15:00:00Z", "clock": "2026-03-10T12:00:00",
             "latest": {"20": "2026-01-22T00:00:00"}, "newest": "2026-01-22T00:00:00"},
    "seal": {"since": "2026-01-21T00:00:00", "until": "2026-01-22T00:00:00", "rows": 400},
    "refusal": {"day": "2026-03-11", "tolerated": 4, "max_deletes": "Quota(rows=6, percent=0)",
                "owes_reload": true},
    "table": {"oid": 17001, "positions": {"id": 1}, "written_at": "2026-03-10T15:00:01.596224Z"},
    "history": {"oid": 17002, "positions": {"id": 2}, "written_at": "2026-03-10T15:00:02Z"},
    "changed_at": "2026-03-10T15:00:03Z", "history_is_current": true}"""


@pytest.fixture
def db(isp):
    with closing(connect(isp.client())) as database:
        yield database


def test_a_checkpoint(isp, db):
    def at(*seconds):
        return datetime(2026, 3, 10, 15, 0, *seconds, tzinfo=UTC)

    cursor, newest = datetime(2026, 1, 21), datetime(2026, 1, 22)
    checkpoint = Checkpoint(
        cursor=cursor,
        source_address="https://ixc.example.com/webservice/v1",
        settings_fingerprint="2f93373ea0f123e6",
        position=SourcePosition(datetime(2026, 3, 10, 12), at(0), newest, {20: newest}),
        verified_window=VerifiedWindow(cursor, newest, 400),
        blocked_delete=BlockedDelete(
            4, "Quota(rows=6, percent=0)", date(2026, 3, 11), is_reload_pending=True
        ),
        top_key=25,
        where_day=date(2026, 3, 10),
        rows=20,
        changed_at=at(3),
        table=TableSignature(at(1, 596224), 17001, {"id": 1}),
        history=TableSignature(at(2), 17002, {"id": 2}),
        history_is_current=True,
    )
    migrate(db, isp.client(), isp.config, print)
    isp.sql("INSERT INTO etl.checkpoints VALUES (%s, 'released', %s)", CLIENT, CHECKPOINT)
    assert read_checkpoint(db, "released") == checkpoint
    write_checkpoint(db, "written", checkpoint)
    written = isp.value("SELECT metadata FROM etl.checkpoints WHERE pipeline = 'written'")
    assert lost(json.loads(CHECKPOINT), written) == []


def test_the_checksum_that_tells_our_comment_from_a_users(isp, db):
    isp.sql("CREATE TABLE t (); COMMENT ON TABLE t IS 'Cidades. [ixc-assets cf80]'")
    update_comments(db, {Table("public", "t"): lambda column: "Municípios."}, None)
    assert isp.value("SELECT obj_description('t'::regclass)") == "Municípios. [ixc-assets 55cf]"
