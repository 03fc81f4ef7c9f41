"""The local server's port, password and location, stored in a file in the home folder."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from ixc_assets.errors import WarehouseError

USER = "ixc"


@dataclass(frozen=True)
class State:
    port: int
    password: str
    elsewhere: str | None
    """The server's folder, when it could not be inside the home folder."""

    def url(self, database: str) -> str:
        return f"postgresql://{USER}:{self.password}@127.0.0.1:{self.port}/{database}"


def read_state(path: Path) -> State | None:
    try:
        return State(**json.loads(path.read_text()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError):
        raise WarehouseError(
            f"{path} cannot be read.",
            "Run as the user who created it, or set IXC_ASSETS_HOME to another folder.",
        ) from None


def write_state(path: Path, state: State) -> State:
    draft = path.with_suffix(".draft")
    draft.touch(mode=0o600)
    draft.write_text(json.dumps(asdict(state)))
    draft.replace(path)
    return state
