"""Plays the daemon in this process: ticks at a chosen moment, and runs what they ask for."""

import json
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import dagster as dg
import pytest
from dagster._core.remote_origin import RegisteredCodeLocationOrigin, RemoteRepositoryOrigin

from ixc_assets.defs import build_definitions, in_process
from ixc_assets.defs.config.last_loaded import load_or_recall
from ixc_assets.defs.watch.tick import watch
from ixc_assets_tests.dagster_instance import Instances
from ixc_assets_tests.harness import CLIENT, is_page, wait_for
from ixc_assets_tests.stand_ins import stand_in

SYNC, FULL = "minha_empresa_sync", "minha_empresa_full"
WATCH, CATCH_UP = "ixc_minha_empresa_watch", "ixc_minha_empresa_catch_up"
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
Status = dg.DagsterRunStatus
LOCATION = RemoteRepositoryOrigin(RegisteredCodeLocationOrigin("ixc"), "__repository__")


def daily_at(moment):
    return f"{moment.minute} {moment.hour} * * *"


def from_now(**duration):
    return datetime.now(UTC) + timedelta(**duration)


def selected(requests):
    return [sorted(key.path[1] for key in request.asset_selection) for request in requests]


class Daemon:
    def __init__(self, isp, instance):
        self.isp, self.instance = isp, instance
        # No tick falls near any moment that a test looks at, unless it asks for one.
        isp.settings |= {"timezone": "UTC", "full_schedule": "off"}
        isp.settings["schedule"] = daily_at(from_now(hours=-3))
        isp.ixc.timezone = "UTC"
        isp.api["max_retries"] = 0
        isp.configure()

    def job(self, name):
        return build_definitions(self.isp.config).resolve_job_def(name)

    def load(self):
        return build_definitions(self.isp.config).get_repository_def()

    def tick(self, name=f"{SYNC}_schedule", repository=None):
        repository = repository or self.load()
        with dg.build_schedule_context(self.instance, repository_def=repository) as context:
            return repository.get_schedule_def(name).evaluate_tick(context)

    def watch(self, **later):
        result = watch(self.instance, load_or_recall(self.isp.config), WATCH, from_now(**later))
        self.notes = result[0].tags["ixc/tick"] if isinstance(result, list) else result.skip_message
        assert " failed with " not in self.notes
        return result if isinstance(result, list) else []

    def run(self, name=SYNC, **arguments):
        arguments["run_config"] = QUIET | arguments.get("run_config", {})
        return self.job(name).execute_in_process(
            instance=self.instance, raise_on_error=False, **arguments
        )

    def run_checks(self, key):
        definitions = build_definitions(self.isp.config)
        return dg.materialize(
            definitions.assets,
            resources=definitions.resources,
            selection=dg.AssetSelection.checks_for_assets(key),
            instance=self.instance,
            raise_on_error=False,
        )

    def run_by_hand(self, name=SYNC):
        warnings = []
        client = self.isp.client()
        in_process.execute(self.job(name), self.instance, client, warnings.append, run_config=QUIET)
        return warnings

    def launch(self, requests):
        for request in requests:
            chosen = {"asset_selection": request.asset_selection, "run_config": request.run_config}
            self.run(CATCH_UP, tags=request.tags, **chosen)

    def record(self, job, status, *, keys=None, tags=None, bare=False):
        """A run that has no process. A `bare` one has no tags or config, as from Materialize."""
        job = self.job(job) if isinstance(job, str) else job
        keys = keys and frozenset(keys)
        job = job.get_subset(asset_selection=keys) if keys else job
        tags = {**job.run_tags, **(tags or {})}
        run = self.instance.create_run_for_job(
            job,
            run_config={} if bare else None,
            tags={} if bare else tags,
            asset_selection=keys,
            remote_job_origin=LOCATION.get_job_origin(job.name),
        )
        steps = {
            Status.QUEUED: ["ENQUEUED"],
            Status.STARTING: ["STARTING"],
            Status.STARTED: ["START"],
            Status.CANCELING: ["START", "CANCELING"],
            Status.CANCELED: ["START", "CANCELING", "CANCELED"],
        }
        for step in steps[status]:
            event = dg.DagsterEvent(f"PIPELINE_{step}", job.name)
            self.instance.report_dagster_event(event, run.run_id)
        return run.run_id

    def status(self, run_id):
        return self.instance.get_run_by_id(run_id).status

    def age(self, **duration):
        """Moves all that `etl` recorded into the past."""
        self.isp.sql(
            """UPDATE etl.stream_runs SET started_at = started_at - %s, finished_at = finished_at - %s;
               UPDATE etl.stream_states SET last_full_at = last_full_at - %s,
                                            full_asked_at = full_asked_at - %s""",
            *[timedelta(**duration)] * 4,
        )

    @contextmanager
    def hanging(self, name=SYNC, nth=1):
        """A live run, stuck on its nth page."""
        arrived, released = threading.Event(), threading.Event()
        self.isp.on_request(is_page, lambda _: arrived.set() or (released.wait(60) and None), nth)
        thread = threading.Thread(target=self.run, args=(name,))
        thread.start()
        try:
            wait_for(arrived.is_set)
            yield self.instance.get_runs(limit=1)[0].run_id
        finally:
            released.set()
            thread.join()

    def dashboard(self, client=CLIENT):
        """Whether it is green, and its rows."""
        key = dg.AssetKey([client, "stream_health"])
        page = self.instance.get_latest_materialization_event(key).asset_materialization
        check = dg.AssetCheckKey(key, "every_stream_is_healthy")
        verdict = self.instance.get_latest_asset_check_evaluation_record(check).evaluation
        rows = [(row.data["stream"], row.data["state"]) for row in page.metadata["streams"].records]
        return verdict.passed, rows


@pytest.fixture(scope="session")
def instances(tmp_path_factory):
    return Instances(tmp_path_factory.mktemp("dagster"))


@pytest.fixture
def daemon(isp, instances):
    with instances.new() as instance:
        yield Daemon(isp, instance)


@contextmanager
def listening():
    """A webhook. `told` has what it accepted, and `status` is how it answers."""

    def answer(request):
        if server.status == 200:
            server.told.append(json.loads(request.body))
        return server.status, {}, b""

    with stand_in(answer) as server:
        server.told, server.status, server.url = [], 200, f"http://{server.address}/hook"
        yield server


@pytest.fixture
def webhook(isp):
    with listening() as server:
        isp.settings["webhook_url"] = server.url
        isp.configure()
        yield server
