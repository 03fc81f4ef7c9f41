"""Runs `rename` and `forget` in this process, on an ISP that has some of everything."""

import os
import uuid
from pathlib import Path
from unittest import mock

import pytest
import yaml
from typer.testing import CliRunner

from ixc_assets.cli.app import app
from ixc_assets.config import load_config
from ixc_assets.errors import SourceError
from ixc_assets.simulator import faults
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets_tests.harness import CLIENT, NEEDS_EMAIL, is_page, rows, sync_stream
from ixc_assets_tests.released import v0001

CPF = "123.456.789-09"


def run(isp, *arguments, answer=None):
    """Returns what it printed. Our errors are raised."""
    given = [*arguments, "--config", str(isp.config)]
    with mock.patch.dict(os.environ):  # A command names its config there, for Dagster.
        return CliRunner().invoke(app, given, input=answer, catch_exceptions=False).output


def sync(isp, client, stream="titulos", **options):
    found = load_config(isp.config).clients[client]
    [chosen] = [each for each in found.streams if each.name == stream]
    isp.events = []
    once = Run(uuid.uuid4().hex, (stream,), Options(**options))
    return sync_stream(found, chosen, once, isp.events.append)


def edit_config(isp, change):
    content = yaml.safe_load(isp.config.read_text())
    change(content)
    isp.config.write_text(yaml.safe_dump(content))


def add_client(isp, name, **settings):
    """It uses the same simulated IXC."""
    block = {"postgres_dsn": isp.dsn, "api": isp.api, "endpoints": ["titulos"]} | settings
    isp.more_clients[name] = block
    isp.configure()


def fill_warehouse(isp, schema=None):
    """Leaves `titulos` with a history, a dead letter and a deleted row, and `vendas` half loaded."""
    isp.settings.pop("schema_name")
    isp.settings |= {"schema_name": schema} if schema else {}
    isp.api["max_concurrency"] = 1
    isp.source.load(rows(20, email="a@example.com", cpf=CPF))
    isp.ixc.add_table("vd_saida", rows(30))
    isp.more_endpoints = [{"name": "vendas", "page_size": 5}]
    isp.configure(history=True)
    isp.use_schema(NEEDS_EMAIL)
    isp.sync()
    isp.edit(1, status="R")
    isp.edit(2, email="")
    isp.source.delete(3)
    isp.sync()
    isp.on_request(is_page, lambda request: faults.unavailable(request.endpoint), nth=3, times=99)
    with pytest.raises(SourceError):
        sync(isp, CLIENT, "vendas")
    isp.ixc.intercept = None


def restore_first_release(isp):
    isp.sql(Path(v0001.__file__).with_name("warehouse.sql").read_text())


def all_of(isp, schema):
    """Every row of every table and view in the schema, so that no later one can be missed."""
    found = isp.sql(
        "SELECT table_name AS name FROM information_schema.tables WHERE table_schema = %s", schema
    )
    each = 'SELECT t::text AS row FROM "{}"."{}" t ORDER BY 1'
    return {t["name"]: [r["row"] for r in isp.sql(each.format(schema, t["name"]))] for t in found}


def schemas(isp):
    found = isp.sql("SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information|public)'")
    return {each["nspname"] for each in found}


def share_a_union(isp):
    """With a client named `outra`, and a view of the user's on top."""
    isp.settings["union_schema"] = "todos"
    fill_warehouse(isp)
    add_client(isp, "outra", union_schema="todos")
    sync(isp, "outra")
    isp.sql(
        "CREATE VIEW public.rows_by_client AS SELECT _client, count(id) FROM todos.titulos GROUP BY 1"
    )


def rows_by_client(isp):
    return {row["_client"]: row["count"] for row in isp.sql("TABLE public.rows_by_client")}
