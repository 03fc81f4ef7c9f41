"""One endpoint's fault, and a fault of IXC as a whole."""

import dagster as dg
import pytest

from ixc_assets.defs import build_definitions
from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.errors import SourceError
from ixc_assets.simulator import faults
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets_tests.harness import rows, sync_stream

STREAMS = ("titulos", "clientes", "contratos")


@pytest.fixture
def three_streams(isp):
    isp.api["max_retries"] = 0
    isp.more_endpoints = list(STREAMS[1:])
    isp.configure()
    for endpoint in ("fn_areceber", "cliente", "cliente_contrato"):
        isp.ixc.add_table(endpoint, rows(3))


def errors_of_one_run(isp):
    client, run, errors = isp.client(), Run("one run", STREAMS, Options()), {}
    for stream in client.streams:
        try:
            sync_stream(client, stream, run)
        except SourceError as error:
            errors[stream.name] = error
    return errors


@pytest.mark.parametrize("status", [403, 404, 502])
def test_only_the_streams_of_faulty_endpoints_fail(isp, three_streams, status):
    reply = faults.server_error(status)
    isp.ixc.intercept = lambda request: None if request.endpoint == "cliente_contrato" else reply
    errors = errors_of_one_run(isp)
    assert list(errors) == ["titulos", "clientes"]
    assert f"`fn_areceber` answers HTTP {status}, although" in str(errors["titulos"])
    assert errors["titulos"].can_retry is (status == 502)
    assert isp.value("SELECT count(*) FROM ixc.contratos") == 3
    failed = [f.stream.name for f in check_client(isp.client()) if f.status == "failed"]
    assert failed == ["titulos", "clientes"]


@pytest.mark.parametrize(("status", "requests"), [(401, 1), (403, 3), (404, 3), (502, 3)])
def test_a_fault_of_every_endpoint_ends_the_run(isp, three_streams, status, requests):
    isp.ixc.intercept = lambda request: faults.server_error(status)
    errors = errors_of_one_run(isp)
    assert (tuple(errors), len(isp.ixc.requests)) == (STREAMS, requests)
    assert all(f"HTTP {status}" in str(error) for error in errors.values())


def test_a_retry_by_the_host_projects_policy_asks_ixc_again(isp, instance):
    isp.api["max_retries"] = 0
    isp.configure()
    isp.source.load(rows(3))
    isp.on_request(bool, lambda request: faults.server_error(503))
    job = dg.define_asset_job("with_retries", op_retry_policy=dg.RetryPolicy(max_retries=1))
    definitions = dg.Definitions.merge(build_definitions(isp.config), dg.Definitions(jobs=[job]))
    assert definitions.resolve_job_def("with_retries").execute_in_process(instance=instance).success
    assert isp.keys() == [1, 2, 3]
    assert isp.sql("SELECT status, ixc_error FROM etl.pipeline_runs") == [
        {"status": "success", "ixc_error": None}
    ]
