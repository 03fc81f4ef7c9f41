"""The real web server, daemon and browser."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from ixc_assets_tests.harness import CLIENT, COMMAND, NEEDS_EMAIL, program, query, row, wait_for
from ixc_assets_tests.services import serving

ROOT = Path(__file__).parents[2]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PATIENCE_MS = 120_000


def three_good_rows_and_seven_bad(isp):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.load(row(key, email="a@b" if key <= 3 else "") for key in range(1, 11))


def finished_runs(storage):
    return query(storage, "SELECT status FROM runs WHERE status IN ('SUCCESS', 'FAILURE')")


def test_materialize_in_a_browser_loads_the_table_and_shows_its_dead_letters(isp, dagster_storage):
    chromium = program("chromium")
    isp.settings |= {"schedule": "off", "full_schedule": "off"}
    three_good_rows_and_seven_bad(isp)
    with serving([*COMMAND, "dev"], isp.folder) as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=[LOOPBACK_ONLY]).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{url}/assets/{CLIENT}/titulos")
        page.get_by_role("button", name="Materialize").first.click()
        assert wait_for(lambda: finished_runs(dagster_storage)) == [{"status": "SUCCESS"}]
        assert isp.keys() == [1, 2, 3]

        page.goto(f"{url}/assets/{CLIENT}/titulos?view=checks")
        count = page.get_by_role("row").filter(has_text="open_dead_letters").first
        expect(count.get_by_role("cell").last).to_have_text("7", timeout=PATIENCE_MS)


def test_plain_dagster_dev_launches_a_scheduled_run(isp, dagster_storage):
    isp.settings["schedule"] = "* * * * *"
    three_good_rows_and_seven_bad(isp)
    for name in ("dagster.yaml", "workspace.yaml"):
        assert (ROOT / name).read_text() == (ROOT / "ixc_assets" / "defs" / name).read_text()
        shutil.copy(ROOT / name, isp.folder)
    with serving([sys.executable, "-m", "dagster", "dev"], isp.folder):
        first = wait_for(lambda: finished_runs(dagster_storage), seconds=180)[0]
    assert (first["status"], isp.keys()) == ("SUCCESS", [1, 2, 3])
    results = query(
        dagster_storage, "SELECT check_name, execution_status FROM asset_check_executions"
    )
    assert {"check_name": "dead_letters", "execution_status": "FAILED"} in results
