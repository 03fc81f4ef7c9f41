import os
from pathlib import Path

import platformdirs

SYSTEM_HOME = Path("/var/lib/ixc-assets")


def home() -> Path:
    """The folder for local state: the local PostgreSQL and Dagster's instance."""
    if given := os.environ.get("IXC_ASSETS_HOME"):
        return Path(given).expanduser().absolute()
    # PostgreSQL will not run as root, and no other user can enter /root.
    return SYSTEM_HOME if os.geteuid() == 0 else platformdirs.user_data_path("ixc-assets")
