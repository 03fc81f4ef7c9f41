"""Writes warehouse.sql. Run it as a script, with PYTHONPATH at a checkout of 6a785d8."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import source

from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.simulator import Simulator, faults


def fail_the_ledger_after_ten_rows(request):
    after = [int(term.value) for term in request.terms if (term.column, term.op) == ("id", ">")]
    if request.endpoint == "fn_movim_finan" and max(after, default=0) >= 10:
        return faults.unavailable(request.endpoint)
    return None


with tempfile.TemporaryDirectory() as folder, Simulator(port=source.PORT) as ixc:
    postgres = LocalPostgres(Path(folder))
    try:
        os.environ.update(IXC_ASSETS_HOME=folder, WAREHOUSE_DSN=postgres.url(), IXC_TOKEN=ixc.token)
        source.write_config(Path(folder))
        ixc.intercept = fail_the_ledger_after_ten_rows
        for step in (source.fill, source.change):
            step(ixc)
            subprocess.run([sys.executable, "-m", "ixc_assets", "sync"], cwd=folder)
        command = [find_binaries() / "pg_dump", "--no-owner", "--inserts", postgres.url()]
        dump = subprocess.check_output(command, text=True)
    finally:
        postgres.destroy()
# Without comments and psql's own commands, any driver can run it.
Path(__file__).with_name("warehouse.sql").write_text(re.sub(r"(?m)^(--.*|\\\w+ .*|)\n", "", dump))
