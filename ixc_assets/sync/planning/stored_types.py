"""A stored column keeps its type, whatever the catalog or the source says later. Pure."""

from collections.abc import Mapping

from ixc_assets.catalog.entry import types_by_name
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.records.columns import chosen_types
from ixc_assets.records.schema import schema_columns
from ixc_assets.records.types import TYPES
from ixc_assets.sync.planning.fingerprints import staging_fingerprint
from ixc_assets.warehouse.target.inspection import StoredState


def stored_types(
    client: ClientConfig, stream: StreamConfig, state: StoredState, names: Mapping[str, str]
) -> dict[str, str]:
    """The type that each stored column has if no setting gives one, by its name in the table.

    Where the layout has no record, it is the column's real type, unless a setting or the catalog's
    `columns` gave it a type.
    """
    layout, staged, real = state.layout, state.staged, dict[str, str]()
    if staged and staged.fingerprint == staging_fingerprint(client, stream):
        names = {**staged.progress.names, **names}
        real |= staged.columns
    for table in reversed(state.tables):
        real |= table.columns
    chosen, in_schema = chosen_types(stream), schema_columns(stream.model)
    were_chosen = {*layout.hashed, *set(layout.validated) - in_schema}
    in_catalog = types_by_name(stream.entry.columns)
    found = {
        name: real[name]
        for ixc_name, name in names.items()
        if real.get(name) in TYPES.keys() - {chosen.get(ixc_name.lower())}
        and name not in were_chosen
        and ixc_name.lower() not in in_catalog
    }
    return found | layout.default_types
