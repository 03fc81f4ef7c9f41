"""Read-only queries on the stored rows, which are in the table or in a resumed load."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from psycopg2 import sql

from ixc_assets.config.conditions import Conditions
from ixc_assets.records.sanitize import parse_timestamp
from ixc_assets.warehouse.db.connection import Database, names
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.target.sql_conditions import Matcher


@dataclass(frozen=True)
class StoredRows:
    db: Database
    rows: sql.Composable
    key: sql.Identifier
    matcher: Matcher
    timestamp_column: str | None

    @property
    def timestamp(self) -> sql.Composable:
        """The update timestamp as text, because its column may have any type."""
        name = self.matcher.names.get(self.timestamp_column or "", "")
        column = sql.Identifier("t", name) if name in self.matcher.types else sql.SQL("NULL")
        return sql.SQL('{}::text COLLATE "C"').format(column)

    @property
    def every_key(self) -> sql.Composable:
        return self._keys(sql.SQL("true"))

    def keys_within(self, conditions: Conditions) -> sql.Composable:
        return self._keys(self.matcher.all_of(conditions))

    def keys_outside(self, conditions: Conditions) -> sql.Composable:
        return self._keys(sql.SQL("NOT {}").format(self.matcher.all_of(conditions)))

    def keys_like(
        self, examples: sql.Composable, changed: Conditions, conditions: Conditions
    ) -> sql.Composable:
        """Like `keys_within`, for a stream whose pydantic schema rewrites the columns in `changed`.

        The stored values cannot be tested directly, so they are compared with those of `examples`,
        which are rows known to meet the conditions.
        """
        columns = [self.matcher.names[condition.column] for condition in changed]
        others = tuple(condition for condition in conditions if condition not in changed)
        test = self.db.compose(
            "{others} AND ROW({stored})::text IN (SELECT ROW({listed})::text FROM {examples} s)",
            others=self.matcher.all_of(others) if others else True,
            stored=names(columns, "t"),
            listed=names(columns, "s"),
            examples=examples,
        )
        return self._keys(test)

    def timestamps_of(self, keys: Sequence[int], staged: Table) -> dict[int, str]:
        return dict(
            self.db.rows(
                """SELECT t.{h.key} AS key, {h.timestamp} AS at FROM {rows} t
                   WHERE t.{h.key} = ANY({keys}::bigint[]) AND {h.timestamp} IS NOT NULL""",
                h=self,
                rows=staged,
                keys=list(keys),
            )
        )

    def latest(self, skipped: int, limit: int, until: datetime) -> dict[int, str]:
        return dict(
            self.db.rows(
                """SELECT t.{h.key} AS key, {h.timestamp} AS at FROM {h.rows} t WHERE {h.timestamp} <= {until}
                   ORDER BY 2 DESC, 1 DESC OFFSET {skipped} LIMIT {limit}""",
                h=self,
                until=str(until),
                skipped=skipped,
                limit=limit,
            )
        )

    def newest_timestamp(self, until: datetime) -> datetime | None:
        return parse_timestamp(next(iter(self.latest(0, 1, until).values()), ""))

    def count_restaged(self, staged: Table, conditions: Conditions) -> int:
        """Counts the rows whose stored version meets the conditions and whose staged version does not."""
        return int(
            self.db.value(
                """SELECT count(*) FROM {staged} s JOIN {h.rows} t ON t.{h.key} = s.{h.key}
                   WHERE {then} AND {now} IS NOT true""",
                h=self,
                staged=staged,
                then=self.matcher.all_of(conditions),
                now=self.matcher.all_of(conditions, "s"),
            )
        )

    def _keys(self, test: sql.Composable) -> sql.Composable:
        return self.db.compose("SELECT t.{h.key} FROM {h.rows} t WHERE {test}", h=self, test=test)
