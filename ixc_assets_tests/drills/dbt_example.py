"""`make dbt`: examples/dbt with the real dbt-postgres and dagster-dbt, on the demo's data."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path

import yaml
from psycopg2.extensions import parse_dsn

from ixc_assets import catalog
from ixc_assets.config import load_config
from ixc_assets.defs import build_definitions
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.simulator import Provider, Simulator
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets_tests.harness import (
    COMMAND,
    STAMP,
    build_metrics,
    create_database,
    query,
    sync_stream,
)
from ixc_assets_tests.metrics import answers

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "dbt"
JINJA = "Bills {{ 1 / 0 }} {% if %} {# and #} more"
UPSTREAM = """
import json, dagster as dg, definitions
graph = definitions.defs.resolve_asset_graph()
print(json.dumps([key.path for key in graph.get_ancestor_asset_keys(dg.AssetKey("debt_per_contract"))]))
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert not done.returncode, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def invoices(rows, today):
    return [
        (int(row["id"]), row["status"], Decimal(row["valor_aberto"])) for row in rows("titulos")
    ]


def debt_per_contract(rows, today):
    active = {row["id"] for row in rows("contratos") if row["status"] == "A"}
    debt = sum(
        Decimal(row["valor_aberto"])
        for row in rows("titulos")
        if row["status"] in "AP"
        and row["liberado"] != "N"
        and row["id_contrato"] in active
        and answers.day(row["data_vencimento"]) < today
    )
    return [(today, answers.rounded(debt / len(active)))]


ANSWERS = {
    "SELECT _client, id, status, valor_aberto FROM analytics.invoice_changes WHERE NOT is_gone": invoices,
    "SELECT _client, dia, round(debt_per_contract, 2) FROM analytics.debt_per_contract": debt_per_contract,
}


class Rig:
    def __init__(self, stack, venv):
        self.bin = venv / "bin"
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ignored = shutil.ignore_patterns("target", "logs")
        self.project = Path(shutil.copytree(EXAMPLE, folder / "dbt", ignore=ignored))
        self.config = self.project / "clients.yml"
        os.environ["IXC_ASSETS_HOME"] = str(folder / "home")
        server = LocalPostgres(folder / "home")
        stack.callback(server.destroy)
        os.environ["WAREHOUSE_DSN"] = self.dsn = create_database(server)
        self.shared = yaml.safe_load(self.config.read_text())["x-shared"]
        self.stack, self.clients, self.simulators, self.providers = stack, {}, {}, {}

    def add(self, name, **titulos):
        ixc = self.simulators[name] = self.stack.enter_context(Simulator())
        self.providers[name] = Provider(ixc, seed=10 * len(self.providers))
        first, *others = self.shared["endpoints"]
        api = {"base_url": ixc.base_url, "token": ixc.token}
        self.clients[name] = self.shared | {"api": api, "endpoints": [first | titulos, *others]}

    def sync(self, *names):
        self.config.write_text(yaml.safe_dump(self.clients))
        for client in map(load_config(self.config).clients.get, names or self.clients):
            each = Run(uuid.uuid4().hex, tuple(s.name for s in client.streams), Options())
            for stream in client.streams:
                assert not sync_stream(client, stream, each).mismatch
            self.today = build_metrics(client)[0].day

    def rows_of(self, client):
        tables = self.simulators[client].tables
        return lambda stream: tables[catalog.entries()[stream].api_endpoint].rows()

    def tool(self, name, *arguments):
        dsn = parse_dsn(self.dsn)
        variables = {f"PG{key.upper()}": dsn[key] for key in ("host", "port", "user", "password")}
        variables |= {"PGDATABASE": dsn["dbname"], "PATH": f"{self.bin}:{os.environ['PATH']}"}
        return run(self.bin / name, *arguments, cwd=self.project, env=os.environ | variables)

    def artifact(self, name):
        return json.loads((self.project / "target" / f"{name}.json").read_text())

    def build(self, title):
        """Returns how many rows the incremental model wrote."""
        sources = run(*COMMAND, "dbt-sources", "--config", self.config)
        (self.project / "models" / "sources.yml").write_text(sources)
        self.tool("dbt", "--warn-error", "build")
        results = {each["unique_id"]: each for each in self.artifact("run_results")["results"]}
        tests = [each["status"] for name, each in results.items() if name.startswith("test.")]
        assert set(tests) == {"pass"}
        members = [name for name, client in self.clients.items() if client["union_schema"]]
        for statement, answer in ANSWERS.items():
            found = sorted(tuple(line.values()) for line in query(self.dsn, statement))
            expected = sorted(
                (name, *line) for name in members for line in answer(self.rows_of(name), self.today)
            )
            assert expected and found == expected, (statement, set(found) ^ set(expected))
        written = results["model.ixc_example.invoice_changes"]["adapter_response"]["rows_affected"]
        print(
            f"{title}: every answer agrees, {len(tests)} tests pass, {written:,} invoices written"
        )
        return written

    def stale_sources(self):
        self.tool("dbt", "source", "freshness")
        results = self.artifact("sources")["results"]
        assert len(results) == 8
        return {r["unique_id"].split(".", 2)[2] for r in results if r["status"] != "pass"}


def follow_changes(rig):
    rig.add("norte", description=JINJA)
    rig.add("sul", keep_deleted=True)
    rig.sync()
    invoices = {name: ixc.tables["fn_areceber"] for name, ixc in rig.simulators.items()}
    first = rig.build("First build")

    # The first two rows of each go, and one of them comes back before dbt has looked.
    gone = {name: table.rows()[:2] for name, table in invoices.items()}
    for name, table in invoices.items():
        table.delete(*table.keys()[:2])
        rig.sync(name)
        table.put(gone[name][0] | {STAMP: rig.simulators[name].now_as_text()})
        rig.providers[name].work_a_day()
    rig.sync()
    assert 0 < rig.build("After a day's work") < first / 10

    for name, table in invoices.items():
        table.put(gone[name][1] | {STAMP: rig.simulators[name].now_as_text()})
    rig.sync()
    assert rig.build("With deleted and archived rows back") == 2

    # Its rows are older than the others' watermarks by the time that it joins.
    rig.add("leste")
    rig.clients["leste"]["union_schema"] = None
    rig.sync("leste")
    rig.providers["sul"].work_a_day()
    rig.sync("sul")
    rig.build("With a client outside the union")
    rig.clients["leste"]["union_schema"], rig.clients["sul"]["union_schema"] = "todos", None
    rig.sync()
    rig.build("After one client joins and another leaves")


def check_freshness(rig):
    query(rig.dsn, "UPDATE leste.contratos SET _synced_at = _synced_at - interval '1 year'")
    query(
        rig.dsn,
        """UPDATE etl.stream_runs SET finished_at = finished_at - interval '2 days'
           WHERE client = 'norte' AND stream = 'titulos'""",
    )
    assert rig.stale_sources() == {"norte.titulos", "todos.titulos"}
    rig.sync("norte")
    assert not rig.stale_sources()
    print("Freshness: follows the last successful sync, and not the last changed row")


def check_lineage(rig):
    source = rig.artifact("manifest")["sources"]["source.ixc_example.norte.titulos"]
    assert source["description"].startswith(JINJA)
    ours = build_definitions(rig.config).resolve_all_asset_keys()
    upstream = json.loads(rig.tool("python", "-c", UPSTREAM))
    joined = sorted(key.path for key in ours if key.path in upstream)
    metrics = ("kpi_contratos", "kpi_inadimplencia")
    assert joined == [[client, each] for client in ("leste", "norte") for each in metrics], upstream
    print("Lineage: dagster-dbt leads from debt_per_contract to each member's assets")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--venv", type=Path, default=ROOT / ".venv" / "dbt")
    venv = parser.parse_args().venv.absolute()
    if not (venv / "bin" / "pip").exists():
        run(sys.executable, "-m", "venv", venv)
    run(venv / "bin" / "pip", "install", "--quiet", "--requirement", EXAMPLE / "requirements.txt")
    with ExitStack() as stack:
        rig = Rig(stack, venv)
        follow_changes(rig)
        check_freshness(rig)
        check_lineage(rig)


if __name__ == "__main__":
    main()
