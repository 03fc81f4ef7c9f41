from datetime import timedelta

import pytest

from ixc_assets.config.cron import overdue_after


@pytest.mark.parametrize(
    ("cron", "hours"), [("0 2 * * *", 30), ("*/30 * * * *", 1.5), ("0 8-18 * * 1-5", 62 * 1.25)]
)
def test_a_stream_is_overdue_some_time_after_its_longest_wait(cron, hours):
    assert overdue_after(cron) == timedelta(hours=hours)
