"""For each unhealthy state of a stream: the cause, and what to do next."""

import shutil
import sys
from pathlib import Path

from ixc_assets import shell_commands
from ixc_assets.config import ClientConfig
from ixc_assets.errors import ErrorCode
from ixc_assets.monitoring import health as states
from ixc_assets.monitoring.health import StreamHealth
from ixc_assets.warehouse.etl.run_log import DIED

OVERDUE = (
    "A scheduled sync did not happen. Check that Dagster's daemon is running and that the "
    "schedule is turned on."
)
_NEVER_SYNCED = (
    "No sync has finished yet. Wait for the schedule, or open the stream and click Materialize."
)
_INTERRUPTED = (
    "The last run was stopped before it finished. The next run will continue the work. To start "
    "it now, open the stream and click Materialize."
)


def explain(
    client: ClientConfig | None, health: StreamHealth, dead_letter_cause: str | None = None
) -> dict[str, str]:
    """A text for each of the stream's problems. `client` is None if its config does not load."""
    texts = {}
    for problem in health.problems:
        if problem in (states.FAILED, states.DIED):
            texts[problem] = failure(health)
        elif problem == states.NEVER_SYNCED:
            texts[problem] = _NEVER_SYNCED
        elif problem == states.OVERDUE:
            texts[problem] = OVERDUE
        elif problem == states.FULL_PENDING and client:
            texts[problem] = pending_full_run(client, health.stream)
        elif problem == states.DEAD_LETTERS and client:
            count = health.open_dead_letters
            texts[problem] = dead_letters(client, health.stream, count, dead_letter_cause)
        else:
            messages = " ".join(finding.message for finding in health.findings)
            texts[problem] = messages or health.error or ""
    return texts


def failure(health: StreamHealth) -> str:
    """Why the last run failed. Our own errors already give the cause and the fix."""
    if health.error_code == ErrorCode.DIED:
        return DIED
    if health.error_code == ErrorCode.INTERRUPTED:
        return _INTERRUPTED
    if health.error_code == ErrorCode.UNEXPECTED or not health.error:
        return "The last run failed with an unexpected error. Its log in Dagster has the details."
    return health.error.removeprefix(f"{health.client}/{health.stream}: ")


def pending_full_run(client: ClientConfig, stream: str) -> str:
    command = _command(client, "sync", "--full", "--client", client.name, "--stream", stream)
    return f"A full run was missed or did not finish. To run it now, use `{command}`."


def dead_letters(client: ClientConfig, stream: str, count: int, cause: str | None = None) -> str:
    rows = "1 row was" if count == 1 else f"{count:,} rows were"
    why = f" The most common cause is: {cause.removesuffix('.')}." if cause else ""
    return (
        f"{rows} rejected and not loaded.{why} List the rejected rows with "
        f"`{dead_letters_command(client, stream)}`, and correct them in IXC."
    )


def dead_letters_command(client: ClientConfig, stream: str) -> str:
    return _command(client, "dead-letters", "--client", client.name, "--stream", stream)


def _command(client: ClientConfig, *arguments: str) -> str:
    """Someone who only ran `make demo` has no `ixc-assets` on their path."""
    installed = Path(sys.executable).with_name("ixc-assets")
    on_path = shutil.which("ixc-assets") == str(installed) or not installed.exists()
    return shell_commands.command(
        client, *arguments, program="ixc-assets" if on_path else str(installed)
    )
