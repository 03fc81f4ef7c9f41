import random
from datetime import UTC, datetime
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from dagster._utils.schedules import schedule_execution_time_iterator

from ixc_assets.config.cron import due_after, next_tick, overdue_after, parse

ZONE = ZoneInfo("America/Sao_Paulo")
OFFICE = "*/15 8-18 * * 1-6"


def at(text):
    return datetime.fromisoformat(f"2026-03-{text}").replace(tzinfo=ZONE)


@pytest.mark.parametrize(
    ("cron", "success", "due"),
    [
        ("0 2 * * *", "10 02:05", "11 08:00"),
        (OFFICE, "10 09:01", "10 10:15"),
        (OFFICE, "14 18:31", "14 19:45"),
        (OFFICE, "14 18:46", "16 09:00"),
        ("0 3 * * 0", "08 04:00", "16 21:00"),
    ],
)
def test_a_tick_is_missed_some_time_after_it_was_due(cron, success, due):
    assert due_after(cron, at(success), ZONE) == at(due)


@pytest.mark.parametrize("cron", ["0 2 * * *", OFFICE, "0 8,9,20 * * 1-5", "0 0 1 * *"])
def test_the_freshness_window_is_the_longest_that_the_overdue_rule_allows(cron):
    tick, allowed = datetime(2024, 1, 1, tzinfo=UTC), []
    for _ in range(400):
        tick = next_tick(cron, tick, ZONE)
        allowed.append(due_after(cron, tick, ZONE) - tick)
    assert overdue_after(cron) == max(allowed)


def test_dagster_and_the_overdue_rule_tick_at_the_same_moments():
    choose = random.Random(1).choice
    fields = [
        ["0", "*/20", "5,35", "10-12", "7/25"],
        ["2", "*", "*/5", "8-18"],
        ["*", "*/2", "*/1", "1", "1-31", "1,15", "10-20/5", "L", "29", "*/10,5"],
        ["*", "*", "*/3", "jan-jun"],
        ["*", "1", "*/2", "*/1", "0-6", "1-7", "7", "mon-fri", "6,0", "1#2"],
    ]
    start, accepted = at("10 12:34:56"), 0
    for written in ["0 2 */2 * 1", *(" ".join(map(choose, fields)) for _ in range(300))]:
        try:
            cron = parse(written)
        except ValueError:
            continue
        accepted += 1
        ours = start
        for theirs in islice(
            schedule_execution_time_iterator(start.timestamp(), cron, ZONE.key), 40
        ):
            ours = next_tick(cron, ours, ZONE)
            assert ours == theirs, written
    assert accepted > 250
    assert parse("0 2 */2 * 1") == "0 2 1-31/2 * 1"
