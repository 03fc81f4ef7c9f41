"""`ixc-assets dev`: Dagster's web server and daemon, on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import UTC, datetime
from typing import IO

from ixc_assets.cli.instance import open_instance
from ixc_assets.cli.instance_settings import PACKAGED, missing_settings
from ixc_assets.cli.terminal import print_error, say
from ixc_assets.config import Config
from ixc_assets.defs import alerts
from ixc_assets.defs.config import last_loaded
from ixc_assets.errors import ConfigError
from ixc_assets.home import home
from ixc_assets.monitoring.problems import RunContext

HOST = "127.0.0.1"
_SECONDS_TO_STOP = 30
_SECONDS_TO_SEND_ALERTS = 30
_DEBUG_LINE = re.compile(rb"[-\d :+]+ - \S+ - DEBUG - ")
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def refuse_busy_port(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise ConfigError(
            f"Cannot serve on port {port}: {cause}. Choose another port with --port."
        ) from None


def stop_on_signals() -> None:
    """Also undoes an ignored SIGINT, which `dagster dev` would inherit and then never stop."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)


def serve(config: Config, port: int) -> int:
    # Dagster's storage and child processes find the config, and its .env, through this.
    os.environ["IXC_ASSETS_CONFIG"] = str(config.path)
    for error in dict.fromkeys(config.broken.values()):
        print_error(error)
    if not config.clients:
        _alert_if_it_ran_before(config)
        return 2
    refuse_busy_port(port)
    stop_on_signals()
    with open_instance():
        pass  # Created here, so that the services do not race to do it.
    if advice := missing_settings():
        say(advice, "yellow")
    command = [
        sys.executable,
        "-m",
        "dagster",
        "dev",
        "--workspace",
        str(PACKAGED / "workspace.yaml"),
    ]
    paths = {"IXC_ASSETS_HOME": str(home())}
    services = subprocess.Popen(
        [*command, "--host", HOST, "--port", str(port), "--log-level", "warning"],
        # Dagster loads the .env of its working folder by other rules than ours, and only once.
        cwd=os.environ["DAGSTER_HOME"],
        env=os.environ | paths | {"PYTHONWARNINGS": "ignore"},
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    threading.Thread(target=_relay, args=(services.stderr,), daemon=True).start()
    try:
        _wait_until_listening(services, port)
        return services.wait()
    except KeyboardInterrupt:
        return 0
    finally:
        _stop(services)


def _alert_if_it_ran_before(config: Config) -> None:
    """A service that restarts with a broken config has no watch, and no one reads its output."""
    if last_loaded.was_saved(config.path):
        reports = last_loaded.broken_reports(config, datetime.now(UTC))
        with open_instance() as instance:
            for each in alerts.send_alerts(
                instance, reports, RunContext(), _SECONDS_TO_SEND_ALERTS
            ):
                say(str(each))


def _relay(log: IO[bytes]) -> None:
    """Runs print at DEBUG level unless `dagster.yaml` says otherwise, and that file is the user's."""
    for line in log:
        # It reads on whatever happens, since a full pipe would stop every run.
        with suppress(OSError):
            if not _DEBUG_LINE.match(line):
                os.write(sys.stderr.fileno(), line)


def _wait_until_listening(services: subprocess.Popen[bytes], port: int) -> None:
    say("Starting Dagster...")
    while services.poll() is None:
        with suppress(OSError), socket.create_connection((HOST, port), timeout=1):
            say(f"Dagster's UI is at http://{HOST}:{port} (Ctrl-C stops it).", "bold")
            return
        with suppress(subprocess.TimeoutExpired):
            services.wait(0.3)


def _stop(services: subprocess.Popen[bytes]) -> None:
    # A second Ctrl-C must not cut the clean-up short.
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: None)
    services.send_signal(signal.SIGINT)
    with suppress(subprocess.TimeoutExpired):
        services.wait(_SECONDS_TO_STOP)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(services.pid, signal.SIGKILL)
    services.wait()
