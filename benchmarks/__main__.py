"""`make bench`, which also redraws the chart. docs/performance.md has the results.

Each time covers a whole process, including the start of Dagster, and memory is its peak resident
size. Loads of 500,000 rows and runs with no changes are the median of three runs, and the others
run once. Every loader uses the same simulator and PostgreSQL, on the same cores, and must produce
the same values. Each package's docstring has the rest of its method.
"""

import argparse
import os
import platform
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from benchmarks.mariadb import source
from benchmarks.report import print_not_measured
from benchmarks.runner import ROOT, Runner
from benchmarks.scenarios import Scenarios

MARIADB = ["mariadb_load", "mariadb_night", "mariadb_scale", "mariadb_drivers", "metrics"]
NAMES = ["week", "throughput", "latency", "scale", "indexes", "definitions", *MARIADB]
CHARTED = {"week", "throughput", "latency", "mariadb_load"}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*NAMES, "release"], action="append")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--scale", type=float, default=1, help="the fraction of the rows to use, for a quick test"
    )
    parser.add_argument("--release", type=Path, help="another checkout, to compare with this one")
    arguments = parser.parse_args()
    names = arguments.only or [*NAMES, *["release"] * bool(arguments.release)]
    other = arguments.release and arguments.release.resolve()
    if "release" in names and not (other and (other / "ixc_assets" / "__main__.py").exists()):
        parser.error("give --release the folder of another checkout")
    if arguments.scale < 0.01:
        parser.error("--scale must be at least 0.01")
    if set(names) & {*MARIADB, "release"} and not source.is_installed():
        print_not_measured("MariaDB", "install it with `apt-get install mariadb-server`")
        names = [name for name in names if name not in MARIADB]
    with tempfile.TemporaryDirectory() as folder, closing(Runner(Path(folder))) as runner:
        print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
        print(f"PostgreSQL {runner.sql('SHOW server_version')[0][0]}, dlt {version('dlt')}")
        if arguments.scale != 1:
            print(f"This test uses {arguments.scale:.0%} of the rows. The targets are for 100%.")
        scenarios = Scenarios(runner, arguments.repeats, arguments.scale, other)
        runner.ixc.fill(10)
        runner.first_load()  # Creates Dagster's tables, and warms the caches of both sides.
        runner.dlt("arrow")
        for name in sorted(set(names), key=[*NAMES, "release"].index):
            getattr(scenarios, name)()
    if CHARTED.issubset(names) and arguments.scale == 1:
        from benchmarks.chart import draw

        draw(scenarios.panels, ROOT / "docs" / "benchmark.png")
