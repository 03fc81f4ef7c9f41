import logging

import dagster as dg
import pytest

from ixc_assets.defs import build_definitions
from ixc_assets.defs.assembly import build_job
from ixc_assets.simulator import faults
from ixc_assets.sync.options import Options
from ixc_assets_tests.harness import NEEDS_EMAIL, row, rows


def our_lines(instance, run_id):
    entries = instance.all_logs(run_id)
    return [(entry.level, entry.user_message) for entry in entries if not entry.dagster_event]


def summary(instance, run_id):
    lines = our_lines(instance, run_id)
    assert [line for line in lines if line[1].startswith("Summary")] == lines[-1:]
    return lines[-1]


def test_rejected_rows_are_a_warning_with_their_cause_and_are_in_the_summary(isp, daemon):
    isp.more_endpoints = ["clientes"]
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(row(1, email="a@b"), row(2, email="", obs="Maria"))
    isp.ixc.add_table("cliente", rows(2))
    run_id = daemon.run().run_id
    lines = our_lines(daemon.instance, run_id)
    [warning] = [text for level, text in lines[:-1] if level == logging.WARNING]
    assert (warning.startswith("1 row was rejected"), "email is empty" in warning) == (True, True)
    level, text = summary(daemon.instance, run_id)
    assert daemon.instance.all_logs(run_id)[-1].user_message == text
    totals, check = text.splitlines()
    assert totals == (
        "Summary: 2 of 2 streams synced, and 0 failed. Rows: 3 new, 0 changed, 0 deleted, 1 rejected."
    )
    assert (level, "email is empty" in check, "Maria" in str(lines)) == (
        logging.WARNING,
        True,
        False,
    )


def test_streams_that_fail_for_one_cause_share_a_line(isp, daemon):
    isp.more_endpoints = ["clientes", "logins"]
    isp.configure()
    isp.ixc.intercept = lambda request: faults.ip_blocked()
    level, text = summary(daemon.instance, daemon.run().run_id)
    totals, failure = text.splitlines()
    assert (level, "0 of 3 streams synced, and 3 failed" in totals) == (logging.ERROR, True)
    assert all(word in failure for word in ("titulos", "clientes", "logins", "IP address"))


def every_asset(config):
    theirs = dg.Definitions(jobs=[dg.define_asset_job("everything")])
    return dg.Definitions.merge(build_definitions(config), theirs).resolve_job_def("everything")


@pytest.mark.empty_database
def test_a_run_with_a_process_for_each_step_has_one_summary(isp, daemon):
    isp.more_endpoints = ["clientes"]
    isp.configure()
    isp.source.load(rows(2))
    isp.ixc.add_table("cliente", rows(2))
    job = dg.build_reconstructable_job(__name__, "every_asset", (str(isp.config),))
    one_at_a_time = {"execution": {"config": {"multiprocess": {"max_concurrent": 1}}}}
    with dg.execute_job(job, daemon.instance, run_config=one_at_a_time) as result:
        level, text = summary(daemon.instance, result.run_id)
    assert (level, "2 of 2 streams synced" in text) == (logging.INFO, True)


@pytest.mark.parametrize(
    ("is_canceled", "tags", "what_follows"),
    [
        (True, {}, "was terminated, and will not restart"),
        (True, {"ixc/stopped": "to make room"}, "will start the rest again"),
        (False, {}, "will retry"),
    ],
)
def test_a_stopped_run_says_what_it_did_not_reach_and_what_follows(
    isp, daemon, is_canceled, tags, what_follows
):
    def stop(event):
        if is_canceled:
            daemon.instance.report_run_canceling(daemon.instance.get_runs(limit=1)[0])
        raise dg.DagsterExecutionInterruptedError

    isp.more_endpoints = ["clientes"]
    isp.settings["metrics"] = True
    isp.ixc.add_table("cliente")
    isp.configure()
    job = build_job(isp.client(), lambda stream: stop, Options())
    result = job.execute_in_process(instance=daemon.instance, raise_on_error=False, tags=tags)
    totals, ending = summary(daemon.instance, result.run_id)[1].splitlines()
    assert ("synced no stream" in totals, what_follows in ending) == (True, True)
    assert all(name in ending for name in ("clientes", "titulos", "kpi_inadimplencia"))


@pytest.mark.empty_database
def test_with_a_process_for_each_step_a_metric_that_is_skipped_costs_no_summary(isp, daemon):
    isp.settings["metrics"] = True
    isp.configure()
    isp.ixc.intercept = lambda request: faults.ip_blocked()
    job = dg.build_reconstructable_job(__name__, "every_asset", (str(isp.config),))
    with dg.execute_job(job, daemon.instance) as result:
        # Dagster's main process may still be listing the steps that it skips.
        lines = (text for _, text in our_lines(daemon.instance, result.run_id))
        [text] = (each for each in lines if each.startswith("Summary"))
        assert "Metrics: 0 of 3 built. Not built: minha_empresa__fato_titulos" in text
