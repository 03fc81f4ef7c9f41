"""Writes warehouse.sql and dagster.json. Run it as a script, with PYTHONPATH at a checkout of c6e0c67."""

import json
import os
import re
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import source

from ixc_assets.cli.instance import open_instance
from ixc_assets.config import load_config
from ixc_assets.defs.watch.tick import watch
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.simulator import Simulator, faults


def fail_the_ledger_after_ten_rows(request):
    after = [int(term.value) for term in request.terms if (term.column, term.op) == ("id", ">")]
    if request.endpoint == "fn_movim_finan" and max(after, default=0) >= 10:
        return faults.unavailable(request.endpoint)
    return None


with tempfile.TemporaryDirectory() as folder, Simulator(port=source.PORT) as ixc, source.webhook():
    postgres = LocalPostgres(Path(folder))
    try:
        os.environ.update(IXC_ASSETS_HOME=folder, WAREHOUSE_DSN=postgres.url(), IXC_TOKEN=ixc.token)
        source.write_config(Path(folder))
        ixc.intercept = fail_the_ledger_after_ten_rows
        for step in (source.fill, source.change):
            step(ixc)
            subprocess.run([sys.executable, "-m", "ixc_assets", "sync"], cwd=folder)
        with open_instance() as instance:
            config = load_config(Path(folder) / "clients.yml")
            watch(instance, config, source.WATCH, datetime.now(UTC))
            with instance.run_storage.connect() as storage:
                ours = "SELECT key, value FROM kvs WHERE starts_with(key, 'ixc') ORDER BY key"
                values = dict(storage.exec_driver_sql(ours).all())
        command = [find_binaries() / "pg_dump", "--no-owner", "--inserts", postgres.url()]
        dump = subprocess.check_output(command, text=True)
    finally:
        postgres.destroy()
# Without comments and psql's own commands, any driver can run it.
Path(__file__).with_name("warehouse.sql").write_text(re.sub(r"(?m)^(--.*|\\\w+ .*|)\n", "", dump))
stored = {"made_at": datetime.now(UTC).isoformat(), "values": values}
Path(__file__).with_name("dagster.json").write_text(json.dumps(stored, indent=2) + "\n")
