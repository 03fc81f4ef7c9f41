"""The loaders that we compare with, each with its documented settings for speed."""

import os
import shutil
import socket
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec

from benchmarks.mariadb.source import DATABASE, Source
from benchmarks.mariadb.tables import INVOICES
from benchmarks.runner import Run

_SLING_PACKAGES = ("sling_linux_arm64", "sling_linux_amd64")
_FROM_PYPI = "install it with `pip install --group bench`"
_PGLOADER = """
LOAD DATABASE FROM {source} INTO {target}
WITH create tables, create no indexes, no foreign keys, reset no sequences,
     workers = {workers}, concurrency = {cores},
     multiple readers per thread, rows per range = {rows_per_range}, prefetch rows = 10000
SET PostgreSQL PARAMETERS synchronous_commit to 'off'
INCLUDING ONLY TABLE NAMES MATCHING '{table}';
"""


@dataclass(frozen=True)
class Loader:
    load: Callable[[], Run]
    table: str
    """The one that it writes in PostgreSQL."""
    is_installed: bool = True
    how_to_install: str = ""


def peers(source: Source, rows: int) -> dict[str, Loader]:
    table = f"peer.{INVOICES.name}"
    return {
        "pgloader": Loader(
            partial(_pgloader, source, rows),
            f"{DATABASE}.{INVOICES.name}",
            bool(shutil.which("pgloader")),
            "install it with `apt-get install pgloader` or `brew install pgloader`",
        ),
        "Sling": Loader(
            partial(_sling, source), table, bool(_sling_package()), f"on Linux, {_FROM_PYPI}"
        ),
        "dlt, ConnectorX": Loader(
            partial(_dlt, source, "connectorx"), table, bool(find_spec("connectorx")), _FROM_PYPI
        ),
        "dlt, Arrow": Loader(
            partial(_dlt, source, "pyarrow"), table, bool(find_spec("pyarrow")), _FROM_PYPI
        ),
    }


def _pgloader(source: Source, rows: int) -> Run:
    runner, cores = source.runner, os.cpu_count() or 1
    commands = runner.folder / "invoices.load"
    commands.write_text(
        _PGLOADER.format(
            source=source.url("mysql"),
            target=runner.dsn,
            cores=cores,
            workers=2 * cores,
            rows_per_range=rows // 10,
            table=INVOICES.name,
        )
    )
    folder = str(runner.folder / "pgloader")
    return runner.measure(["pgloader", "--on-error-stop", "--root-dir", folder, str(commands)])


def _sling_package() -> str | None:
    """These have the program inside. The `sling` package would download it on first use."""
    return next(filter(find_spec, _SLING_PACKAGES), None)


def _sling(source: Source) -> Run:
    runner = source.runner
    command = [import_module(str(_sling_package())).SLING_BIN, "run", "--mode", "full-refresh"]
    command += ["--src-conn", "IXC", "--src-stream", f"{DATABASE}.{INVOICES.name}"]
    command += ["--tgt-conn", "WAREHOUSE", "--tgt-object", f"peer.{INVOICES.name}"]
    # No setting stops its look for a new version, so it gets a proxy that refuses connections.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        variables = {
            "IXC": source.url("mariadb"),
            "WAREHOUSE": f"{runner.dsn}?sslmode=disable",
            "SLING_HOME_DIR": str(runner.folder / "sling"),
            "SLING_DISABLE_TELEMETRY": "true",
            "SLING_DIRECT_INSERT": "true",
            "SLING_PROCESS_BW": "false",
            "SLING_SHOW_PROGRESS": "false",
            "HTTP_PROXY": proxy,
            "HTTPS_PROXY": proxy,
        }
        return runner.measure(command, variables)


def _dlt(source: Source, backend: str) -> Run:
    runner = source.runner
    state = str(runner.folder / uuid.uuid4().hex)
    arguments = (source.url("mysql"), INVOICES.name, runner.dsn, state, backend)
    return runner.python("-m", "benchmarks.mariadb.dlt_load", *arguments)
