"""Unpacks Debian 13's MariaDB and PostgreSQL into a folder, and changes nothing on the system.

They need that release's C library, so each program is replaced by a script that starts it through
the unpacked loader. The tests use them with `--new-servers FOLDER`.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ixc_assets_tests.harness import program

RELEASE = "trixie"
MARIADB, POSTGRES = "11.8", "17"
PACKAGES = ("mariadb-server", f"postgresql-{POSTGRES}")
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
POSTGRES_BIN = f"usr/lib/postgresql/{POSTGRES}/bin"


class NewServers:
    """A pytest plugin. It puts these servers before the machine's own, and selects the tests."""

    def __init__(self, folder):
        os.environ["IXC_ASSETS_PG_BIN"] = str(folder.resolve() / POSTGRES_BIN)
        os.environ["PATH"] = f"{folder.resolve() / 'programs'}:{os.environ['PATH']}"
        os.environ["CI"] = "true"  # A missing program then fails a test, and does not skip it.
        for command, version in [
            (program("mariadbd"), f"Ver {MARIADB}."),
            (folder / POSTGRES_BIN / "postgres", f"(PostgreSQL) {POSTGRES}."),
        ]:
            if version not in (found := subprocess.check_output([command, "--version"], text=True)):
                raise pytest.UsageError(f"Expected {version}x in {folder}, but found: {found}")

    def pytest_collection_modifyitems(self, items):
        items[:] = filter(_is_selected, items)


def _is_selected(test):
    return "mariadb" in test.fixturenames or re.search(
        "mariadb|reader|role|polic|grant", test.nodeid
    )


def unpack(folder):
    (folder / "unpacked").unlink(missing_ok=True)
    shutil.rmtree(folder / "usr", ignore_errors=True)
    (folder / "programs").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as state:
        for package in _download(Path(state)):
            subprocess.run(["dpkg", "--extract", package, folder], check=True)
    [loader] = folder.glob("usr/lib/*-linux-gnu/ld-linux-*")
    used = ("sbin/mariadbd", "bin/mariadb", "bin/my_print_defaults", "bin/resolveip")
    for path in (*(folder / POSTGRES_BIN).iterdir(), *(folder / "usr" / each for each in used)):
        real = path.rename(path.with_suffix(".real"))
        _script(path, loader, "--library-path", loader.parent, "--argv0", path, real)
    basedir = f"--basedir={folder / 'usr'}"
    for name in ("sbin/mariadbd", "bin/mariadb-install-db"):
        _script(folder / "programs" / Path(name).name, folder / "usr" / name, last=basedir)
    (folder / "unpacked").touch()


def _download(state):
    """With an empty list of installed packages, apt also fetches every library."""
    (state / "lists/partial").mkdir(parents=True)
    (state / "archives/partial").mkdir(parents=True)
    (state / "status").touch()
    (state / "sources.list").write_text(f"deb [signed-by={KEYRING}] {_mirror()} {RELEASE} main\n")
    (state / "apt.conf").write_text(
        f'Dir::State "{state}"; Dir::State::status "{state}/status"; Dir::Cache "{state}";\n'
        f'Dir::Etc::SourceList "{state}/sources.list"; Dir::Etc::SourceParts "-";\n'
        # The machine's hooks would refresh or clean its own caches.
        "#clear APT::Update;\n#clear DPkg;\n"
    )
    state.chmod(0o755)  # Under root, apt downloads as another user.
    apt = ["apt-get", "-qq", "--config-file", state / "apt.conf"]
    subprocess.run([*apt, "update", "--error-on=any"], check=True)
    download = ["install", "--download-only", "--no-install-recommends"]
    subprocess.run([*apt, *download, *PACKAGES], check=True)
    return sorted(state.glob("archives/*.deb"))


def _mirror():
    listing = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    found = shutil.which("apt-get") and subprocess.check_output(listing, text=True).split()
    if not found:
        sys.exit("No Debian mirror was found. Use Debian 12 or later, and run `apt-get update`.")
    return found[0]


def _script(path, *command, last=None):
    ending = shlex.quote(last) if last else ""
    path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@" {ending}\n')
    path.chmod(0o755)


if __name__ == "__main__":
    unpack(Path(sys.argv[1]).resolve())
