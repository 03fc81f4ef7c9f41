"""Keys that may have been deleted, and must be looked up in IXC.

If IXC returns the row, it is staged again. If IXC confirms that it is absent, the publish removes
it.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime

from psycopg2 import sql

from ixc_assets.keys import BEFORE_FIRST, Span
from ixc_assets.warehouse.db.tables import StreamTables, count_rows
from ixc_assets.warehouse.staging.known_keys import KnownKeys
from ixc_assets.warehouse.staging.staging_tables import ABSENT, Staging

_GONE = "(SELECT key FROM {absent} WHERE NOT left_filter)"


class DeleteCandidates:
    def __init__(self, staging: Staging, tables: StreamTables, known_keys: KnownKeys) -> None:
        self._db = staging.db
        self._staging = staging
        self._tables = tables
        self._known_keys = known_keys
        self._gone = self._db.compose(_GONE, absent=ABSENT)

    @property
    def remaining_keys(self) -> KnownKeys:
        """The known keys, without those that IXC has confirmed to be absent."""
        query = """SELECT k FROM ({known}) known
                   WHERE NOT EXISTS (SELECT FROM {absent} a WHERE a.key = known.k AND confirmed)"""
        return KnownKeys(self._db, self._db.compose(query, known=self._known_keys, absent=ABSENT))

    def add(self, keys: sql.Composable, *, left_filter: bool = False) -> None:
        """`keys` is a query."""
        self._db.run(
            """INSERT INTO {absent} SELECT k, false, {left} FROM ({keys}) keys(k) WHERE k IS NOT NULL
               ON CONFLICT DO NOTHING""",
            absent=ABSENT,
            keys=keys,
            left=left_filter,
        )

    def reopen(self, keys: Iterable[int]) -> None:
        """Adds the keys, and takes back the confirmation of any that has one."""
        self._db.run(
            "INSERT INTO {absent} {keys} ON CONFLICT (key) DO UPDATE SET confirmed = false",
            absent=ABSENT,
            keys=self.as_query(keys),
        )

    def as_query(self, keys: Iterable[int]) -> sql.Composable:
        """The keys as a query."""
        return self._db.compose("SELECT unnest({keys}::bigint[])", keys=list(keys))

    def add_unlisted(self, span: Span, listed: list[int]) -> None:
        query = """SELECT k FROM ({known}) known WHERE k > {span.after} AND k <= {span.through}
                   EXCEPT SELECT unnest({listed}::bigint[])"""
        self.add(self._db.compose(query, known=self._known_keys, span=span, listed=listed))

    def add_unstaged(self, keys: sql.Composable) -> None:
        query = """SELECT k FROM ({keys}) keys(k)
                   WHERE NOT EXISTS (SELECT FROM {s.rows} s WHERE s.{s.rows.key} = keys.k)
                     AND NOT EXISTS (SELECT FROM {s.rejected} WHERE key_value = keys.k)"""
        self.add(self._db.compose(query, keys=keys, s=self._staging))

    def batches(self, size: int, *, confirmed: bool) -> Iterator[list[int]]:
        """Batches of confirmed or unconfirmed keys. Confirmed keys that left the filter are omitted."""
        after = BEFORE_FIRST
        while keys := self._db.values(
            """SELECT key FROM {absent} WHERE key > {after} AND confirmed = {confirmed}
                 AND NOT (confirmed AND left_filter) ORDER BY key LIMIT {size}""",
            absent=ABSENT,
            after=after,
            confirmed=confirmed,
            size=size,
        ):
            after = keys[-1]
            yield keys

    def add_published_since(self, moment: datetime) -> None:
        """For a resumed load: adds the keys that other runs wrote, removed or rejected since it began."""
        query = """SELECT {t.main.key} FROM {t.main} WHERE _synced_at > {moment}
                   UNION SELECT key FROM {etl}.deleted_rows
                   WHERE client = {client} AND stream = {t.stream} AND deleted_at > {moment}
                   UNION SELECT key_value FROM {etl}.dead_letters
                   WHERE client = {client} AND stream = {t.stream} AND created_at > {moment}"""
        self.add(self._db.compose(query, t=self._tables, moment=moment))

    def mark_left_filter(self, keys: sql.Composable) -> None:
        """`keys` is a query of rows that have left the filter."""
        query = "UPDATE {absent} SET left_filter = true WHERE key IN ({keys})"
        self._db.run(query, absent=ABSENT, keys=keys)

    def count(self) -> int:
        return count_rows(self._db, ABSENT)

    def count_known(self, span: Span) -> int:
        """How many candidates in the span are still counted among the known keys."""
        if not self.count():
            return 0
        self._db.run("ANALYZE {absent}", absent=ABSENT)
        return int(
            self._db.value(
                """SELECT count(*) FROM {absent} WHERE key > {span.after} AND key <= {span.through}
                   AND key IN (SELECT k FROM ({known}) known
                               WHERE k > {span.after} AND k <= {span.through})""",
                absent=ABSENT,
                known=self._known_keys,
                span=span,
            )
        )

    def rows_to_delete(self) -> int:
        """How many of the table's rows would be deleted, not counting those that left the filter."""
        if not (self._tables.exists and self.count()):
            return 0
        query = "ANALYZE {absent}; SELECT count(*) FROM {t.live} t WHERE {t.main.key} IN {gone}"
        return int(self._db.value(query, absent=ABSENT, t=self._tables, gone=self._gone))

    def would_empty_the_table(self) -> bool:
        return not self._db.value(
            """SELECT EXISTS (SELECT FROM {rows}) OR EXISTS (
                   SELECT FROM {t.live} t
                   WHERE NOT EXISTS (SELECT FROM {absent} a WHERE a.key = t.{t.main.key}))""",
            rows=self._staging.rows,
            t=self._tables,
            absent=ABSENT,
        )

    def largest_lost_group(self, column: str, more_than: int, span: Span) -> int:
        """Groups the span's rows by the column. Returns the size of the largest group that loses
        every row. 0 and null are not groups, because they mean that a row has no branch."""
        return int(
            self._db.value(
                """SELECT coalesce(max(n), 0) FROM (
                       SELECT {column}::text AS value, count(*) AS n FROM {t.live} t
                       WHERE {t.main.key} IN {gone} AND {column}::text <> '0'
                       GROUP BY 1 HAVING count(*) > {more_than}) lost
                   WHERE NOT EXISTS (SELECT FROM {rows} s WHERE s.{column}::text = lost.value)
                     AND NOT EXISTS (
                         SELECT FROM {t.live} t WHERE t.{t.main.key} > {span.after}
                           AND t.{column}::text = lost.value AND NOT EXISTS (
                             SELECT FROM {absent} a WHERE a.key = t.{t.main.key}))""",
                column=sql.Identifier(column),
                t=self._tables,
                rows=self._staging.rows,
                gone=self._gone,
                absent=ABSENT,
                more_than=more_than,
                span=span,
            )
        )

    def clear(self) -> None:
        self._db.run("TRUNCATE {absent}", absent=ABSENT)
