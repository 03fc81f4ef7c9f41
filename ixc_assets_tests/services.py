"""Starts the long-running commands as a user would, and stops them with Ctrl-C."""

import os
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress

import httpx

from ixc_assets_tests.harness import free_port, wait_for

_ASSETS = "{ assetNodes { assetKey { path } } }"


def asset_names(url):
    with suppress(httpx.HTTPError):
        nodes = httpx.post(f"{url}/graphql", json={"query": _ASSETS}).json()["data"]["assetNodes"]
        return ["/".join(node["assetKey"]["path"]) for node in nodes]
    return []


@contextmanager
def serving(command, folder, **variables):
    """Yields the UI's address once it shows assets."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            [*command, "--port", str(port)],
            cwd=folder,
            env=os.environ | variables,
            stdout=log,
            stderr=log,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        try:
            wait_for(lambda: process.poll() is not None or asset_names(url), seconds=180)
            assert process.poll() is None
            yield url
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(90)
            log.seek(0)
            print(log.read())
    assert not asset_names(url)
