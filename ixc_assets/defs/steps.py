"""What the step of every table does when it ends."""

from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.errors import IxcAssetsError
from ixc_assets.monitoring.report import Report
from ixc_assets.shell_commands import for_any_shell

CAUSE = "cause"
"""The message without the table's name, so that a summary can group equal ones."""


@contextmanager
def as_dagster_failure(client: ClientConfig) -> Iterator[None]:
    """Shows our message alone. The errors underneath it may quote a row or a secret."""
    try:
        yield
    except IxcAssetsError as error:
        cause = for_any_shell(f"{error.cause} {error.fix}".strip(), client)
        raise dg.Failure(for_any_shell(str(error), client), {CAUSE: cause}) from None


@contextmanager
def recording_health(client: ClientConfig) -> Iterator[list[Report]]:
    """So that `etl.stream_health` is current without the watch. The list gets the report."""
    reports: list[Report] = []
    try:
        yield reports
    finally:
        reports.append(take_report(client))
