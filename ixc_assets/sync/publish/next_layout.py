"""The layout that a publish leaves on the stream's tables. Pure."""

from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_columns, schema_fingerprint
from ixc_assets.sync.planning.column_guard import listed_before
from ixc_assets.sync.stage import Staged
from ixc_assets.warehouse.target.history import tracked_columns
from ixc_assets.warehouse.target.layout import Layout


def next_layout(staged: Staged) -> Layout:
    client, stream = staged.session.client, staged.session.stream
    old, plan, reading = staged.state.layout, staged.plan.columns, staged.plan.reading
    columns = list(staged.columns.stored.values())
    stored = sorted(column.name for column in columns)
    hashed = sorted(
        {column.name for column in columns if column.hashed} | plan.still_hashed & set(stored)
    )
    listed_now = {*plan.listed, *staged.staging.progress.listed}
    listed = listed_before(old) | listed_now
    unlisted = listed - listed_now if listed_now else set(old.unlisted)
    if not reading.is_full:
        unlisted = {*unlisted, *old.unlisted}
    # No setting names a personal column that IXC has lost. Once the user has given a confirmation
    # about it, it is forgotten, so that later runs do not ask again.
    for lost in filter(stream.omits_as_personal, unlisted):
        was_erased = (
            lost not in plan.names and lost.lower() in plan.history.erased | plan.reused.erased
        )
        if was_erased or staged.session.options.accept_new_columns:
            listed -= {lost}
    history = staged.state.history and staged.state.history.layout
    tracked = [name for name in (history or old).tracked if name not in plan.history.erased]
    if stream.history:
        tracked = sorted(column.name for column in tracked_columns(stream, columns))
    return Layout(
        key=staged.tables.main.key_name,
        names=staged.columns.names,
        stored=stored,
        default_types=dict(sorted(staged.columns.default_types.items())),
        hashed=hashed,
        hash_key=(key_fingerprint(client.hash_key) if stream.hash else old.hash_key)
        if hashed
        else None,
        # A schema must count as new until the dead letters have been read with it.
        schema=old.schema if reading.is_partial else schema_fingerprint(stream.model),
        validated=_validated(staged),
        settled=stored if reading.is_full else list(plan.settled),
        tracked=tracked,
        listed=sorted(listed),
        unlisted=sorted(ixc_name for ixc_name in unlisted if ixc_name in staged.columns.stored),
        withheld=sorted(plan.withheld),
        source=stream.source,
        etl_schema=client.etl_schema,
        schema_name=client.schema_name,
    )


def _validated(staged: Staged) -> list[str]:
    in_schema = schema_columns(staged.session.stream.model)
    return sorted(c.name for c in staged.columns.stored.values() if c.ixc_name.lower() in in_schema)
