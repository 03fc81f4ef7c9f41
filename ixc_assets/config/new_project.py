"""Writes the files of `ixc-assets init`: a new config, or one more client in a config that exists."""

import codecs
import fcntl
import json
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.resources import files
from itertools import chain, count
from pathlib import Path

from dotenv import dotenv_values

from ixc_assets.config import config_path, values
from ixc_assets.config.client_block import with_client
from ixc_assets.config.document import environment, read_document
from ixc_assets.config.locations import ClientLocation, read_locations
from ixc_assets.config.names import CLIENT_NAME, CLIENT_NAME_RULE, identifier
from ixc_assets.errors import ConfigError
from ixc_assets.files import replacing, write_whole

FIRST_CLIENT = "minha-empresa"

_TOKEN = "IXC_TOKEN", "The API token of {}, as IXC shows it."
_DSN = "IXC_DSN", "The database of {}, as 'mariadb://user:password@host:3306/ixcprovedor'."
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(frozen=True)
class Written:
    config: Path
    secrets: Path
    client: str
    variable: str
    """The one in `.env` that needs the token, or the address of the database."""
    is_new: bool


def write_project(given: Path | None, client: str | None, base_url: str | None) -> Written:
    """Without a `base_url`, the client reads only IXC's database."""
    path = config_path(given)
    if client is None and path.exists():
        raise ConfigError(
            f"{path} already exists.",
            "To add an ISP to it, use `--client NAME`. To write another file, use --config.",
        )
    client = FIRST_CLIENT if client is None else client
    if not CLIENT_NAME.fullmatch(client) or client.startswith("x-"):
        raise ConfigError(f"--client: {CLIENT_NAME_RULE}", "It must not start with x-.")
    try:
        base_url = None if base_url is None else values.base_url(base_url)
    except ValueError as error:
        raise ConfigError(f"--base-url: {error}") from None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _one_at_a_time(path.parent):
            return _write(path, client, base_url)
    except OSError as error:
        raise ConfigError(
            f"Cannot write to {path.parent}: {error}.",
            "Check the permissions and the free space, or choose another folder.",
        ) from None


def _write(path: Path, client: str, base_url: str | None) -> Written:
    environment(path)  # Refuses a `.env` that cannot be read.
    is_new, clients = not path.exists(), read_document(path).content if path.exists() else None
    _refuse_name(path, client, {} if is_new else read_locations(path))
    old = b"" if is_new else path.read_bytes()
    encoding = _UTF_16.get(old[:2], "utf-8")  # With these codecs, a BOM stays in the text.
    text, secrets = old.decode(encoding), path.parent / ".env"
    template = _template(client, base_url)
    variable, comment = _TOKEN if base_url else _DSN
    if clients is None:
        text = _appended(text, template)
    elif isinstance(clients, dict) and clients:
        variable = _unused(f"{variable}_{identifier(client).upper().lstrip('_')}", text)
        text = with_client(text, template, client, base_url, variable)
    else:
        raise _cannot_add(path)
    with replacing(path, text.encode(encoding)) as draft:
        try:
            content = read_document(draft).content
        except ConfigError:
            raise _cannot_add(path) from None
        if not content.pop(client, None) or content != (clients or {}):
            raise _cannot_add(path)
        if variable not in dotenv_values(secrets, encoding="utf-8-sig"):
            _append(secrets, f"# {comment.format(client)}\n{variable}=\n", is_private=True)
        if is_new:
            secrets.chmod(0o600)
        ignored = path.parent / ".gitignore"
        if not ignored.exists() or b".env" not in ignored.read_bytes().split():
            _append(ignored, ".env\n")
    return Written(path, secrets, client, variable, is_new)


def _template(client: str, base_url: str | None) -> str:
    """The file has both sources, and a new client gets only one."""
    text = (files(__package__) / "template.yml").read_text().replace("@CLIENT@", client)
    if not base_url:
        return re.sub(r"  api:\n(    .*\n)+\n", "", text)
    text = re.sub(r"(?m)^  (?=mariadb:|  dsn:)", "  # ", text)
    return text.replace("@BASE_URL@", json.dumps(base_url))


def _refuse_name(path: Path, client: str, others: dict[str, ClientLocation | ConfigError]) -> None:
    fix, schemas = "Choose another name.", {"etl"}
    for name, location in others.items():
        if name == client:
            raise ConfigError(f"{path} already has the client `{client}`.", fix)
        if identifier(name) == identifier(client):
            raise ConfigError(f"`{client}` is too similar to the client `{name}` in {path}.", fix)
        schemas |= location.schemas if isinstance(location, ClientLocation) else set()
    if identifier(client) in schemas:
        raise ConfigError(f"The schema `{identifier(client)}` already has another use.", fix)


def _cannot_add(path: Path) -> ConfigError:
    return ConfigError(
        f"A client cannot be added at the end of {path}, so the file was not changed.",
        'Add it in an editor, as in "Several clients" in docs/configuration.md.',
    )


def _unused(variable: str, text: str) -> str:
    names = chain([variable], (f"{variable}_{number}" for number in count(2)))
    return next(name for name in names if f"${{{name}}}" not in text)


def _appended(text: str, lines: str) -> str:
    newline = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
    return (text + newline if text else "") + lines.replace("\n", newline)


def _append(path: Path, lines: str, *, is_private: bool = False) -> None:
    # Latin-1 gives back every byte as it was.
    old = path.read_bytes().decode("latin-1") if path.exists() else ""
    content = _appended(old, lines).encode("latin-1")
    write_whole(path, content, is_private=is_private and not path.exists())


@contextmanager
def _one_at_a_time(folder: Path) -> Iterator[None]:
    """Otherwise, of two clients that are added at once, one could be lost."""
    with ExitStack() as stack:
        stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
