"""What a user can ask of one run."""

from dataclasses import dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.shell_commands import command

OVERRIDES = (
    "allow_mass_delete",
    "accept_erasure",
    "accept_new_base_url",
    "accept_new_columns",
    "accept_new_hash_key",
)


@dataclass(frozen=True)
class Options:
    full: bool = False
    allow_mass_delete: bool = False
    accept_erasure: bool = False
    accept_new_base_url: bool = False
    accept_new_columns: bool = False
    accept_new_hash_key: bool = False
    keys: tuple[int, ...] = ()
    where: tuple[str, ...] = ()

    @property
    def only_some_rows(self) -> bool:
        return bool(self.keys or self.where)

    @property
    def overrides(self) -> list[str]:
        return [name for name in OVERRIDES if getattr(self, name)]


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def sync_command(client: ClientConfig, stream: StreamConfig, *options: str) -> str:
    """The whole command, in backticks, so that it reaches this stream and no other."""
    words = ["sync", "--client", client.name, "--stream", stream.name, *map(flag, options)]
    return f"`{command(client, *words)}`"
