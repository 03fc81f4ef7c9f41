"""Metrics copy some ids and names from a stream, and must not keep those that it now hides."""

from ixc_assets.records.columns import Columns
from ixc_assets.sync.events import Warned
from ixc_assets.sync.options import sync_command
from ixc_assets.sync.session import Session
from ixc_assets.warehouse.target.protection import clear_columns, derived_tables, has_values


def erase_hidden_copies(session: Session) -> None:
    """A snapshot cannot be fetched again, so it needs the same confirmation as a history."""
    db, client, stream = session.db, session.client, session.stream
    for derived in derived_tables(db, stream.name, client.schema_name):
        table, keeps = derived.table, Columns(stream, {}).keeps
        for column, copies in derived.origin.copies.items():
            if keeps(column) and column not in stream.hash:
                continue
            is_confirmed = session.options.accept_erasure or column in stream.exclude | stream.hash
            if is_confirmed or not derived.is_snapshot:
                clear_columns(db, table, copies)
                continue
            for copy in (each for each in copies if has_values(db, table, each)):
                warning = (
                    f"These settings leave out `{column}`, but the snapshots in {table} keep `{copy}`, "
                    f"because they cannot be fetched again. To erase it, name `{column}` in `exclude`, "
                    f"or run {sync_command(client, stream, 'accept_erasure')}."
                )
                session.emit(Warned(warning))
