"""Random changes and faults, between runs and during them, against the simulator and PostgreSQL."""

import threading
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from ixc_assets.errors import SourceError
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import NEEDS_EMAIL, NOON, STAMP, rows

UNUSABLE_STAMPS = {
    "empty": "",
    "null": None,
    "zero": "0000-00-00 00:00:00",
    "bad": "2026-02-30 10:00:00",
}
FAULTS = {
    "empty": lambda honest: faults.empty(),
    "heavy": lambda honest: faults.too_heavy(),
    "503": lambda honest: faults.server_error(),
    "401": lambda honest: faults.server_error(401),
    "cut": lambda honest: faults.cut_connection(),
    "garbled": faults.garbled,
}

keys = st.integers(1, 16)
writes = st.tuples(
    st.just("write"),
    keys,
    st.sampled_from(["now", "late", "future"] * 2 + ["unmoved", *UNUSABLE_STAMPS]),
    st.sampled_from(["a@b", "c@d", "e@f", ""]),
    st.sampled_from(["", "1.50", "junk"]),
)
change = writes | writes | st.tuples(st.just("delete"), keys)
changes = st.lists(st.tuples(st.sampled_from([0, 20, 300]), change), min_size=1, max_size=4)
disturbance = changes | st.sampled_from(list(FAULTS)) | st.just("empty twice")


def as_stored(source):
    """What the table should hold for a valid row, worked out without the product's code."""
    stamp = None if source[STAMP] in UNUSABLE_STAMPS.values() else source[STAMP]
    valor = Decimal(source["valor"]) if source["valor"] == "1.50" else None
    rescued = {"valor": "junk"} if source["valor"] == "junk" else None
    values = {"id": int(source["id"]), "status": source["status"], "email": source["email"]}
    return values | {STAMP: stamp, "valor": valor, "_rescued": rescued}


class Replication(RuleBasedStateMachine):
    def __init__(self, isp):
        super().__init__()
        self.isp = isp
        isp.sql("DROP SCHEMA IF EXISTS ixc, etl CASCADE")
        isp.ixc.clock = NOON
        isp.source.clear()
        isp.source.load(rows(12, email="a@b", valor=""))
        self.valid_versions = defaultdict(
            list, {int(r["id"]): [as_stored(r)] for r in isp.source.rows()}
        )
        self.snapshots = []
        self.edits = 0
        # Keys with what docs/guarantees.md says only a full run finds.
        self.unstamped, self.missing, self.deleted = set(), set(), set()
        self.sync()

    @rule(changes=changes)
    def change_ixc(self, changes):
        for minutes, (action, *arguments) in changes:
            self.isp.pass_time(minutes=minutes)
            getattr(self, action)(*arguments)

    @rule(key=keys)
    def remove_by_hand(self, key):
        self.missing.add(key)
        self.isp.sql("DELETE FROM ixc.titulos WHERE id = %s", key)

    @rule(full=st.booleans(), during=st.dictionaries(st.integers(0, 9), disturbance, max_size=4))
    def run(self, full, during):
        lock, count = threading.Lock(), iter(range(10_000))

        def disturb(request):
            with lock:
                number = next(count)
                event = during.get(number)
                if "empty twice" in (event, during.get(number - 1)):
                    return faults.empty()
                if isinstance(event, str):
                    return FAULTS[event](self.isp.ixc.answer(request))
                self.change_ixc(event or [])
                return None

        self.isp.ixc.intercept = disturb
        with suppress(SourceError):
            self.sync(full=full)
        self.isp.ixc.intercept = None

    @rule()
    def settle(self):
        cancel_out = self.missing | self.deleted if self.missing and self.deleted else set()
        self.expect_a_copy(self.sync(), but=self.unstamped | cancel_out)
        if self.unstamped or cancel_out:
            self.expect_a_copy(self.sync(full=True), but=set())
        self.unstamped, self.missing, self.deleted = set(), set(), set()

    def expect_a_copy(self, outcome, but):
        assert not outcome.mismatch
        table = {found["id"]: found for found in self.read("ixc.titulos")}
        letters = {letter["key_value"] for letter in self.isp.letters()}
        for key in set(range(1, 17)) - but:
            source = self.isp.source.get(key)
            assert (key in letters) == bool(source and not source["email"])
            if key in letters:
                assert table.get(key) in [None, *self.valid_versions[key]]
            else:
                assert table.get(key) == (source and as_stored(source))

    def teardown(self):
        self.isp.ixc.intercept = None
        self.settle()
        for moment, table in self.snapshots:
            valid = f"_valid_from <= '{moment}' AND (_valid_to IS NULL OR _valid_to > '{moment}')"
            assert self.read(f"ixc.titulos_history WHERE {valid}") == table

    def write(self, key, stamp_kind, email, valor):
        now, old = self.isp.ixc.now(), self.isp.source.get(key)
        stamps = {
            "now": str(now),
            "late": str(now - timedelta(minutes=14)),
            "future": "2099-01-01 00:00:00",
            "unmoved": old[STAMP] if old else "",
            **UNUSABLE_STAMPS,
        }
        if stamp_kind not in ("now", "late", "future"):
            (self.unstamped if key in self.valid_versions else self.missing).add(key)
        if not old and stamp_kind not in ("now", "late", "future"):
            self.missing.add(key)
        self.edits += 1
        source = {"id": str(key), "status": f"edit {self.edits}", "email": email, "valor": valor}
        source[STAMP] = stamps[stamp_kind]
        self.isp.source.put(source)
        self.valid_versions[key] += [as_stored(source)] if email else []

    def delete(self, key):
        self.deleted.add(key)
        self.isp.source.delete(key)

    def sync(self, full=False):
        before = set(self.isp.keys()) if self.snapshots else set()
        outcome = self.isp.sync(full=full, allow_mass_delete=True)
        assert before - set(self.isp.keys()) <= self.deleted
        finished = self.isp.value("SELECT max(finished_at) FROM etl.stream_runs")
        self.snapshots.append((finished, self.read("ixc.titulos")))
        return outcome

    def read(self, source):
        columns = f"id, status, email, {STAMP}::text, valor, _rescued"
        return self.isp.sql(f"SELECT {columns} FROM {source} ORDER BY id")


@pytest.mark.parametrize("concurrency", [1, 4])
def test_the_table_converges_on_ixc_and_the_history_replays_every_run(isp, concurrency):
    isp.api |= {"max_concurrency": concurrency, "max_retries": 1}
    isp.configure(page_size=3, history=True)
    isp.use_schema(NEEDS_EMAIL)
    run_state_machine_as_test(
        seed(concurrency)(lambda: Replication(isp)),
        settings=settings(
            max_examples=30,
            stateful_step_count=12,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
