"""The one check that protects what cannot be fetched from IXC again: history, and the rows of `keep_deleted`.

A change to them either loses nothing or has the user's confirmation. Naming a column in `hash` or
`exclude` confirms the change to that column, and `--accept-erasure` confirms any. Pure.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import ConfirmationError, quoted
from ixc_assets.sync.options import Options, sync_command


@dataclass(frozen=True)
class Loss:
    what: str
    fix: str
    """What to do if it is a mistake."""


def refuse_unconfirmed(
    client: ClientConfig, stream: StreamConfig, options: Options, losses: Iterable[Loss]
) -> None:
    if options.accept_erasure:
        return
    for loss in losses:
        raise ConfirmationError(
            f"{loss.what} That cannot be fetched again, so nothing was changed.",
            f"{loss.fix} To continue anyway, run {sync_command(client, stream, 'accept_erasure')}.",
        )


def erased_columns(names: Collection[str], place: str) -> Loss:
    return Loss(
        f"These settings would erase {quoted(names)} from {place}.",
        "Check `fields`, `hash` and `personal`, or name the columns in `exclude`.",
    )


def changed_by_a_type(name: str, new_type: str, place: str) -> Loss:
    return Loss(
        f"Converting `{name}` to {new_type} would change stored values in {place}, for example by "
        "dropping leading zeros.",
        "Keep the old type in `types`.",
    )


def dropped_archive(table: str) -> Loss:
    return Loss(
        f"`keep_deleted` is off, so this run would remove the rows that it kept in {table}.",
        "Turn it back on.",
    )


def overwritten_rows(changed: int, reused_table: str) -> Loss:
    return Loss(
        f"IXC's greatest key has gone down, and at least {changed:,} kept keys in a row now list "
        "other values, so IXC seems to be using its keys again. The new rows would replace those "
        "that `keep_deleted` must keep.",
        "To leave the table as it is, pause this stream and add another with a new `name`. If you "
        f"continue, every row is read, and the replaced rows move to {reused_table}.",
    )
