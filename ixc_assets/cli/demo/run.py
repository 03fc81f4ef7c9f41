"""Syncs a simulated IXC into a temporary database, separate from the user's data."""

import os
import secrets
import shutil
from contextlib import ExitStack
from datetime import datetime
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from ixc_assets.cli.dagster_server import refuse_busy_port, serve, stop_on_signals
from ixc_assets.cli.demo.past import CLOSED_MONTHS, live_the_past
from ixc_assets.cli.selection import select
from ixc_assets.cli.sync_runner import run_sync
from ixc_assets.cli.terminal import print_warning, say
from ixc_assets.config import Config
from ixc_assets.config.loading import HASH_KEY_VARIABLE
from ixc_assets.errors import ConfigError
from ixc_assets.home import home
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.shell_commands import command
from ixc_assets.simulator import Simulator
from ixc_assets.sync.options import Options

_REPORT = Path("demo-report.html")


def run_demo(port: int | None) -> int:
    if port:
        refuse_busy_port(port)
    stop_on_signals()
    with ExitStack() as stack:
        folder = _claim_folder(stack)
        postgres = LocalPostgres(folder)
        postgres.destroy()  # A demo that was killed may have left one.
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        stack.callback(postgres.destroy)
        say("Starting PostgreSQL and a simulated IXC...")
        simulator = stack.enter_context(Simulator())
        os.environ.update(IXC_ASSETS_HOME=str(folder), DAGSTER_HOME="", DAGSTER_PG_URL="")
        selection = select(_write_config(folder, simulator))
        say(f"Simulating the last {CLOSED_MONTHS} months, with a sync to close each one...")
        provider = live_the_past(simulator, selection.config.clients["demo"])
        say("")
        say("Today's first run reads every row:", "bold")
        failed = run_sync(selection, Options(full=True))
        provider.work_a_day()
        say("")
        say(
            "After a day of payments, new customers and deletes in IXC, the second run loads the changes:",
            "bold",
        )
        failed = run_sync(selection, Options()) or failed
        say(
            "A dead letter is a rejected row. In this demo, customers without an e-mail are rejected."
        )
        if not failed:
            _write_report(selection.config)
        if failed or not port:
            return failed
        reader = command(selection.config.clients["demo"], "reader", "--client", "demo")
        say(f"To get a read-only URL for a BI tool, run: {reader}")
        return serve(selection.config, port)


def _write_report(config: Config) -> None:
    """In the current folder, because the demo's own is removed when it ends."""
    from ixc_assets.metrics.report.document import write_report
    from ixc_assets.metrics.report.months import month_of

    last_month = month_of(datetime.now(config.clients["demo"].timezone), -1)
    try:
        write_report(config, _REPORT, print_warning, last_month)
    except ConfigError as error:
        print_warning(f"{error.cause} Run the demo in a folder that you can write to.")
        return
    say("")
    say(f"The report for the ISP's owner is in {_REPORT.resolve()}", "bold")


def _write_config(folder: Path, simulator: Simulator) -> Path:
    """Also writes a `.env`, so that commands in another terminal can use the config."""
    variables = {
        "DEMO_BASE_URL": simulator.base_url,
        "DEMO_TOKEN": simulator.token,
        HASH_KEY_VARIABLE: secrets.token_hex(32),
    }
    os.environ.update(variables)
    folder.mkdir(exist_ok=True)
    (folder / ".env").touch(mode=0o600)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    config = folder / "clients.yml"
    config.write_bytes((files(__package__) / "clients.yml").read_bytes())
    return config


def _claim_folder(stack: ExitStack) -> Path:
    folder = home() / "demo"
    try:
        stack.enter_context(FileLock(home() / "demo.lock", timeout=0))
    except Timeout:
        raise ConfigError("Another demo is running. Stop it first, with Ctrl-C.") from None
    except OSError as error:
        raise ConfigError(
            f"Cannot write to {home()}: {error.strerror}. Set IXC_ASSETS_HOME to another folder."
        ) from None
    return folder
