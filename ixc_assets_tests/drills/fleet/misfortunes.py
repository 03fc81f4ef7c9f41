"""Each is a generator that yields while it waits, so that all go on side by side in one thread."""

import os
import re
import signal
import subprocess
import time

from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets_tests.harness import query

_LOADING = """
    SELECT client, dagster_run_id FROM etl.stream_runs s JOIN etl.pipeline_runs p USING (client)
    WHERE p.id = s.run_id AND stream = 'titulos' AND s.status = 'running'
      AND s.started_at < now() - interval '20 seconds' ORDER BY client
"""
_PROCESS = (
    "SELECT event FROM event_logs WHERE run_id = %s AND event LIKE '%%Started process for run%%'"
)


class Misfortunes:
    def __init__(self, fleet, webhook, seconds, say):
        self.fleet, self.webhook, self.seconds, self.say = fleet, webhook, seconds, say
        self.began = time.monotonic()
        *_, self.down, self.refusing = fleet.isps
        self.killed = self.dump_status = self.told_before_restart = None
        self.restart_must_alert = False

    def all(self):
        return [self._outage(), self._wrong_token(), self._dump(), self._kill_then_restart()]

    def _until(self, share, seconds=0):
        end = max(self.began + share * self.seconds, time.monotonic() + seconds)
        while time.monotonic() < end:
            yield

    def _outage(self):
        yield from self._until(0.15)
        self.say(f"The IXC of {self.down} goes down.")
        self.fleet.isps[self.down].stop()
        yield from self._until(0.45, seconds=270)
        self.say(f"The IXC of {self.down} is back.")
        self.fleet.isps[self.down].start()

    def _wrong_token(self):
        yield from self._until(0.15)
        self.say(f"The token of {self.refusing} is revoked, for good.")
        self.fleet.isps[self.refusing].token = "7:" + "f" * 64

    def _dump(self):
        yield from self._until(0.25)
        self.say("A slow pg_dump begins.")
        command = [find_binaries() / "pg_dump", self.fleet.warehouse]
        dump = subprocess.Popen(command, stdout=subprocess.PIPE)
        self.fleet.stack.callback(dump.kill)
        # No one reads its output, so it sits on its locks.
        yield from self._until(0.4)
        was_held = dump.poll() is None
        size = len(dump.communicate()[0])
        self.dump_status = dump.returncode
        self.say(
            f"pg_dump {'held its locks until now' if was_held else 'had ended'}: {size:,} bytes."
        )

    def _kill_then_restart(self):
        fleet = self.fleet
        while not (loading := query(fleet.warehouse, _LOADING)):
            yield
        [event] = query(fleet.storage, _PROCESS, [loading[0]["dagster_run_id"]])
        pid = int(re.search(r"pid: (\d+)", event["event"])[1])
        assert pid in fleet.processes(), "the run is not a process of the service"
        os.kill(pid, signal.SIGKILL)
        self.killed = loading[0]["client"]
        self.say(f"kill -9 of the long load of {self.killed}.")
        # Its load ends soon after it resumes, so that the restart is an incident of its own.
        yield from self._until(0, seconds=5)
        fleet.isps[self.killed].latency = (0.05, 0.001)

        yield from self._until(0.4, seconds=75)
        for _ in self._until(0.55):
            if self._has_recovered(self.killed):
                break
            yield
        # While the first incident stands, more dead runs may rightly be counted into it.
        cut = [run["client"] for run in query(fleet.warehouse, _LOADING)]
        self.restart_must_alert = bool(cut) and self._has_recovered(self.killed)
        self.told_before_restart = len(self.webhook.told)
        self.say(f"The service restarts, amid the long loads of: {', '.join(cut) or 'no one'}.")
        fleet.stop_service()
        fleet.start_service()
        self.say("The service is back.")

    def _has_recovered(self, client):
        recoveries = (told for told in self.webhook.told if told["event"] == "recovered")
        return any(f"{client}/titulos" in told["streams"] for told in recoveries)
