import json

import pytest

from ixc_assets.cli.commands.status import show_status
from ixc_assets.cli.selection import Selection
from ixc_assets.config import load_config
from ixc_assets.defs.streams import checks
from ixc_assets.errors import SourceError
from ixc_assets.simulator import faults
from ixc_assets.sync.verify.standalone import audit
from ixc_assets_tests.harness import is_page, rows


def status(isp, capsys, *, as_json=False, unhealthy=False):
    code = show_status(Selection(load_config(isp.config)), as_json, unhealthy)
    output = capsys.readouterr().out
    return code, json.loads(output) if as_json else " ".join(output.split())


def test_status_and_the_check_say_what_was_proved_and_when(isp, capsys):
    def proofs(outcome):
        client, [found] = isp.client(), status(isp, capsys, as_json=True)[1]
        assert (found["source"], found["proof"]) == (isp.health()["source"], isp.health()["proof"])
        assert found["values_proved_at"] == "2026-03-10T12:00:00-03:00"
        results = checks.after_sync(client, client.streams[0], outcome)
        [metadata] = (each.metadata for each in results if each.check_name == "matches_source")
        return found["proof"], metadata["proved"].value, metadata["every_value_last_proved"].value

    isp.source.load(rows(10))
    assert proofs(isp.sync()) == ("values", "every value", "by this run")
    assert "every value 2026-03-10 12:00" in status(isp, capsys)[1]
    isp.pass_time(days=1)
    outcome = isp.sync()
    assert proofs(outcome) == ("counts", "only the counts", "2026-03-10 12:00 -03")
    assert "only the counts 2026-03-10 12:00" in status(isp, capsys)[1]
    isp.source.delete(3)
    audit(isp.client(), isp.client().streams[0], "a-run", compare=True)
    assert proofs(outcome)[0] is None
    assert "nothing 2026-03-10 12:00" in status(isp, capsys)[1]


def test_status_shows_the_progress_of_a_load_until_it_ends(isp, capsys):
    isp.source.load(rows(400))
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=100)
    isp.on_request(is_page, lambda request: faults.ip_blocked(), nth=2, times=9)
    with pytest.raises(SourceError):
        isp.sync()
    assert "An unfinished load has read 100 of about 400 rows (25%)." in status(isp, capsys)[1]
    load = status(isp, capsys, as_json=True)[1][0]["load"]
    assert (load["rows"], load["expected_rows"]) == (100, 400)
    seen = []
    isp.source.load(rows(500))
    isp.on_request(is_page, lambda request: seen.append(status(isp, capsys)[1]), times=9)
    isp.sync()
    assert any("A load is running, and has read" in text and "about 500" in text for text in seen)
    assert status(isp, capsys, as_json=True)[1][0]["load"] is None


def test_unhealthy_leaves_out_the_healthy_and_the_paused_streams(isp, capsys):
    isp.source.load(rows(3))
    isp.sync()
    assert status(isp, capsys, unhealthy=True) == (0, "No stream is unhealthy.")
    assert status(isp, capsys, unhealthy=True, as_json=True) == (0, [])
    isp.more_endpoints = ["clientes", {"name": "contratos", "enabled": False}]
    isp.configure()
    code, found = status(isp, capsys, unhealthy=True, as_json=True)
    assert (code, [each["stream"] for each in found]) == (1, ["clientes"])
