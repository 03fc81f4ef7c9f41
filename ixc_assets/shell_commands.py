"""Commands that a message tells the user to paste."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The terminal imports this module, and `--help` must start quickly.
    from ixc_assets.config import ClientConfig

_PROGRAM = "ixc-assets"
_IN_A_MESSAGE = re.compile(rf"`(IXC_ASSETS_HOME=[^`]+? )?{_PROGRAM} ([^`]+)`")
_WITHOUT_A_CONFIG = ("db", "demo", "streams")


def command(client: ClientConfig, *arguments: str) -> str:
    """The command works in the shell that started this process, and without the service's variables."""
    needs_config = client.config_file != Path("clients.yml").absolute()
    config = ["--config", str(client.config_file)] if needs_config else []
    return _home(client) + shlex.join([_PROGRAM, *arguments, *config])


def for_any_shell(text: str, client: ClientConfig | None) -> str:
    """Makes the commands in a message work in any folder, and with no virtual environment active."""

    def whole(found: re.Match[str]) -> str:
        home, arguments = found.groups()
        if client and "--config " not in arguments and not arguments.startswith(_WITHOUT_A_CONFIG):
            arguments += f" --config {shlex.quote(str(client.config_file))}"
        return f"`{home or (_home(client) if client else '')}{_program()} {arguments}`"

    return _IN_A_MESSAGE.sub(whole, text)


def for_this_shell(text: str) -> str:
    """Someone who only ran `make demo` has no `ixc-assets` on their path."""
    return text if shutil.which(_PROGRAM) else for_any_shell(text, None)


def _home(client: ClientConfig) -> str:
    home = None if client.dsn else os.environ.get("IXC_ASSETS_HOME")
    return f"IXC_ASSETS_HOME={shlex.quote(home)} " if home else ""


def _program() -> str:
    installed = Path(sys.executable).with_name(_PROGRAM)
    return shlex.quote(str(installed)) if installed.exists() else _PROGRAM
