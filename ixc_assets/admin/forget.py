"""Removes a client, or one of its streams, from every database in which it is found."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ixc_assets.admin.forget_search import Search
from ixc_assets.admin.forget_transaction import ForgetPlan, refuse_dependents, remove
from ixc_assets.config import config_path, values
from ixc_assets.config.document import environment
from ixc_assets.config.locations import ClientLocation, read_locations
from ixc_assets.errors import ConfigError
from ixc_assets.sync import load_locations


@dataclass(frozen=True)
class Removal:
    """What was found of the client. Nothing is removed until `run`."""

    config: Path
    search: Search
    will_be_loaded_again: bool

    def refuse_dependents(self) -> None:
        for db, plan in self.search.plans:
            refuse_dependents(db, plan)

    def run(self, on_blocked: Callable[[str], None]) -> Iterator[tuple[ForgetPlan, list[str]]]:
        """Yields each database's plan, with any warnings, when its transaction has committed."""
        for db, plan in self.search.plans:
            warnings = remove(db, plan, on_blocked)
            load_locations.forget(self.config, plan.location, plan.stream)
            yield plan, warnings


@contextmanager
def prepare_removal(
    given: Path | None, client: str, stream: str | None, dsn_variable: str | None
) -> Iterator[Removal]:
    path = config_path(given)
    is_named = given or os.environ.get("IXC_ASSETS_CONFIG")
    locations = read_locations(path) if is_named or path.exists() else {}
    with ExitStack() as connections:
        search = Search(connections, path, locations, client, stream)
        search.run(None if dsn_variable is None else _dsn_in(path, dsn_variable))
        own = locations.get(client)
        is_still_configured = (
            isinstance(own, ClientLocation)
            and (not stream or stream in own.streams)
            and own.database in {plan.location.database for _, plan in search.plans}
        )
        yield Removal(path, search, is_still_configured)


def _dsn_in(config: Path, variable: str) -> dict[str, str]:
    # The message does not repeat the name: the user may have typed the DSN itself by mistake.
    if not (address := environment(config).get(variable)):
        raise ConfigError(
            "--dsn-variable does not name a variable that is set.",
            "Put the DSN in the environment or in .env, and give the variable's name, such as OLD_DSN.",
        )
    try:
        return values.dsn(address.strip())
    except ValueError as error:
        raise ConfigError(f"{variable}: {error}") from None
