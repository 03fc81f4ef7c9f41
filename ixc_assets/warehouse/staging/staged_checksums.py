"""The checksums that a stream will have once its staged rows are published.

They change in the same transactions as the rows, so a checksum never stands for a row that was lost.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

import msgspec
from psycopg2 import sql

from ixc_assets.checksums import block_of
from ixc_assets.keys import Span
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table

_COLUMNS = ["block", "row_count", "total", "by_key"]
_WANTED = "block = ANY({wanted}::bigint[])"
_decode = msgspec.msgpack.Decoder(dict[int, int]).decode


class StagedChecksums:
    def __init__(self, db: Database, table: Table, published: sql.Composable | None) -> None:
        """A staged block replaces its `published` one. A full load starts with none."""
        self.table = table
        self._db = db
        self._blocks = db.compose("SELECT * FROM {table}", table=table)
        if published:
            self._blocks = db.compose(
                """{staged} UNION ALL SELECT * FROM ({published}) p
                   WHERE NOT EXISTS (SELECT FROM {table} s WHERE s.block = p.block)""",
                staged=self._blocks,
                published=published,
                table=table,
            )

    def totals(self, spans: Iterable[Span]) -> dict[int, int]:
        """By block."""
        query = """SELECT block, total FROM ({blocks}) b
                   WHERE block BETWEEN {first} AND {last} AND row_count > 0"""
        return {
            block: int(total)
            for after, through in spans
            for block, total in self._db.rows(
                query, blocks=self._blocks, first=block_of(after + 1), last=block_of(through)
            )
        }

    def of_rows(self, blocks: Collection[int]) -> dict[int, int]:
        return {key: value for rows in self._read(blocks).values() for key, value in rows.items()}

    def add(self, by_key: Mapping[int, int]) -> None:
        if not by_key:
            return
        new = {block: list(keys) for block, keys in groupby(sorted(by_key), block_of)}
        blocks = self._take(new)
        for block, keys in new.items():
            blocks.setdefault(block, {}).update(
                zip(keys, map(by_key.__getitem__, keys), strict=True)
            )
        self._write(blocks)

    def remove(self, keys: Collection[int]) -> None:
        blocks = self._take({block_of(key) for key in keys})
        for key in keys:
            blocks.get(block_of(key), {}).pop(key, None)
        self._write(blocks)

    def _take(self, blocks: Collection[int]) -> dict[int, dict[int, int]]:
        """Also deletes the staged ones, so that they can be written again."""
        return self._read(blocks, f"WITH taken AS (DELETE FROM {{table}} WHERE {_WANTED})")

    def _read(self, blocks: Collection[int], before: str = "") -> dict[int, dict[int, int]]:
        query = f"{before} SELECT block, by_key FROM ({{blocks}}) b WHERE {_WANTED}"
        found = self._db.rows(query, blocks=self._blocks, table=self.table, wanted=list(blocks))
        return {block: _decode(by_key) for block, by_key in found}

    def _write(self, blocks: Mapping[int, Mapping[int, int]]) -> None:
        lines = (
            f"{block}\t{len(rows)}\t{sum(rows.values())}\t\\\\x{msgspec.msgpack.encode(rows).hex()}"
            for block, rows in blocks.items()
        )
        self._db.copy(self.table.as_sql, _COLUMNS, "\n".join(lines).encode())


def create_table(db: Database, table: Table) -> None:
    # Checksums are random, so compressing them would only take time.
    db.run(
        """CREATE TABLE {table} (
               block bigint PRIMARY KEY, row_count integer, total numeric, by_key bytea)
           WITH (autovacuum_enabled = false);
           ALTER TABLE {table} ALTER by_key SET STORAGE EXTERNAL""",
        table=table,
    )
