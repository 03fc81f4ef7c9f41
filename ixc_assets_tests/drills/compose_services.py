"""`make compose`: the commands of deploy/compose.yaml, as processes on loopback. It needs no Docker."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import yaml

from ixc_assets.local_postgres.server import DAGSTER, LocalPostgres
from ixc_assets.simulator import Simulator
from ixc_assets_tests.harness import COMMAND, free_port, program, query, rows, wait_for
from ixc_assets_tests.mariadb_server import MariaDb
from ixc_assets_tests.services import asset_names, graphql, start

ROOT = Path(__file__).parents[2]
COMPOSE = yaml.safe_load((ROOT / "deploy" / "compose.yaml").read_text())
TERMINATE = "mutation($id: String!) { terminateRun(runId: $id) { __typename } }"
RELOAD = 'mutation { reloadRepositoryLocation(repositoryLocationName: "ixc") { __typename } }'


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def start_services(stack, folder):
    """Each has folders of its own, so that they share nothing but the network, as containers do."""
    code_port, ui_port = free_port(), free_port()

    def on_loopback(text):
        text = text.replace("0.0.0.0", "127.0.0.1").replace("host: code", "host: 127.0.0.1")
        ports = {"4000": str(code_port), "3000": str(ui_port)}
        return " ".join(ports.get(word, word) for word in text.replace(",", " ,").split())

    for name, port in (("code", code_port), ("webserver", ui_port), ("daemon", None)):
        home = folder / name
        home.mkdir()
        shutil.copy(ROOT / "dagster.yaml", home)
        (home / "workspace.yaml").write_text(
            on_loopback(COMPOSE["configs"]["workspace"]["content"])
        )
        executable, *arguments = shlex.split(on_loopback(COMPOSE["services"][name]["command"]))
        command = [Path(sys.executable).with_name(executable), *arguments]
        start(stack, command, home, **dict.fromkeys(["HOME", "DAGSTER_HOME", "TMPDIR"], str(home)))
        wait_for(lambda port=port: not port or is_listening(port))
    return f"http://127.0.0.1:{ui_port}"


def start_ssh_server(stack, folder, key):
    """Returns its address and its line for `known_hosts`. The key can only forward ports."""
    folder.mkdir()
    port, host_key = free_port(), new_key(folder / "host")
    (folder / "authorized").write_text(f'restrict,port-forwarding,command="false" {key}')
    settings = f"AuthorizedKeysFile={folder}/authorized StrictModes=no PidFile=none"
    settings += f" AuthenticationMethods=publickey ListenAddress=127.0.0.1:{port}"
    command = [program("sshd"), "-D", "-e", "-f", os.devnull, "-h", folder / "host"]
    start(stack, [*command, *(f"-o{each}" for each in settings.split())], folder)
    wait_for(lambda: is_listening(port), seconds=30)
    return f"ssh://{getpass.getuser()}@127.0.0.1:{port}", f"[127.0.0.1]:{port} {host_key}"


def new_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path.with_suffix(".pub").read_text()


def sync_through_the_tunnel(stack, folder, warehouse):
    mariadb = stack.enter_context(closing(MariaDb()))
    database, port = mariadb.create_database(), free_port()
    mariadb.sql("CREATE TABLE uf (id int PRIMARY KEY) SELECT 1 AS id", database=database)
    folder.mkdir()
    address, known_host = start_ssh_server(stack, folder.with_name("sshd"), new_key(folder / "key"))
    (folder / "known_hosts").write_text(known_host)
    command = COMPOSE["services"]["tunnel"]["command"]
    for old, new in {
        "0.0.0.0:3307:127.0.0.1:3306": f"127.0.0.1:{port}:127.0.0.1:{mariadb.port}",
        "/ssh/": f"{folder}/",
        "${IXC_SSH:-}": address,
    }.items():
        command = command.replace(old, new)
    start(stack, shlex.split(command), folder)
    wait_for(lambda: is_listening(port), seconds=30)
    dsn = mariadb.dsn(database).replace(f":{mariadb.port}/", f":{port}/")
    client = {"postgres_dsn": warehouse, "mariadb": {"dsn": dsn, "tls": False}}
    config = folder / "clients.yml"
    config.write_text(yaml.safe_dump({"tunel": client | {"endpoints": ["estados"]}}))
    subprocess.run([*COMMAND, "sync", "--config", config], check=True)
    assert query(warehouse, "SELECT id FROM tunel.estados") == [{"id": 1}]
    print("A sync read MariaDB through the tunnel.")


def drill(stack, folder):
    postgres = LocalPostgres(folder)
    stack.callback(postgres.destroy)
    storage = postgres.url(DAGSTER)
    simulator = stack.enter_context(Simulator())
    simulator.add_table("fn_areceber", rows(50_000))
    simulator.latency = (1, 0)
    client = {
        "postgres_dsn": postgres.url(),
        "schedule": "* * * * *",
        "api": {"base_url": simulator.base_url, "token": simulator.token},
        "endpoints": [{"name": "titulos", "page_size": 100}],
    }
    config = folder / "clients.yml"
    config.write_text(yaml.safe_dump({"isp": client}))
    os.environ.update(IXC_ASSETS_CONFIG=str(config), DAGSTER_PG_URL=storage)
    sync_through_the_tunnel(stack, folder / "tunnel", postgres.url())
    url = start_services(stack, folder)

    print("Waiting for a scheduled run.", flush=True)
    wait_for(lambda: simulator.rows_served > 300, seconds=240)
    [run] = query(storage, "SELECT run_id FROM runs WHERE status = 'STARTED'")

    client["endpoints"].append({"name": "logins", "enabled": False})
    config.write_text(yaml.safe_dump({"isp": client}))
    graphql(url, RELOAD)
    wait_for(lambda: "isp/logins" in asset_names(url))
    print("Reload showed a new stream, with the run still going.")

    reply = graphql(url, TERMINATE, id=run["run_id"])
    assert reply["terminateRun"]["__typename"] == "TerminateRunSuccess", reply
    canceled = "SELECT 1 FROM runs WHERE status = 'CANCELED' AND run_id = %(run_id)s"
    wait_for(lambda: query(storage, canceled, run), seconds=30)
    [first] = query(
        postgres.url(),
        "SELECT status FROM etl.stream_runs WHERE stream = 'titulos' ORDER BY id LIMIT 1",
    )
    assert first["status"] == "failed"
    print("Terminate, from the web server, stopped the run that the daemon had launched.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as cleanup:
        try:
            drill(cleanup, Path(temporary))
        except AssertionError:
            for log in Path(temporary).glob("*/output.log"):
                print(f"--- {log.parent.name}\n{log.read_text()[-3000:]}")
            raise
