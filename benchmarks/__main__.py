"""`make bench`. docs/performance.md explains the method."""

import argparse
import os
import platform
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from benchmarks.rig import ROOT, Rig
from benchmarks.scenarios import Scenarios

NAMES = ["throughput", "latency", "scale", "definitions"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=NAMES, action="append")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder))) as rig:
        print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
        print(f"PostgreSQL {rig.sql('SHOW server_version')[0][0]}, dlt {version('dlt')}")
        scenarios = Scenarios(rig, arguments.repeats)
        rig.source.fill(10)
        rig.first_load()  # Creates Dagster's tables, and warms the caches of both sides.
        rig.dlt("arrow")
        for name in arguments.only or NAMES:
            getattr(scenarios, name)()
    if not arguments.only:
        from benchmarks.chart import draw

        draw(scenarios.charted, ROOT / "docs" / "benchmark.png")
