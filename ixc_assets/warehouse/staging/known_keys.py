"""The keys that the warehouse has, dead letters included, to compare with IXC's counts."""

from collections.abc import Iterable
from dataclasses import replace

from psycopg2 import sql

from ixc_assets.checksums import BLOCK_BITS
from ixc_assets.config.conditions import Conditions
from ixc_assets.keys import BEFORE_FIRST, Span
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import StreamTables, column_types
from ixc_assets.warehouse.etl import dead_letters
from ixc_assets.warehouse.staging.staging_tables import ABSENT, Staging
from ixc_assets.warehouse.target.stored_rows import StoredRows


class KnownKeys:
    """Read-only. In a SQL template, it is a query of one column, `k`."""

    def __init__(self, db: Database, *parts: sql.Composable) -> None:
        self._db = db
        self._parts = parts
        self.as_sql = sql.SQL(" UNION ALL ").join(parts)

    @classmethod
    def published(cls, db: Database, tables: StreamTables) -> "KnownKeys":
        return cls._table_and(db, tables, dead_letters.open_keys(db, tables.stream))

    @classmethod
    def staged(cls, staging: Staging) -> "KnownKeys":
        rows = staging.db.compose("SELECT {t.key} AS k FROM {t}", t=staging.rows)
        rejected = staging.db.compose("SELECT key_value AS k FROM {t}", t=staging.rejected)
        return cls(staging.db, rows, rejected)

    @classmethod
    def merged(cls, staging: Staging, tables: StreamTables) -> "KnownKeys":
        """The keys that will be known after the staged rows are published, if nothing is removed."""
        others = [*cls.staged(staging)._parts, dead_letters.open_keys(staging.db, tables.stream)]
        return cls._table_and(staging.db, tables, sql.SQL(" UNION ").join(others))

    @classmethod
    def of(cls, db: Database, keys: sql.Composable) -> "KnownKeys":
        return cls(db, db.compose("SELECT k FROM ({keys}) keys(k)", keys=keys))

    @classmethod
    def meeting(cls, stored: StoredRows, staging: Staging, conditions: Conditions) -> "KnownKeys":
        """The rows that will meet the conditions once the staged ones are published."""
        matcher = replace(stored.matcher, types=column_types(staging.db, staging.rows))
        staged = replace(stored, rows=staging.rows.as_sql, matcher=matcher)
        keys = staging.db.compose(
            """SELECT k FROM ({known}) known(k)
               WHERE NOT EXISTS (SELECT FROM {rows} s WHERE s.{rows.key} = known.k)
                 AND k NOT IN (SELECT key FROM {absent} WHERE confirmed)
               UNION ALL {staged}""",
            known=stored.keys_within(conditions),
            staged=staged.keys_within(conditions),
            rows=staging.rows,
            absent=ABSENT,
        )
        return cls.of(staging.db, keys)

    @classmethod
    def _table_and(cls, db: Database, tables: StreamTables, others: sql.Composable) -> "KnownKeys":
        if not tables.exists:
            return cls(db, db.compose("SELECT k FROM ({others}) others", others=others))
        in_table = "SELECT {t.main.key} AS k FROM {t.live} t"
        not_in_table = """SELECT k FROM ({others}) others
                          WHERE NOT EXISTS (SELECT FROM {t.live} t WHERE t.{t.main.key} = others.k)"""
        return cls(
            db, db.compose(in_table, t=tables), db.compose(not_in_table, t=tables, others=others)
        )

    def count(self, span: Span) -> int:
        query = (
            "SELECT count(*) FROM ({known}) known WHERE k > {span.after} AND k <= {span.through}"
        )
        return int(self._db.value(query, known=self, span=span))

    def within(self, spans: Iterable[Span]) -> set[int]:
        query = "SELECT k FROM ({known}) known WHERE k > {span.after} AND k <= {span.through}"
        return {key for span in spans for key in self._db.values(query, known=self, span=span)}

    def by_block(self, spans: Iterable[Span]) -> dict[int, tuple[int, int]]:
        """How many keys each checksum block has, and their sum."""
        query = """SELECT k >> {bits} AS block, count(*), sum(k) FROM ({known}) known
                   WHERE k > {span.after} AND k <= {span.through} GROUP BY 1"""
        return {
            block: (count, int(total))
            for span in spans
            for block, count, total in self._db.rows(query, bits=BLOCK_BITS, known=self, span=span)
        }

    def missing(self, span: Span) -> sql.Composable:
        """A query of the span's keys that the warehouse does not have."""
        return self._db.compose(
            """SELECT generate_series({span.after}::bigint + 1, {span.through})
               EXCEPT SELECT k FROM ({known}) known WHERE k > {span.after} AND k <= {span.through}""",
            known=self,
            span=span,
        )

    def greatest(self) -> int:
        found = [self._db.value("SELECT max(k) FROM ({p}) part", p=part) for part in self._parts]
        return int(max((key for key in found if key is not None), default=BEFORE_FIRST))

    def nth(self, span: Span, position: int) -> int | None:
        """The key at that position in the span, from 1."""
        key: int | None = self._db.value(
            """SELECT k FROM ({known}) known WHERE k > {span.after} AND k <= {span.through}
               ORDER BY k OFFSET {skipped} LIMIT 1""",
            known=self,
            span=span,
            skipped=position - 1,
        )
        return key


def last_keys_span(db: Database, tables: StreamTables, count: int) -> Span:
    """The span of the table's greatest keys, and of any above them."""
    after = db.value(
        "SELECT {t.main.key} AS k FROM {t.live} t ORDER BY 1 DESC OFFSET {count} LIMIT 1",
        t=tables,
        count=count,
    )
    return Span() if after is None else Span(after)
