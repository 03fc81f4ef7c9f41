"""The planner's rules, on made-up state and surveys."""

from dataclasses import replace

import pytest

from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.sync.planning.fingerprints import staging_fingerprint
from ixc_assets.sync.planning.plan import Append, Delta, FullLoad
from ixc_assets.sync.planning.planner import make_plan
from ixc_assets.sync.planning.preconditions import check_preconditions
from ixc_assets.warehouse.etl.checkpoints import BlockedDelete, SourcePosition, TableSignature
from ixc_assets.warehouse.etl.load_progress import Progress, StagedLoad
from ixc_assets.warehouse.etl.stream_states import LastDone
from ixc_assets_tests.planning import (
    CLOCK,
    DAY,
    HOUR,
    LAYOUT,
    NAMES,
    NOW,
    SOURCE,
    STAMP,
    TABLE,
    TYPES,
)


@pytest.fixture
def plan(situation):
    def check_and_plan(*given, **named):
        client, stream, state, surveyed, options = situation(*given, **named)
        check_preconditions(client, stream, state, options)
        return make_plan(client, stream, state, surveyed, options)

    return check_and_plan


def test_a_table_in_order_gets_a_delta_from_its_cursor(plan):
    made = plan()
    assert (type(made.reading), made.reading.refresh.window.since) == (Delta, CLOCK - DAY)
    assert (made.next_cursor, made.reading.refresh.recheck, made.warnings) == (
        CLOCK - HOUR / 4,
        (),
        (),
    )
    assert type(plan({"strategy": "append"}, {"cursor": None}).reading) is Append


@pytest.mark.parametrize(
    ("reason", "is_repair", "change"),
    [
        ("asked for one", False, {"options": {"full": True}}),
        ("strategy is full", False, {"endpoint": {"strategy": "full"}}),
        ("does not exist", False, {"table": None}),
        ("no cursor", False, {"checkpoint": {"cursor": None}}),
        ("no record", True, {"checkpoint": {"settings_fingerprint": None}}),
        ("settings changed", True, {"endpoint": {"exclude": ["obs"]}}),
        ("settings changed", True, {"endpoint": {"where": ["id > 5"]}}),
        (
            "not as the last run left it",
            True,
            {"table": replace(TABLE, signature=TableSignature(NOW - 2 * DAY))},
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
    made = plan(last_done=LastDone(then, then), source=recent)
    assert (bool(made.reading.refresh.recheck), made.counted == EVERY_KEY) == (is_due, is_due)


def test_a_standing_refusal_has_everything_counted(plan):
    made = plan(
        checkpoint={"blocked_delete": BlockedDelete(3, "None")},
        source=replace(SOURCE, span=Span(80)),
    )
    assert (made.counted, made.delete_limits.limit) == (EVERY_KEY, 3)


@pytest.mark.parametrize(
    ("has_timestamp", "table", "hours", "resumes"),
    [
        (True, TABLE, 20, True),
        (False, TABLE, 5, True),
        (False, TABLE, 7, False),
        (False, None, 90, True),
    ],
)
def test_which_staged_loads_resume(plan, settings, has_timestamp, table, hours, resumes):
    began = hours * HOUR
    progress = Progress(CLOCK - began - HOUR, NAMES, SourcePosition(CLOCK - began, NOW - began))
    progress = replace(progress, source_address=settings()[0].api.base_url)
    staged = StagedLoad(
        "staged", staging_fingerprint(*settings()), progress, TYPES, NOW - began, NOW
    )
    source = SOURCE if has_timestamp else replace(SOURCE, newest=None)
    load = plan(options={"full": True}, source=source, staged=staged, table=table).reading
    assert bool(load.resume) == resumes
    assert (load.refresh.window and load.refresh.window.since) == (
        progress.next_cursor if has_timestamp else None
    )


def test_a_trigger_and_a_branch_column_that_is_not_stored_are_named(plan):
    [warning] = plan(table=replace(TABLE, triggers=("audita",))).warnings
    assert "`audita`" in warning
    assert "never UPDATE triggers" in warning
    source = replace(SOURCE, columns=(*TYPES, "filial_id"))
    assert not plan(source=source).warnings
    [warning] = plan({"fields": ["status", "obs"]}, source=source).warnings
    assert "`filial_id` is not stored" in warning
