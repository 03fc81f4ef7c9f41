import json

import pytest

from ixc_assets_tests.harness import rows

SETTINGS = [{"key": "cor", "value": "azul"}, {"key": "senha", "value": "canary"}]


@pytest.mark.both_sources
def test_a_password_under_a_label_is_not_stored(isp):
    isp.source.load(rows(1, obs=json.dumps(SETTINGS)))
    isp.sync()
    assert list(map(json.loads, isp.column("obs"))) == [[SETTINGS[0], {"key": "senha"}]]
