"""Records which rows meet `recheck` in IXC, since a stream's schema may store other values."""

from dataclasses import dataclass
from datetime import datetime

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import EMPTY, Condition, Conditions
from ixc_assets.keys import parse_key
from ixc_assets.records.matching import holds
from ixc_assets.records.sanitize import sanitize
from ixc_assets.records.schema import schema_columns
from ixc_assets.rows import Rows
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl import recheck_keys


def read_by_the_schema(stream: StreamConfig, conditions: Conditions) -> Conditions:
    columns = schema_columns(stream.model) - {stream.pk_column.lower()}
    return tuple(each for each in conditions if each.column.lower() in columns)


@dataclass(frozen=True)
class OpenRows:
    db: Database
    stream: StreamConfig
    recheck: Conditions
    started_at: datetime
    """When this run's first page was read, by the warehouse's clock."""

    def note(self, rows: Rows) -> None:
        if not (rows and read_by_the_schema(self.stream, self.recheck)):
            return
        results = ([_may_meet(c, value) for value in rows.column(c.column)] for c in self.recheck)
        keys = map(parse_key, rows.column(self.stream.pk_column))
        meeting = {k for k, *met in zip(keys, *results, strict=True) if k is not None and all(met)}
        if meeting:
            recheck_keys.add(self.db, self.stream.name, sorted(meeting))

    def forget_closed(self) -> None:
        """In the publish of a run that rechecked, or read in full."""
        recheck_keys.drop_older(self.db, self.stream.name, self.started_at)


def _may_meet(condition: Condition, value: str) -> bool:
    if condition.operator == EMPTY:
        return not sanitize(value)
    return holds(condition, value) is not False
