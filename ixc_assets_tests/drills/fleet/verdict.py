"""What must hold at the end, and the figures."""

from ixc_assets_tests.drills.fleet.rig import MAX_CONCURRENCY
from ixc_assets_tests.harness import query

STALEST_ALLOWED_S = 600

# A table is as old as the start of its last success, until the next one ends.
_STALENESS = """
    SELECT client, extract(epoch FROM max(replaced_at - greatest(started_at, %(since)s)))::int AS worst
    FROM (SELECT client, started_at,
                 lead(finished_at, 1, now()) OVER (PARTITION BY client ORDER BY id) AS replaced_at
          FROM etl.stream_runs WHERE stream = 'logins' AND status = 'success') successes
    GROUP BY 1
"""
_FAILURES = """
    SELECT client, stream, left(error, 110) AS error, count(*), min(finished_at)::time(0) AS first
    FROM etl.stream_runs WHERE status = 'failed' GROUP BY 1, 2, 3 ORDER BY 5
"""
_TICK_FAULTS = """
    SELECT right(tick_body, 400) AS body FROM job_ticks
    WHERE status = 'FAILURE' OR tick_body LIKE '%% failed with %%' ORDER BY id LIMIT 5
"""


def alerts_by_incident(misfortunes):
    found = {"outage": [], "wrong token": [], "kill -9": [], "restart": [], "no incident": []}
    for number, told in enumerate(misfortunes.webhook.told):
        clients = {label.partition("/")[0] for label in told["streams"]}
        if told["event"] == "recovered":
            continue
        if "died" in told["text"]:
            restarted = misfortunes.told_before_restart
            incident = "kill -9" if restarted is None or number < restarted else "restart"
        elif clients == {misfortunes.down}:
            incident = "outage"
        else:
            incident = "wrong token" if clients == {misfortunes.refusing} else "no incident"
        found[incident].append(told)
    return found


def unsettled(fleet, misfortunes):
    """What may yet come right by itself."""
    faults = [f"{table} differs from IXC" for table in fleet.wrong_tables(misfortunes.refusing)]
    waiting, recovered = set(), set()
    for told in misfortunes.webhook.told:
        labels = set(told["streams"])
        if told["event"] == "recovered":
            waiting, recovered = waiting - labels, recovered | labels
        elif not labels & recovered:  # The `recovered` of a relapse comes an hour later.
            waiting |= labels
    others = (label for label in waiting if not label.startswith(f"{misfortunes.refusing}/"))
    return faults + [f"no `recovered` for {label}" for label in sorted(others)]


def judge(fleet, misfortunes, since):
    """Prints the figures, and returns the conditions that failed."""
    faults = unsettled(fleet, misfortunes)
    peaks = {name: isp.peak_concurrency for name, isp in fleet.isps.items()}
    faults += [
        f"{n} had {peak} requests at once" for n, peak in peaks.items() if peak > MAX_CONCURRENCY
    ]
    counts = {name: len(alerts) for name, alerts in alerts_by_incident(misfortunes).items()}
    allowed = {"restart": {1} if misfortunes.restart_must_alert else {0, 1}, "no incident": {0}}
    faults += [
        f"{n} alerts for {name}" for name, n in counts.items() if n not in allowed.get(name, {1})
    ]
    if misfortunes.dump_status != 0:
        faults.append(f"pg_dump ended with {misfortunes.dump_status}")

    worst = {r["client"]: r["worst"] for r in query(fleet.warehouse, _STALENESS, {"since": since})}
    of_outage = worst.pop(misfortunes.down)
    del worst[misfortunes.refusing]
    stalest = max(worst, key=worst.get)
    if worst[stalest] > STALEST_ALLOWED_S:
        faults.append(f"{stalest}/logins was {worst[stalest]} s old")

    print("\nStreams that failed:")
    for failure in query(fleet.warehouse, _FAILURES):
        print("  {first} {client}/{stream}, {count} times: {error}".format(**failure))
    for tick in query(fleet.storage, _TICK_FAULTS, ()):
        print(f"A tick failed: {tick['body']}")
    print(f"Runs: {run_counts(fleet)}")
    print(f"Alerts: {counts}")
    print(f"Most requests at once on one IXC: {max(peaks.values())}, of {MAX_CONCURRENCY} allowed")
    print(
        f"Worst staleness of a stream due every 120 s: {worst[stalest]} s ({stalest}); median client "
        f"{sorted(worst.values())[len(worst) // 2]} s; {of_outage} s where IXC was down"
    )
    print(
        f"Peak memory of the service: {fleet.peak_megabytes:,} MB resident, summed over up to "
        f"{fleet.peak_processes} processes, without PostgreSQL"
    )
    return faults


def run_counts(fleet):
    found = query(
        fleet.storage, "SELECT lower(status) AS status, count(*) FROM runs GROUP BY 1 ORDER BY 1"
    )
    return ", ".join(f"{each['count']} {each['status']}" for each in found)
