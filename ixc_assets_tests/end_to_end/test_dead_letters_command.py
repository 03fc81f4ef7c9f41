import json
import re

from ixc_assets_tests.harness import NEEDS_EMAIL, rows


def test_dead_letters_are_grouped_and_listed(isp):
    assert "No open dead letters" in isp.cli("dead-letters").stdout
    isp.use_schema(NEEDS_EMAIL)
    isp.source.load(rows(3, email=""))
    isp.sync()
    assert re.search(r"email +string_type +3", isp.cli("dead-letters").stdout)
    [stream] = json.loads(isp.cli("dead-letters", "--json", "--limit", "2").stdout)
    assert (stream["open"], [letter["key"] for letter in stream["letters"]]) == (3, ["1", "2"])
