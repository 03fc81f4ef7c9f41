"""Commands that a message tells the user to paste."""

import os
import shlex
from pathlib import Path

from ixc_assets.config import ClientConfig


def command(client: ClientConfig, *arguments: str, program: str = "ixc-assets") -> str:
    """The command works in any shell on this machine, without the service's variables."""
    needs_config = client.config_file != Path("clients.yml").absolute()
    words = [program, *arguments, *(["--config", str(client.config_file)] if needs_config else [])]
    home = None if client.dsn else os.environ.get("IXC_ASSETS_HOME")
    return (f"IXC_ASSETS_HOME={shlex.quote(home)} " if home else "") + shlex.join(words)
