"""The real web server, daemon and browser."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from ixc_assets_tests.harness import CLIENT, COMMAND, NEEDS_EMAIL, program, query, row, wait_for
from ixc_assets_tests.services import serving

ROOT = Path(__file__).parents[2]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PATIENCE_MS = 120_000
SCREEN = {"width": 1280, "height": 800}


def three_good_rows_and_seven_bad(isp):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.load(row(key, email="a@b" if key <= 3 else "") for key in range(1, 11))


def is_red(element):
    colour = element.evaluate("element => getComputedStyle(element).color")
    red, green, blue = map(int, re.findall(r"\d+", colour)[:3])
    return red > 2 * max(green, blue)


def finished_runs(storage):
    return query(storage, "SELECT status FROM runs WHERE status IN ('SUCCESS', 'FAILURE')")


@pytest.mark.empty_database
def test_materialize_in_a_browser_shows_the_dead_letters_and_a_red_dashboard(
    isp, dagster_storage, capsys
):
    chromium = program("chromium")
    isp.settings |= {"schedule": "off", "full_schedule": "off"}
    three_good_rows_and_seven_bad(isp)
    with serving([*COMMAND, "dev"], isp.folder) as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=[LOOPBACK_ONLY]).new_page(
            viewport=SCREEN
        )
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{url}/assets/{CLIENT}/titulos")
        page.get_by_role("button", name="Materialize").first.click()
        assert wait_for(lambda: finished_runs(dagster_storage)) == [{"status": "SUCCESS"}]
        assert isp.keys() == [1, 2, 3]

        page.goto(f"{url}/assets/{CLIENT}/titulos?view=checks")
        count = page.get_by_role("row").filter(has_text="open_dead_letters").first
        expect(count.get_by_role("cell").last).to_have_text("7", timeout=PATIENCE_MS)
        expect(page.get_by_text("email is empty").first).to_be_visible()

        # The watch's next tick is up to a minute away, and `sync` refreshes the page too.
        isp.cli("sync")
        page.goto(f"{url}/assets/{CLIENT}/stream_health")
        for text in ("titulos (dead letters)", "email is empty"):
            expect(page.get_by_text(text).first).to_be_in_viewport(ratio=1, timeout=PATIENCE_MS)
        page.goto(f"{url}/assets")
        status = page.get_by_text("Materialized", exact=True)
        expect(status).to_have_count(2, timeout=PATIENCE_MS)
        assert all(map(is_red, status.all()))
        page.goto(f"{url}/overview/activity/timeline")
        expect(page.get_by_role("link", name="minha_empresa_sync")).to_be_visible(
            timeout=PATIENCE_MS
        )
    terminal = capsys.readouterr().out
    assert (" - INFO - " in terminal, " - DEBUG - " in terminal) == (True, False)


@pytest.mark.empty_database
def test_plain_dagster_dev_launches_a_scheduled_run(isp, dagster_storage):
    isp.settings["schedule"] = "* * * * *"
    three_good_rows_and_seven_bad(isp)
    for name in ("dagster.yaml", "workspace.yaml"):
        assert (ROOT / name).read_text() == (ROOT / "ixc_assets" / "defs" / name).read_text()
        shutil.copy(ROOT / name, isp.folder)
    with serving([sys.executable, "-m", "dagster", "dev"], isp.folder):
        first = wait_for(lambda: finished_runs(dagster_storage), seconds=180)[0]
        wait_for(
            lambda: query(dagster_storage, "SELECT 1 FROM asset_check_executions WHERE run_id = ''")
        )
    assert (first["status"], isp.keys()) == ("SUCCESS", [1, 2, 3])
    results = query(
        dagster_storage, "SELECT check_name, execution_status FROM asset_check_executions"
    )
    assert {"check_name": "dead_letters", "execution_status": "FAILED"} in results
    assert {"check_name": "every_stream_is_healthy", "execution_status": "FAILED"} in results
