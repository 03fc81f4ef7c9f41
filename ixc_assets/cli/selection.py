import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ixc_assets.config import ClientConfig, Config, StreamConfig, conditions, load_config
from ixc_assets.errors import ConfigError, suggestion
from ixc_assets.sync.options import Options, flag


@dataclass(frozen=True)
class Selection:
    """The clients and streams that --config, --client and --stream select."""

    config: Config
    stream_names: list[str] | None = None

    def clients(self) -> Iterator[tuple[ClientConfig, list[StreamConfig]]]:
        return self.config.streams_named(self.stream_names)

    def only_client(self) -> ClientConfig:
        if len(clients := [*self.config.clients, *self.config.broken]) > 1:
            raise ConfigError(
                f"This command works on one client, and the config has {len(clients)}.",
                f"Name one with --client: {', '.join(clients)}.",
            )
        for error in self.config.broken.values():
            raise error
        [client] = self.config.clients.values()
        return client

    def only_stream(self) -> tuple[ClientConfig, StreamConfig]:
        """For a command that was given one stream's name, and works on one client."""
        self.only_client()
        [(client, [stream])] = self.clients()
        return client, stream

    def refuse_too_wide(self, options: Options) -> None:
        """A confirmation, a key or a condition is meant for one client only."""
        limits = {"--key": options.keys, "--where": options.where}
        given = [
            *map(flag, options.overrides),
            *(name for name, values in limits.items() if values),
        ]
        clients = [*self.config.clients, *self.config.broken]
        if given and len(clients) > 1:
            raise ConfigError(
                f"{given[0]} would apply to all {len(clients)} clients.",
                f"Name one with --client: {', '.join(clients)}.",
            )
        if options.full + bool(options.keys) + bool(options.where) > 1:
            raise ConfigError(
                "--full, --key and --where cannot be used together.", "Use only one of them."
            )
        if options.only_some_rows and sum(len(streams) for _, streams in self.clients()) > 1:
            raise ConfigError(
                f"{given[-1]} works on one stream only.", "Name the stream with --stream."
            )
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
            hint = suggestion(name, known) or f" Its streams are: {', '.join(known)}."
            raise ConfigError(f"{config.path} has no stream `{name}`.{hint}")
    return Selection(config, streams)
