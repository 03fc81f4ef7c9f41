"""Loads a config for a command that only describes it, such as in CI, where secrets may be unset."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ixc_assets.config.document import environment, read_document
from ixc_assets.config.loading import HASH_KEY_VARIABLE, config_path

_VARIABLE = re.compile(r"(?<!\$)\$\{(\w+)\}")
_ANY_KEY = "0" * 64
_STAND_INS = {
    "base_url": "https://unset.invalid",
    "token": f"1:{_ANY_KEY}",
    "postgres_dsn": "dbname={name}",
    "webhook_url": "https://unset.invalid",
    "hash_key": _ANY_KEY,
}


@contextmanager
def stand_in_secrets(given: Path | None) -> Iterator[set[str]]:
    """Yields the clients whose `postgres_dsn` is made up: nothing may connect to it."""
    path = config_path(given)
    content, variables = read_document(path).content, environment(path)
    stand_ins = {} if HASH_KEY_VARIABLE in variables else {HASH_KEY_VARIABLE: _ANY_KEY}
    unplaced = set()
    for client, block in _mapping(content).items():
        settings = {**_mapping(block), **_mapping(_mapping(block).get("api"))}
        for setting, whole in _STAND_INS.items():
            text = str(settings.get(setting))
            for name in set(_VARIABLE.findall(text)) - variables.keys():
                # A 1 will do for any part of an address: a user, a password, a host or a port.
                stand_ins[name] = whole.format(name=name) if _VARIABLE.fullmatch(text) else "1"
                unplaced |= {client} if setting == "postgres_dsn" else set()
    os.environ.update(stand_ins)
    try:
        yield unplaced
    finally:
        for name in stand_ins:
            del os.environ[name]


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}
