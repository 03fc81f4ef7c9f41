"""Random changes and faults, between runs and during them, against the simulator and PostgreSQL.

After every green run the table is right, within the limits that docs/syncing.md states, and no
private value is anywhere in the database. After any run, no past version or archived value has
changed without confirmation, and a run whose deletes were blocked has removed nothing.
"""

import os
import threading
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from ixc_assets.errors import ConfigError, ConfirmationError, SourceError
from ixc_assets.simulator import faults
from ixc_assets.warehouse.target import inspection
from ixc_assets_tests.harness import NEEDS_EMAIL, NOON, STAMP, rows

EXAMPLES = int(os.environ.get("STATEFUL_EXAMPLES", "12"))
KEYS, CPF = range(1, 17), "529.982.247-25"
GOOD_STAMPS = ("now", "late", "future")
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
STREAMS = {
    "delta": {},
    "recheck": {"recheck": ["fase = A"], "max_deletes": 2},
    "append": {"strategy": "append", "recheck": ["fase = A"]},
    "where": {"where": ["grupo = 1"]},
    "archive": {"where": ["grupo = 1"], "keep_deleted": True, "recheck": ["fase = A"]},
    "guarded archive": {"keep_deleted": True, "max_deletes": 1},
}
SETTINGS = [
    {"hash": ["cpf"], "exclude": None},
    {"hash": None, "exclude": ["cpf"]},
    {"hash": None, "exclude": None},
    {"types": {"valor": "text"}},
    {"types": {"cep": "bigint"}},
    {"types": {"ativo": "boolean"}},
    {"types": None},
]

keys = st.sampled_from(KEYS)
writes = st.tuples(
    st.just("write"),
    keys,
    st.sampled_from([*GOOD_STAMPS * 2, "unmoved", *UNUSABLE_STAMPS]),
    st.fixed_dictionaries(
        {
            "email": st.sampled_from(["a@b", "c@d", "e@f", ""]),
            "valor": st.sampled_from(["", "1.50", "junk"]),
            "fase": st.sampled_from("AF"),
            "grupo": st.sampled_from("1112"),
        }
    ),
)
change = writes | writes | st.tuples(st.just("delete"), keys)
changes = st.lists(st.tuples(st.sampled_from([0, 20, 300]), change), min_size=1, max_size=4)
disturbance = changes | st.sampled_from(list(FAULTS)) | st.just("empty twice")


def as_stored(source):
    """What the table should hold for a valid row, worked out without the product's code."""
    stamp = None if source[STAMP] in UNUSABLE_STAMPS.values() else source[STAMP]
    values = {name: source[name] or None for name in ("status", "email", "valor", "fase")}
    return values | {"id": int(source["id"]), STAMP: stamp}


class OurClock(datetime):
    """Time passes for the sync as it does for IXC, but is never set back."""

    ahead = timedelta()

    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) + cls.ahead


class Replication(RuleBasedStateMachine):
    def __init__(self, isp, stream):
        super().__init__()
        self.isp, self.stream = isp, stream
        isp.sql("DROP SCHEMA IF EXISTS ixc, etl CASCADE")
        isp.configure(hash=None, exclude=None, types=None)
        isp.ixc.clock = NOON
        self.constants = {"cpf": CPF, "extra": "x", "cep": "01310100", "ativo": "S"}
        isp.source.clear()
        isp.source.load(rows(12, email="a@b", valor="", fase="A", grupo="1", **self.constants))
        self.valid_versions = defaultdict(
            list, {int(r["id"]): [as_stored(r)] for r in isp.source.rows()}
        )
        self.snapshots, self.edits, self.notes = [], 0, set()
        # Keys with what docs/syncing.md says only a full run, or a recheck, finds.
        self.unstamped, self.missing, self.gone = set(), set(), set()
        self.ever_gone, self.touched, self.has_lost_etl = set(), set(), False
        isp.sync()
        isp.sql("ALTER TABLE ixc.titulos ADD nota text")
        self.rechecked_on = NOON.date()

    @rule(changes=changes)
    def change_ixc(self, changes):
        for minutes, (action, *arguments) in changes:
            self.isp.pass_time(minutes=minutes)
            OurClock.ahead += timedelta(minutes=minutes)
            getattr(self, action)(*arguments)

    @rule(count=st.sampled_from([3, 12]))
    def start_the_keys_again(self, count):
        for key in KEYS:
            self.delete(key)
        for key in KEYS[:count]:
            self.write(key, "now", {"email": "g@h", "valor": "", "fase": "A", "grupo": "1"})

    @rule(kind=st.sampled_from([{"cep": "bigint"}, {"ativo": "boolean"}, {"valor": "text"}]))
    def retype_for_one_run(self, kind):
        self.settle()
        before = self.isp.endpoint.get("types")
        self.isp.configure(types=kind)
        with suppress(ConfirmationError):
            self.attempt()
        self.isp.configure(types=before)
        self.settle()

    @rule(hours=st.sampled_from([2, 30]))
    def set_ixcs_clock_back(self, hours):
        self.isp.pass_time(hours=-hours)

    @rule(change=st.sampled_from(SETTINGS))
    def change_settings(self, change):
        self.isp.configure(**change)

    @rule()
    def drop_or_add_a_column_in_ixc(self):
        source = self.isp.source
        if self.constants.pop("extra", None):
            source.drop_column("extra")
        else:
            self.constants["extra"] = "x"
            source.load(each | self.constants for each in source.rows())

    @rule()
    def rename_a_private_column_for_one_run(self):
        if self.is_private() and self.listed():
            self.settle()
            self.isp.source.rename_column("cpf", "documento_x")
            with pytest.raises(ConfigError, match="documento_x"):
                self.isp.sync(accept_erasure=True)
            assert CPF not in self.isp.everything_stored()
            self.isp.source.rename_column("documento_x", "cpf")

    @rule(key=keys, damage=st.sampled_from(["remove", "note", "drop a column", "drop etl"]))
    def change_the_warehouse(self, key, damage):
        if damage == "remove":
            self.missing.add(key)
            self.notes.discard(key)
            self.isp.sql("DELETE FROM ixc.titulos WHERE id = %s", key)
        elif damage == "note" and key in self.isp.keys() and key not in self.ever_gone:
            self.notes.add(key)
            self.isp.sql("UPDATE ixc.titulos SET nota = 'minha' WHERE id = %s", key)
        elif damage == "drop a column":
            self.isp.sql("ALTER TABLE ixc.titulos DROP IF EXISTS cpf")
        elif damage == "drop etl":
            self.isp.sql("DROP SCHEMA IF EXISTS etl CASCADE")
            self.has_lost_etl = True

    @rule(full=st.booleans(), during=st.dictionaries(st.integers(0, 9), disturbance, max_size=4))
    def run(self, full, during):
        lock, count = threading.Lock(), iter(range(10_000))
        if self.isp.client().mariadb:  # A run has about twice as many statements as requests.
            during = {2 * number + 1: event for number, event in during.items()}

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
        is_new_day = self.isp.ixc.now().date() != self.rechecked_on
        if is_new_day and "recheck" in self.stream:
            still_open = [each["id"] for each in self.read() if each["fase"] == "A"]
            self.unstamped -= {
                *still_open,
                *(k for k, r in self.listed().items() if r["fase"] == "A"),
            }
        assert not self.sync().mismatch
        if self.unstamped or (self.missing and self.gone):
            assert not self.sync(full=True).mismatch
        self.unstamped, self.missing, self.gone = set(), set(), set()
        if "extra" in self.constants:
            valid = [key for key, each in self.listed().items() if each["email"]]
            assert not self.isp.sql(
                "SELECT FROM ixc.titulos WHERE id = ANY(%s) AND extra IS NULL", valid
            )

    def teardown(self):
        self.isp.ixc.intercept = None
        self.settle()
        for moment, table in self.snapshots:
            valid = f"_valid_from <= '{moment}' AND (_valid_to IS NULL OR _valid_to > '{moment}')"
            assert self.read("titulos_history", valid) == table

    def write(self, key, stamp_kind, values):
        now, old, was_listed = self.isp.ixc.now(), self.isp.source.get(key), key in self.listed()
        stamps = {
            "now": str(now),
            "late": str(now - timedelta(minutes=14)),
            "future": "2099-01-01 00:00:00",
            "unmoved": old[STAMP] if old else "",
            **UNUSABLE_STAMPS,
        }
        self.edits += 1
        source = {"id": str(key), "status": f"edit {self.edits}", STAMP: stamps[stamp_kind]}
        source |= values | self.constants
        self.isp.source.put(source)
        self.touched.add(key)
        self.valid_versions[key] += [as_stored(source)] if values["email"] else []
        if key not in self.listed():
            self.note_gone(key)
        elif stamp_kind not in GOOD_STAMPS or self.stream.get("strategy") == "append":
            self.unstamped |= {key} if was_listed or key in self.ever_gone else set()
            self.missing |= set() if was_listed else {key}

    def delete(self, key):
        self.isp.source.delete(key)
        self.touched.add(key)
        self.note_gone(key)

    def note_gone(self, key):
        self.gone.add(key)
        self.ever_gone.add(key)
        self.notes.discard(key)

    def listed(self):
        every = {int(each["id"]): each for each in self.isp.source.rows()}
        return {k: r for k, r in every.items() if r["grupo"] == "1" or "where" not in self.stream}

    def is_private(self):
        return {"hash", "exclude"} & self.isp.endpoint.keys()

    def sync(self, full=False):
        today, self.touched = self.isp.ixc.now().date(), set()
        try:
            confirmed, outcome = {}, self.attempt(full=full)
        except ConfirmationError:
            confirmed = {"accept_erasure": True}
            outcome = self.attempt(full=full, **confirmed)
        if outcome.verification.blocked_deletes:
            assert not outcome.changes.deleted
            outcome = self.attempt(full=full, allow_mass_delete=True, **confirmed)
        table = self.read()
        if not outcome.mismatch:
            self.rechecked_on = today if "recheck" in self.stream else None
            self.expect_a_copy(outcome, {each["id"]: each for each in table})
        if self.is_private():
            assert CPF not in self.isp.everything_stored()
        noted = self.isp.sql("SELECT id FROM ixc.titulos WHERE nota = 'minha'")
        assert self.notes <= {each["id"] for each in noted}
        return outcome

    def sync_the_same_ixc(self, **options):
        """Without `etl`, an IXC in which most rows were replaced looks like another ISP's."""
        try:
            outcome = self.isp.sync(**options)
        except ConfirmationError as error:
            if not (self.has_lost_etl and "another ISP" in str(error)):
                raise
            outcome = self.isp.sync(**options, accept_new_base_url=True)
        self.has_lost_etl = False
        return outcome

    def attempt(self, **options):
        before, versions, archived = {each["id"] for each in self.read()}, *self.past()
        try:
            outcome = self.sync_the_same_ixc(**options)
        finally:
            if not options.get("accept_erasure"):
                assert versions <= self.values("titulos_history")
                assert archived <= self.values("titulos") | self.values("titulos_reused")
        table = self.read()
        assert before - {each["id"] for each in table} <= self.ever_gone
        if "max_deletes" in self.stream and not options.get("allow_mass_delete"):
            assert outcome.changes.deleted <= self.stream["max_deletes"]
        self.snapshots.append((self.isp.value("SELECT now()"), table))
        return outcome

    def past(self):
        archived = self.values("titulos_reused")
        if "keep_deleted" in self.stream:
            archived |= self.values("titulos", "_deleted_at IS NOT NULL")
        return self.values("titulos_history"), archived

    def values(self, table, condition="true"):
        """In one spelling, whatever the columns' types. A version is known by its start too."""
        if not self.isp.types(table):
            return set()
        found = self.isp.sql(
            f"""SELECT id, status, email, fase, cep::text, replace(ativo::text, 'true', 'S'),
                       coalesce(valor::text, _rescued ->> 'valor'), to_jsonb(t) ->> '_valid_from'
                FROM ixc.{table} t WHERE {condition}"""
        )
        return {tuple(each.values()) for each in found}

    def expect_a_copy(self, outcome, table):
        # A change during the run can also hide a delete or a missing row from the counts.
        cancel_out = (
            self.missing | self.gone if (self.missing and self.gone) or self.touched else set()
        )
        read_afresh = outcome.full and not outcome.resumed
        read_afresh |= outcome.verification.values == "checksums"
        excused = self.touched if read_afresh else self.touched | self.unstamped | cancel_out
        if read_afresh:
            self.unstamped &= self.touched
        letters, listed = {letter["key_value"] for letter in self.isp.letters()}, self.listed()
        for key in set(KEYS) - excused:
            source = listed.get(key)
            assert (key in letters) == bool(source and not source["email"])
            if key in letters:
                assert table.get(key) in [None, *self.valid_versions[key]]
            else:
                assert table.get(key) == (source and as_stored(source))

    def read(self, table="titulos", condition=None):
        live = "_deleted_at IS NULL" if "keep_deleted" in self.stream else "true"
        valor = "coalesce(valor::text, _rescued ->> 'valor') AS valor"
        columns = f"id, status, email, fase, {STAMP}::text, {valor}"
        return self.isp.sql(
            f"SELECT {columns} FROM ixc.{table} WHERE {condition or live} ORDER BY id"
        )


@pytest.mark.parametrize("name", STREAMS)
def test_every_green_run_leaves_the_table_right_and_the_history_replays_them(
    isp, monkeypatch, name
):
    replicate(isp, monkeypatch, name)


@pytest.mark.only_mariadb
def test_so_does_every_green_run_from_mariadb(isp, monkeypatch):
    replicate(isp, monkeypatch, "archive")


def replicate(isp, monkeypatch, name):
    monkeypatch.setattr(inspection, "datetime", OurClock)
    number = list(STREAMS).index(name)
    isp.api |= {"max_concurrency": (1, 4)[number % 2], "max_retries": 1}
    isp.configure(page_size=3, history=True, **STREAMS[name])
    isp.use_schema(NEEDS_EMAIL)
    run_state_machine_as_test(
        seed(number + EXAMPLES)(lambda: Replication(isp, STREAMS[name])),
        settings=settings(
            max_examples=EXAMPLES,
            stateful_step_count=16,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
