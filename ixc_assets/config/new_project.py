"""Writes the files that `ixc-assets init` creates."""

import json
from importlib.resources import files
from pathlib import Path

from dotenv import dotenv_values

from ixc_assets.config import config_path, values
from ixc_assets.config.names import CLIENT_NAME, CLIENT_NAME_RULE
from ixc_assets.errors import ConfigError


def write_project(given: Path | None, client: str, base_url: str) -> tuple[Path, Path]:
    """Returns the config file and the `.env` beside it."""
    path = config_path(given)
    if path.exists():
        raise ConfigError(f"{path} already exists. Edit it, or name another file with --config.")
    if not CLIENT_NAME.fullmatch(client):
        raise ConfigError(f"--client: {CLIENT_NAME_RULE}")
    try:
        base_url = values.base_url(base_url)
    except ValueError as error:
        raise ConfigError(f"--base-url: {error}") from None
    template = (files(__package__) / "template.yml").read_text()
    secrets = path.parent / ".env"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        secrets.touch()
        secrets.chmod(0o600)
        if "IXC_TOKEN" not in dotenv_values(secrets, encoding="utf-8-sig"):
            _append(secrets, "# The API user's token, as IXC shows it.\nIXC_TOKEN=\n")
        ignored = path.parent / ".gitignore"
        if not ignored.exists() or b".env" not in ignored.read_bytes().split():
            _append(ignored, ".env\n")
        path.write_text(
            template.replace("@CLIENT@", client).replace("@BASE_URL@", json.dumps(base_url))
        )
    except (OSError, UnicodeError) as error:
        raise ConfigError(
            f"Cannot write to {path.parent}: {error}. Choose another folder."
        ) from None
    return path, secrets


def _append(path: Path, text: str) -> None:
    with path.open("a") as file:
        file.write(f"\n{text}" if file.tell() else text)
