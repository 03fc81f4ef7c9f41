"""The rules of incidents and of delivery, with no server."""

from datetime import UTC, datetime, timedelta

import pytest

from ixc_assets.errors import ErrorCode
from ixc_assets.monitoring import alert_state
from ixc_assets.monitoring.incidents import advance, remove_clients
from ixc_assets.monitoring.problems import STREAM_FAILED, Observation, Problem

START = datetime(2026, 3, 10, tzinfo=UTC)


def at(minute):
    return START + timedelta(minutes=minute)


def failed(label, cause="outage", *, can_retry=True):
    return Problem(*label.split("/"), STREAM_FAILED, cause, cause, can_retry)


class Timeline:
    def __init__(self):
        self.incidents, self.recoveries = [], []

    def see(self, minute, *problems, is_failing=False):
        """Clients `a` and `b` are healthy, except for these problems."""
        successes = dict.fromkeys("xy", at(minute))
        observations = [
            Observation(name, [p for p in problems if p.client == name], successes, is_failing)
            for name in "ab"
        ]
        self.incidents, self.recoveries, sent = advance(
            self.incidents, self.recoveries, observations, at(minute)
        )
        return summarize(sent)


def summarize(payloads):
    return [" ".join([each["event"], *each["streams"]]) for each in payloads]


@pytest.fixture
def timeline():
    return Timeline()


@pytest.mark.parametrize(("minute", "is_relapse"), [(60, True), (61, False)])
def test_only_a_relapse_within_an_hour_delays_its_recovery(timeline, minute, is_relapse):
    timeline.see(0, failed("a/x"))
    assert timeline.see(1) == ["recovered a/x"]
    assert timeline.see(minute, failed("a/x")) == ["stream_failed a/x"]
    assert timeline.see(minute + 1) == ([] if is_relapse else ["recovered a/x"])


def test_each_new_failure_restarts_the_hour_of_health(timeline):
    for minute in (0, 2, 50):
        timeline.see(minute, failed("a/x"))
        timeline.see(minute + 1)
    assert [timeline.see(minute) for minute in (110, 111, 112)] == [[], ["recovered a/x"], []]


def test_a_failure_of_another_client_is_no_relapse(timeline):
    timeline.see(0, failed("a/x"))
    timeline.see(1, failed("b/x"))
    assert timeline.see(2) == ["recovered b/x"]


def test_a_stream_that_now_needs_a_person_is_not_announced_as_recovered(timeline):
    refused = failed("a/x", "wrong token", can_retry=False)
    timeline.see(0, failed("a/x"), failed("a/y"))
    assert timeline.see(1, refused, failed("a/y")) == ["stream_failed a/x"]
    assert timeline.see(2, refused) == ["recovered a/y"]


@pytest.mark.parametrize(("minute", "sent"), [(59, []), (60, ["stream_failed a/y"])])
def test_another_passing_error_joins_an_outage_in_its_first_hour(timeline, minute, sent):
    timeline.see(0, failed("a/x"))
    assert timeline.see(minute, failed("a/x"), failed("a/y", "timeout")) == sent


def test_an_alert_waits_until_the_run_has_tried_its_other_streams(timeline):
    assert timeline.see(0, failed("a/x"), is_failing=True) == []
    assert timeline.see(1, failed("a/x"), failed("a/y")) == ["stream_failed a/x a/y"]


def test_a_removed_client_leaves_an_incident_that_it_shares(timeline):
    died = [failed(label, ErrorCode.DIED) for label in ("a/x", "b/x")]
    assert timeline.see(0, *died) == ["stream_failed a/x b/x"]
    timeline.incidents, sent = remove_clients(timeline.incidents, {"a"})
    assert summarize(sent) == ["recovered a/x"]
    assert (timeline.see(1, died[1]), timeline.see(2)) == ([], ["recovered b/x"])


def test_a_delivery_is_repeated_only_if_its_process_never_records_a_result():
    waiting = alert_state.AlertState(outbox=[(START, {"event": "mismatch"})])
    started = alert_state.before_delivery(waiting, START)
    assert [alert_state.is_delivery_due(started, at(minute)) for minute in (1, 2)] == [False, True]
    assert not alert_state.is_delivery_due(
        alert_state.after_success(started, *waiting.outbox), at(2)
    )


def test_the_waits_after_failed_deliveries_grow_to_two_hours():
    state, waits = alert_state.AlertState(), []
    for _ in range(8):
        state = alert_state.after_failure(state, START)
        waits.append(max(0, (state.next_try_at - START) // timedelta(minutes=1)))
    assert waits == [0, 0, 0, 8, 24, 56, 120, 120]
