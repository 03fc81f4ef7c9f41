from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from ixc_assets.config import load_config
from ixc_assets.config.allowed_hours import AllowedHours
from ixc_assets.config.cron import default_schedules, due_after, next_tick, overdue_after

ZONE = ZoneInfo("America/Manaus")
NIGHT = AllowedHours(time(22), time(6), ZONE.key)
HOUR = timedelta(hours=1)


def at(day, hour, minute=0):
    return datetime(2026, 3, day, hour, minute, tzinfo=ZONE)


def test_only_open_time_is_counted():
    assert [NIGHT.is_open(at(10, hour)) for hour in (5, 6, 21, 22)] == [True, False, False, True]
    assert NIGHT.next_open(at(10, 6)) == at(10, 22)
    assert NIGHT.open_time(at(10, 5), at(12, 23)) == 18 * HOUR
    assert NIGHT.after(at(10, 5), 18 * HOUR) == at(12, 23)
    assert "The next time is 2026-03-10 at 22:00." in NIGHT.notice(at(10, 12))


def test_a_night_is_shorter_when_the_clocks_go_forward():
    zone = ZoneInfo("America/New_York")
    days = [datetime(2026, 3, day, 12, tzinfo=zone) for day in (7, 8)]
    assert AllowedHours(time(22), time(6), zone.key).open_time(*days) == 7 * HOUR


@pytest.mark.parametrize(
    ("cron", "success", "due"),
    [
        ("*/30 * * * *", at(10, 2, 1), at(10, 3, 30)),
        ("*/30 * * * *", at(10, 5, 31), at(10, 23)),
        ("0 2 * * *", at(10, 2, 5), at(11, 23)),
        ("0 12 * * *", at(10, 22, 5), at(12, 4)),
    ],
)
def test_a_tick_is_missed_only_after_time_to_run_within_the_hours(cron, success, due):
    assert due_after(cron, success, ZONE, NIGHT) == due
    assert timedelta() <= overdue_after(cron, NIGHT) - (due - success)


@pytest.mark.parametrize("ends", [(22, 6), (23, 1), (22, 4), (21, 1), (4, 7), (12, 13), (18, 0)])
def test_default_schedules_fall_inside_the_hours(ends):
    hours = AllowedHours(*map(time, ends), ZONE.key)
    for name in (f"isp-{number}" for number in range(60)):
        for cron in default_schedules(name, hours):
            tick = next_tick(cron, at(10, 12), ZONE)
            assert hours.open_time(tick, tick + HOUR) >= HOUR / 3
            assert tick.astimezone(ZONE).time() < time(23)
        if hours == NIGHT:
            assert default_schedules(name, hours) == default_schedules(name)


def test_the_hours_change_only_the_default_schedules_of_the_apis_streams(tmp_path):
    (path := tmp_path / "clients.yml").write_text("""
isp:
  timezone: America/Manaus
  api: {base_url: ixc.example.com, token: "1:a", allowed_hours: 19:00-23:00}
  mariadb: {dsn: "mariadb://reader@db.example.com"}
  endpoints:
    - titulos
    - {name: clientes, source: api}
    - {name: conexoes, source: api, schedule: "0 2 * * *"}
""")
    client = load_config(path).clients["isp"]
    titulos, clientes, conexoes = client.streams
    hours = client.hours_of(clientes)
    assert hours == AllowedHours(time(19), time(23), ZONE.key)
    assert client.hours_of(titulos).is_always
    assert (titulos.schedule, titulos.full_schedule) == default_schedules("isp")
    assert (clientes.schedule, clientes.full_schedule) == default_schedules("isp", hours)
    assert (conexoes.schedule, conexoes.full_schedule) == ("0 2 * * *", None)
