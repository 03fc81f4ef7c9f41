from datetime import datetime

from ixc_assets.keys import EVERY_KEY
from ixc_assets.sources import open_source
from ixc_assets.sources.protocol import Filter


def test_the_keys_found_for_one_period_are_not_used_for_a_longer_one(isp, erp):
    erp.fill(50)
    client = isp.client()
    periods = [Filter(datetime(2026, 1, 1, second=second)) for second in (41, 46, 11, 21)]
    with open_source(client, client.streams[0]) as source:
        assert [source.count(EVERY_KEY, period) for period in periods] == [10, 5, 40, 30]
