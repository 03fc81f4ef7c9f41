"""Starts the long-running commands as a user would, and stops them with Ctrl-C."""

import os
import signal
import ssl
import subprocess
import tempfile
from contextlib import contextmanager, suppress

import httpx

from ixc_assets_tests.harness import free_port, wait_for

_ASSETS = "{ assetNodes { assetKey { path } } }"
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
"""Never used. Without it, httpx would load every trusted certificate for each request."""


def kill(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def start(stack, command, folder, **variables):
    log = stack.enter_context((folder / "output.log").open("a"))
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | variables,
        stdout=log,
        stderr=log,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    stack.callback(kill, process)
    return process


def graphql(url, query, **variables):
    request = {"query": query, "variables": variables}
    reply = httpx.post(f"{url}/graphql", json=request, timeout=60, trust_env=False, verify=_TLS)
    return reply.json()["data"]


def asset_names(url):
    with suppress(httpx.HTTPError):
        nodes = graphql(url, _ASSETS)["assetNodes"]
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
