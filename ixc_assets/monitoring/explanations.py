"""Health in words: for each unhealthy state, the cause and what to do next."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from ixc_assets.config import ClientConfig
from ixc_assets.errors import ErrorCode
from ixc_assets.findings import message_of
from ixc_assets.monitoring import health as states
from ixc_assets.monitoring.health import Health
from ixc_assets.shell_commands import command

OVERDUE = (
    "A scheduled sync did not happen. Check that Dagster's daemon is running and that the "
    "schedule is turned on."
)
_NEVER_SYNCED = (
    "No sync has finished yet. Wait for the schedule, or open the stream and click Materialize."
)
_INTERRUPTED = "The last run was stopped before it finished."


def explain(
    client: ClientConfig | None,
    report: Sequence[Health],
    dead_letter_causes: Mapping[str, str] = {},
) -> dict[tuple[str, str], str]:
    """A text for each table and state. `client` is None if its config does not load."""
    stopped = [
        each for each in report if each.has_failed and each.error_code == ErrorCode.INTERRUPTED
    ]
    lacking_full = [each.stream for each in report if each.full_owed]
    texts = {}
    for health in report:
        for state in health.problems:
            text = message_of(each for each in health.findings if each.code.state == state)
            is_failure = state in (states.FAILED, states.DIED)
            is_stopped = is_failure and health in stopped
            if client and (state == states.FULL_PENDING or (is_stopped and health.full_owed)):
                # Materialize would run a delta, which leaves the full run pending.
                run = _sync_command(client, lacking_full, "--full")
                text = f"A full run was missed or did not finish. To run it now, use `{run}`."
            elif client and is_stopped:
                run = _sync_command(client, [each.stream for each in stopped if not each.full_owed])
                text = f"{_INTERRUPTED} The next run will continue the work. To start it now, use `{run}`."
            elif is_failure:
                text = failure(f"{health.client}/{health.stream}", health.error, health.error_code)
            elif client and state == states.DEAD_LETTERS:
                cause = dead_letter_causes.get(health.stream)
                text = dead_letters(client, health.stream, health.open_dead_letters, cause)
            fixed = {states.NEVER_SYNCED: _NEVER_SYNCED, states.OVERDUE: OVERDUE}
            texts[health.stream, state] = text or fixed.get(state) or health.error or ""
    return texts


def failure(subject: str, error: str | None, code: str | None) -> str:
    """Why the last run failed. Our own errors already give the cause and the fix."""
    if code == ErrorCode.INTERRUPTED:
        return _INTERRUPTED
    if code == ErrorCode.UNEXPECTED or not error:
        return "The last run failed with an unexpected error. Its log in Dagster has the details."
    return error.removeprefix(f"{subject}: ")


def dead_letters(client: ClientConfig, stream: str, count: int, cause: str | None = None) -> str:
    rows = "1 row was" if count == 1 else f"{count:,} rows were"
    why = f" The most common cause is: {cause.removesuffix('.')}." if cause else ""
    listing = command(client, "dead-letters", "--client", client.name, "--stream", stream)
    return (
        f"{rows} rejected and not loaded.{why} List the rejected rows with `{listing}`, and correct "
        "them in IXC."
    )


def load_progress(health: Health) -> str | None:
    if not (load := health.load):
        return None
    rows = f"{load.rows:,} rows"
    if load.expected_rows:
        # IXC may have more rows now than it counted when the run began.
        percent = min(100, 100 * load.rows // load.expected_rows)
        rows = f"{load.rows:,} of about {load.expected_rows:,} rows ({percent}%)"
    if health.loading:
        return f"A load is running, and has read {rows}."
    return (
        f"An unfinished load has read {rows}. Its last progress was at {shown(load.progressed_at)}."
    )


def shown(moment: datetime | None) -> str | None:
    return f"{moment:%Y-%m-%d %H:%M %z}".removesuffix("00") if moment else None


def shown_proof(proof: str | None) -> str:
    return {"values": "every value", "counts": "only the counts"}.get(proof or "", "nothing")


def _sync_command(client: ClientConfig, streams: Sequence[str], *flags: str) -> str:
    chosen = [word for stream in streams for word in ("--stream", stream)]
    return command(client, "sync", *flags, "--client", client.name, *chosen)
