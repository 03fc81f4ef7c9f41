from dataclasses import replace

import pytest
import yaml

from ixc_assets.config import load_config
from ixc_assets.sync.options import Options
from ixc_assets.sync.planning.fingerprints import settings_fingerprint
from ixc_assets.warehouse.etl.checkpoints import Checkpoint
from ixc_assets.warehouse.etl.stream_states import LastDone
from ixc_assets.warehouse.target.inspection import StoredState
from ixc_assets_tests.planning import CLOCK, DAY, HOUR, NOW, SOURCE, TABLE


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
def situation(settings):
    """The planner's arguments. By default, for a table that a run left in order an hour ago."""
    client, stream = settings()
    left = Checkpoint(
        CLOCK - DAY,
        client.api.base_url,
        settings_fingerprint(client, stream),
        table=TABLE.signature,
    )
    usual = StoredState(NOW, TABLE, None, left, LastDone(NOW - HOUR, NOW - HOUR), rows=100)

    def situation(endpoint={}, checkpoint={}, source=SOURCE, options={}, **state):  # noqa: B006
        state = replace(usual, checkpoint=replace(left, **checkpoint), **state)
        return (*settings(**endpoint), state, source, Options(**options))

    return situation
