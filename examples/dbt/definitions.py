"""This project as Dagster assets, downstream of the syncs. Run `dbt parse` first."""

import json
from pathlib import Path

import dagster as dg
from dagster_dbt import DbtCliResource, dbt_assets

PROJECT = Path(__file__).parent
MANIFEST = json.loads((PROJECT / "target" / "manifest.json").read_text())


@dbt_assets(manifest=MANIFEST)
def models(context: dg.AssetExecutionContext, dbt: DbtCliResource):
    yield from dbt.cli(["build"], context=context).stream()


# dagster-dbt takes one asset key for a source, but a union view depends on one asset per client.
views = [
    dg.AssetSpec(meta["dagster"]["asset_key"], deps=meta["ixc_assets"]["deps"])
    for source in MANIFEST["sources"].values()
    if "ixc_assets" in (meta := source["config"].get("meta") or {})
]

defs = dg.Definitions(assets=[models, *views], resources={"dbt": DbtCliResource(PROJECT)})
