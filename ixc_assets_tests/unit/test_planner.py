"""The planner's rules, on made-up state and surveys."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import yaml

from ixc_assets.config import load_config
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.ixc.listing import Newest, Survey
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.sync.fingerprints import shape, staging_fingerprint
from ixc_assets.sync.options import Options
from ixc_assets.sync.plan import Append, Delta, FullLoad
from ixc_assets.sync.planner import make_plan
from ixc_assets.sync.survey import Source
from ixc_assets.warehouse.checkpoints import Checkpoint, Mark, Refusal, Trace
from ixc_assets.warehouse.layout import Layout
from ixc_assets.warehouse.staged_loads import Progress, StagedLoad
from ixc_assets.warehouse.state import StoredState, TableState
from ixc_assets.warehouse.stream_states import Chores

STAMP = "ultima_atualizacao"
NOW, CLOCK = datetime(2026, 3, 10, 15, tzinfo=UTC), datetime(2026, 3, 10, 12)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
TYPES = {"id": "bigint", "status": "text", "obs": "text", STAMP: "timestamp"}
NAMES = {name: name for name in TYPES}
LAYOUT = Layout("id", NAMES, sorted(TYPES), listed=sorted(TYPES), tracked=sorted(TYPES))
TABLE = TableState(TYPES | {"_rescued": "jsonb"}, LAYOUT, Trace(NOW - DAY))
SOURCE = Source(Survey(100, 100, tuple(TYPES), NOW), EVERY_KEY, tuple(TYPES), Newest(CLOCK, {}, 1))


@pytest.fixture
def settings(tmp_path):
    def settings(**endpoint):
        api = {"base_url": "https://ixc.example.com", "token": "1:abc"}
        endpoints = [
            {"name": "titulos", "strategy": "delta", "recheck": ["status = A"], **endpoint}
        ]
        block = {"api": api, "hash_key": "x" * 16, "endpoints": endpoints}
        (tmp_path / "clients.yml").write_text(yaml.safe_dump({"isp": block}))
        client = load_config(tmp_path / "clients.yml").clients["isp"]
        return client, client.streams[0]

    return settings


@pytest.fixture
def plan(settings):
    """By default, for a table that a run left in order an hour ago."""
    client, stream = settings()
    left = Checkpoint(CLOCK - DAY, client.api.base_url, shape(client, stream), table=TABLE.trace)
    usual = StoredState(NOW, TABLE, None, left, Chores(NOW - HOUR, NOW - HOUR), rows=100)

    def plan(endpoint={}, checkpoint={}, source=SOURCE, options={}, **state):  # noqa: B006
        state = replace(usual, checkpoint=replace(left, **checkpoint), **state)
        return make_plan(*settings(**endpoint), state, source, Options(**options))

    return plan


def test_a_table_in_order_gets_a_delta_from_its_cursor(plan):
    made = plan()
    assert (type(made.reading), made.reading.refresh.window.since) == (Delta, CLOCK - DAY)
    assert (made.ceiling, made.reading.refresh.recheck, made.warnings) == (CLOCK - HOUR / 4, (), ())
    assert type(plan({"strategy": "append"}, {"cursor": None}).reading) is Append


@pytest.mark.parametrize(
    ("reason", "is_repair", "change"),
    [
        ("asked for one", False, {"options": {"full": True}}),
        ("strategy is full", False, {"endpoint": {"strategy": "full"}}),
        ("does not exist", False, {"table": None}),
        ("no cursor", False, {"checkpoint": {"cursor": None}}),
        ("no record", True, {"checkpoint": {"shape": None}}),
        ("settings changed", True, {"endpoint": {"exclude": ["obs"]}}),
        ("settings changed", True, {"endpoint": {"where": ["id > 5"]}}),
        (
            "not as the last run left it",
            True,
            {"table": replace(TABLE, trace=Trace(NOW - 2 * DAY))},
        ),
        (
            "has lost `obs`",
            True,
            {
                "table": replace(
                    TABLE, columns={k: v for k, v in TABLE.columns.items() if k != "obs"}
                )
            },
        ),
        (
            "type of `obs`",
            True,
            {"table": replace(TABLE, columns=TABLE.columns | {"obs": "integer"})},
        ),
        (
            "lists `obs` again",
            True,
            {"table": replace(TABLE, layout=replace(LAYOUT, unlisted=["obs"]))},
        ),
    ],
)
def test_each_reason_for_a_full_load(plan, reason, is_repair, change):
    reading = plan(**change).reading
    assert (type(reading), reason in reading.reason, reading.is_repair) == (
        FullLoad,
        True,
        is_repair,
    )


@pytest.mark.parametrize(
    ("words", "change"),
    [
        ("--accept-new-base-url", {"checkpoint": {"base_url": "https://other"}}),
        ("--accept-erasure", {"endpoint": {"fields": ["status"]}, "history": TABLE}),
        ("--accept-erasure", {"has_archived_rows": True}),
        (
            "--accept-new-hash-key",
            {
                "endpoint": {"hash": ["obs"]},
                "table": replace(TABLE, layout=replace(LAYOUT, hash_key="other")),
            },
        ),
        (
            "--accept-new-columns",
            {
                "endpoint": {"hash": ["obs"]},
                "source": replace(SOURCE, columns=("id", "status", "nota", STAMP)),
            },
        ),
    ],
)
def test_a_refusal_prints_the_command_for_this_stream_alone_and_its_flag_lifts_it(
    plan, words, change
):
    with pytest.raises(ConfigError, match=f"ixc-assets sync --client isp --stream titulos {words}"):
        plan(**change)
    assert plan(**change, options={words[2:].replace("-", "_"): True})


def test_a_view_in_the_way_of_a_new_type_is_refused_before_any_reading(plan):
    with pytest.raises(WarehouseError, match="view painel uses `obs`"):
        plan({"types": {"obs": "date"}}, table=replace(TABLE, views={"obs": "painel"}))


@pytest.mark.parametrize(("hours_ago", "is_due"), [(11, False), (13, True)])
def test_the_day_turns_at_the_clients_midnight(plan, hours_ago, is_due):
    then, recent = NOW - hours_ago * HOUR, replace(SOURCE, span=Span(80))
    made = plan(chores=Chores(then, then), source=recent)
    assert (bool(made.reading.refresh.recheck), made.counted == EVERY_KEY) == (is_due, is_due)


def test_a_standing_refusal_has_everything_counted(plan):
    made = plan(checkpoint={"refusal": Refusal(3, "None")}, source=replace(SOURCE, span=Span(80)))
    assert (made.counted, made.guard.limit) == (EVERY_KEY, 3)


@pytest.mark.parametrize(
    ("has_stamp", "table", "hours", "resumes"),
    [
        (True, TABLE, 20, True),
        (False, TABLE, 5, True),
        (False, TABLE, 7, False),
        (False, None, 90, True),
    ],
)
def test_which_staged_loads_resume(plan, settings, has_stamp, table, hours, resumes):
    began = hours * HOUR
    progress = Progress(CLOCK - began - HOUR, NAMES, Mark(CLOCK - began, NOW - began))
    staged = StagedLoad("staged", staging_fingerprint(*settings()), progress, TYPES, NOW - began)
    source = SOURCE if has_stamp else replace(SOURCE, newest=None)
    load = plan(options={"full": True}, source=source, staged=staged, table=table).reading
    assert bool(load.resume) == resumes
    assert (load.refresh.window and load.refresh.window.since) == (
        progress.ceiling if has_stamp else None
    )
