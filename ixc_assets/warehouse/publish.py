"""The steps that make staged rows the table's. The caller runs them all in one transaction."""

from dataclasses import replace

from ixc_assets.records.columns import Columns
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_columns, schema_fingerprint
from ixc_assets.warehouse import dead_letters
from ixc_assets.warehouse.history import record_history, tracked_columns
from ixc_assets.warehouse.load import Changes, adopt_staging, replace_rows, touched_keys, verify
from ixc_assets.warehouse.reshape import Reshaping, reshape
from ixc_assets.warehouse.staging import Staging, discard
from ixc_assets.warehouse.target import Layout


class Publication:
    def __init__(self, staging: Staging, columns: Columns) -> None:
        self._staging = staging
        self._target = staging.target
        self._policy = columns
        self._columns = list(columns.stored.values())

    def load(self, run_id: int, *, settings_changed: bool) -> tuple[Changes, int]:
        """Returns what changed in the table, and how many dead letters were opened."""
        staging, target, columns = self._staging, self._target, self._columns
        reshaping = reshape(target, columns)
        if settings_changed or reshaping.erased:
            dead_letters.scrub(target.db, lambda source: self._turned_private(source, reshaping))
        layout = self._next_layout(reshaping)
        new_letters = dead_letters.file_letters(staging, run_id)
        if target.exists:
            watch_stamps = staging.full and target.stream.strategy == "delta"
            changes = replace_rows(staging, columns, layout.settled if watch_stamps else ())
        else:
            changes = adopt_staging(staging)
        if target.stream.history:
            touched = None if staging.full else touched_keys(staging)
            record_history(target, columns, reshaping.erased, touched)
        target.write_layout(replace(layout, settled=layout.stored) if staging.full else layout)
        return changes, new_letters

    def verify(self, changes: Changes) -> int:
        """Returns the table's row count."""
        rows = verify(self._staging, self._columns, changes)
        # Also after a delta: an older full load's pages would turn these rows back.
        discard(self._target.db, self._target.client.name, self._target.stream.name)
        return rows

    def _turned_private(self, source: str, reshaping: Reshaping) -> bool:
        name = self._policy.names.get(source)
        newly_hashed = (
            source.lower() in self._target.stream.hash and name not in self._target.layout.hashed
        )
        return newly_hashed or name in reshaping.erased or not self._policy.keeps(source)

    def _next_layout(self, reshaping: Reshaping) -> Layout:
        target, old, columns = self._target, self._target.layout, self._columns
        schema = schema_fingerprint(target.stream.model)
        in_schema = schema_columns(target.stream.model)
        validated = [column.name for column in columns if column.source.lower() in in_schema]
        unsettled = reshaping.columns | (
            {*validated, *old.validated} if schema != old.schema else set()
        )
        hashed = [column.name for column in columns if column.hashed]
        tracked = [name for name in old.tracked if name not in reshaping.erased]
        if target.stream.history:
            tracked = [column.name for column in tracked_columns(target, columns)]
        return Layout(
            key=target.key,
            names=self._policy.names,
            stored=sorted(column.name for column in columns),
            hashed=sorted(hashed),
            hash_key=key_fingerprint(target.client.hash_key) if hashed else None,
            schema=schema,
            validated=sorted(validated),
            settled=[name for name in old.settled if name not in unsettled],
            tracked=sorted(tracked),
            history_is_current=bool(target.stream.history),
        )
