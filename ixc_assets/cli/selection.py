import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ixc_assets.config import ClientConfig, Config, StreamConfig, conditions, load_config
from ixc_assets.errors import ConfigError, suggestion
from ixc_assets.sync.options import Options, flag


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

    def refuse_too_wide(self, options: Options) -> None:
        """An override, or a row's key, is meant for one client."""
        given = [
            *map(flag, options.overrides),
            *["--key"] * bool(options.keys),
            *["--where"] * bool(options.where),
        ]
        clients = [*self.config.clients, *self.config.broken]
        if given and len(clients) > 1:
            raise ConfigError(
                f"{given[0]} would reach all {len(clients)} clients.",
                f"Name one with --client: {', '.join(clients)}.",
            )
        if options.full + bool(options.keys) + bool(options.where) > 1:
            raise ConfigError("--full, --key and --where exclude each other.", "Give only one.")
        if options.only_some_rows and sum(len(streams) for _, streams in self.clients()) > 1:
            raise ConfigError(f"{given[-1]} is for one stream.", "Name it with --stream.")
        try:
            conditions.parse(options.where)
        except ValueError as error:
            raise ConfigError(f"--where: {error}") from None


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
