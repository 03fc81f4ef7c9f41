"""`clients.yml`: from the file as people write it to frozen, fully resolved settings."""

from ixc_assets.config.loading import config_path, load_config
from ixc_assets.config.resolved import ApiConfig, ClientConfig, Config, MariaDbConfig, StreamConfig

__all__ = [
    "ApiConfig",
    "ClientConfig",
    "Config",
    "MariaDbConfig",
    "StreamConfig",
    "config_path",
    "load_config",
]
