"""In someone else's Dagster project."""

import sys
from pathlib import Path

import dagster as dg
import pytest
import yaml

from ixc_assets import TableRef
from ixc_assets.config import load_config
from ixc_assets.defs import build_definitions
from ixc_assets.errors import ConfigError
from ixc_assets_tests import released
from ixc_assets_tests.harness import CLIENT, rows

TITULOS = dg.AssetKey([CLIENT, "titulos"])
COMPONENT = Path("src/host_project/defs/ixc/defs.yaml")


def counter(client):
    @dg.asset(name=f"counted_{client[:5]}", ins={"table": dg.AssetIn(key=[client, "titulos"])})
    def counted(table: TableRef) -> int:
        return len(list(table.rows()))

    return dg.Definitions(assets=[counted])


def materialize(definitions, instance, *keys):
    job = definitions.resolve_implicit_global_asset_job_def()
    selection = [dg.AssetKey.from_coercible(key) for key in keys]
    return job.execute_in_process(
        instance=instance, asset_selection=selection, raise_on_error=False
    )


@pytest.mark.parametrize("secret", ["token", "base_url", "postgres_dsn", "hash_key", "webhook_url"])
def test_a_missing_secret_fails_the_clients_runs_and_not_the_project(isp, instance, secret):
    isp.source.load(rows(3, cpf="1"))
    isp.configure(hash=["cpf"])
    isp.sync()
    (isp.api if secret in isp.api else isp.settings)[secret] = "${NOT_SET}"
    isp.configure()
    isp.forget_requests()
    definitions = dg.Definitions.merge(build_definitions(isp.config), counter(CLIENT))
    dg.Definitions.validate_loadable(definitions)
    assert definitions.resolve_schedule_def("minha_empresa_sync_schedule")

    failure = materialize(definitions, instance, TITULOS).failure_data_for_node(
        "minha_empresa__titulos"
    )
    assert "NOT_SET is not set" in failure.user_failure_data.description
    assert not isp.ixc.requests
    downstream = materialize(definitions, instance, "counted_minha")
    assert downstream.success == (secret != "postgres_dsn")


@pytest.mark.empty_database
def test_a_paused_client_needs_no_token(isp):
    isp.api["token"] = "${NOT_SET}"
    isp.settings["enabled"] = False
    isp.configure()
    assert not load_config(isp.config).broken
    assert isp.cli("status").returncode == 0


def test_two_configs_can_be_merged(isp, instance):
    isp.source.load(rows(3))
    other = isp.folder / "other.yml"
    endpoints = [{"name": "titulos", "where": ["id > 1"]}]
    other.write_text(
        yaml.safe_dump({"outra": {"postgres_dsn": isp.dsn, "api": isp.api, "endpoints": endpoints}})
    )
    parts = (
        build_definitions(isp.config),
        build_definitions(other),
        counter(CLIENT),
        counter("outra"),
    )
    definitions = dg.Definitions.merge(*parts)
    dg.Definitions.validate_loadable(definitions)
    result = materialize(
        definitions, instance, TITULOS, ["outra", "titulos"], "counted_minha", "counted_outra"
    )
    assert [result.output_for_node(f"counted_{name}") for name in ("minha", "outra")] == [3, 2]


@pytest.fixture
def project(isp, monkeypatch):
    """Laid out as `create-dagster project` does it."""
    root = isp.folder / "project"
    folder = root / COMPONENT.parent
    folder.mkdir(parents=True)
    for package in folder.parents[:2]:
        (package / "__init__.py").touch()
    (root / "pyproject.toml").write_text(
        '[tool.dg]\ndirectory_type = "project"\n[tool.dg.project]\nroot_module = "host_project"\n'
    )
    monkeypatch.syspath_prepend(root / "src")
    yield root
    for name in [name for name in sys.modules if name.startswith("host_project")]:
        del sys.modules[name]


def documented_component():
    manual = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text()
    return manual[manual.index("# defs/ixc/defs.yaml") :].partition("```")[0]


def released_component():
    return (Path(released.__file__).with_name("v0002") / "documented" / "defs.yaml").read_text()


@pytest.mark.parametrize(
    ("component", "folder"),
    [
        (documented_component, ""),
        (released_component, ""),
        (released_component, "src/host_project"),
    ],
)
def test_the_component_adds_the_clients_to_a_dg_project(isp, instance, project, component, folder):
    isp.source.load(rows(3))
    (project / COMPONENT).write_text(component())
    (project / "clients.yml").write_text("this one: is used only if the nearer one is missing")
    isp.config.rename(project / folder / "clients.yml")
    definitions = dg.load_from_defs_folder(path_within_project=project)
    assert materialize(definitions, instance, TITULOS).success
    assert isp.keys() == [1, 2, 3]


@pytest.mark.empty_database
def test_a_missing_config_gets_advice_that_fits_the_component(project):
    (project / COMPONENT).write_text(released_component())
    with pytest.raises(Exception, match="no config|defs.yaml") as raised:
        dg.load_from_defs_folder(path_within_project=project)
    message = str(raised.value.__cause__ or raised.value)
    assert f"{project}/src/host_project/clients.yml or at {project}/clients.yml" in message
    assert f"`config` in {project / COMPONENT}" in message
    assert "--config" not in message


@pytest.mark.empty_database
def test_a_missing_config_gets_advice_that_fits_a_program(isp):
    with pytest.raises(ConfigError, match="other.yml does not exist.*given to `build_definitions`"):
        build_definitions(isp.folder / "other.yml")
