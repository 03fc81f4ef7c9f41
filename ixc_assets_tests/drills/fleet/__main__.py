import argparse
import itertools
import shutil
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from ixc_assets_tests.drills.fleet import verdict
from ixc_assets_tests.drills.fleet.misfortunes import Misfortunes
from ixc_assets_tests.drills.fleet.rig import Fleet
from ixc_assets_tests.harness import query
from ixc_assets_tests.unattended import listening

SECONDS_A_TURN = 2
SECONDS_OF_QUIET = 150
"""IXC stops changing this long before the end, so that the tables can be compared with it."""
SECONDS_OF_OVERTIME = 600


def say(message):
    print(f"{datetime.now():%H:%M:%S} {message}", flush=True)


def drill(stack, folder, clients, minutes):
    webhook = stack.enter_context(listening())
    fleet = Fleet(stack, folder, clients, minutes, webhook.url)
    say(f"Syncing the small tables of {clients} ISPs. The service's log is {folder}/output.log.")
    fleet.onboard()
    try:
        fleet.start_service()
        say("The service is up.")
        since, misfortunes = datetime.now(UTC), Misfortunes(fleet, webhook, minutes * 60, say)
        leave_alone(fleet, misfortunes, end=time.monotonic() + minutes * 60)
        say(f"Ended after {(datetime.now(UTC) - since).total_seconds() / 60:.1f} minutes.")
        return verdict.judge(fleet, misfortunes, since)
    finally:
        fleet.stop_service()


def leave_alone(fleet, misfortunes, end):
    pending, shown, over = misfortunes.all(), 0, object()
    for turn in itertools.count():
        time.sleep(SECONDS_A_TURN)
        pending = [each for each in pending if next(each, over) is not over]
        assert fleet.service.poll() is None, "the service died"
        fleet.measure_memory()
        if turn % 5 == 0 and time.monotonic() < end - SECONDS_OF_QUIET:
            fleet.work(turn // 5)
        for told in misfortunes.webhook.told[shown:]:
            shown += 1
            say(f"Webhook, {told['event']}: {told['text'][:300]}")
        if turn % 30 == 0:
            loaded = "SELECT 1 FROM etl.stream_runs WHERE stream = 'titulos' AND status = 'success'"
            done = f"{len(query(fleet.warehouse, loaded))} of {len(fleet.long)} long loads done"
            say(f"Runs: {verdict.run_counts(fleet)}; {done}; peak {fleet.peak_megabytes:,} MB.")
        if time.monotonic() > end + SECONDS_OF_OVERTIME:
            return
        is_due = time.monotonic() > end and not pending and turn % 5 == 0
        if is_due and not verdict.unsettled(fleet, misfortunes):
            return


def main():
    parser = argparse.ArgumentParser(prog="make fleet ARGS=")
    parser.add_argument("--clients", type=int, default=30, choices=range(4, 100), metavar="4..99")
    parser.add_argument("--minutes", type=int, default=20)
    arguments = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="ixc-fleet-"))
    folder.chmod(0o755)
    with ExitStack() as stack:
        faults = drill(stack, folder, arguments.clients, arguments.minutes)
    if faults:
        raise SystemExit("FAILED: " + "; ".join(faults) + f"\nThe log is {folder}/output.log.")
    shutil.rmtree(folder)
    print(
        "Passed: every reachable table is right, no IXC was over its limit, and one alert an incident."
    )


main()
