import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ixc_assets.config import ClientConfig, Config, StreamConfig, load_config
from ixc_assets.errors import ConfigError, suggestion


@dataclass(frozen=True)
class Selection:
    """What --config, --client and --stream pick."""

    config: Config
    stream_names: list[str] | None = None

    def clients(self) -> Iterator[tuple[ClientConfig, list[StreamConfig]]]:
        for client in self.config.clients.values():
            wanted = self.stream_names
            if streams := [s for s in client.streams if not wanted or s.name in wanted]:
                yield client, streams


def select(
    path: Path | None, client: str | None = None, streams: list[str] | None = None
) -> Selection:
    config = load_config(path).only(client)
    # Dagster's storage and child processes find the config, and its .env, through this.
    os.environ["IXC_ASSETS_CONFIG"] = str(config.path)
    known = sorted({stream.name for each in config.clients.values() for stream in each.streams})
    for name in streams or ():
        if name not in known and not config.broken:
            hint = suggestion(name, known) or f" It has: {', '.join(known)}."
            raise ConfigError(f"{config.path} has no stream `{name}`.{hint}")
    return Selection(config, streams)
