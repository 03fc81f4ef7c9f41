"""The keys that the warehouse holds, to set against IXC's counts. A dead letter counts as held."""

from ixc_assets.keys import BEFORE_FIRST, Span
from ixc_assets.warehouse.database import Database
from ixc_assets.warehouse.staging import Staging
from ixc_assets.warehouse.target import Target

_IN_TABLE = "SELECT {key} AS k FROM {table}"
_IN_STAGED = "SELECT {key} AS k FROM {staged}"
_IN_REJECTED = "SELECT key_value AS k FROM {rejected}"
_IN_LETTERS = """SELECT key_value AS k FROM {etl}.dead_letters
                 WHERE client = {client} AND stream = {stream} AND resolved_at IS NULL"""


class Holdings:
    """Reads only. Templates on its `db` may also use `{held}`, a query of one column `k`."""

    def __init__(self, db: Database, *parts: str) -> None:
        self._parts = parts
        self.db = db.bound(held=db.compose(" UNION ALL ".join(parts)))

    @classmethod
    def published(cls, target: Target) -> "Holdings":
        if not target.exists:
            return cls(target.db, _IN_LETTERS)
        return cls(target.db, _IN_TABLE, _not_in_table(_IN_LETTERS))

    @classmethod
    def after(cls, staging: Staging) -> "Holdings":
        """What will be held once the staged rows are published, if nothing is removed."""
        if staging.full:
            return cls(staging.db, _IN_STAGED, _IN_REJECTED)
        others = " UNION ".join([_IN_STAGED, _IN_REJECTED, _IN_LETTERS])
        return cls(staging.db, _IN_TABLE, _not_in_table(others))

    def count(self, span: Span) -> int:
        query = "SELECT count(*) FROM ({held}) held WHERE k > {after} AND k <= {through}"
        return int(self.db.value(query, **span._asdict()))

    def greatest(self) -> int:
        found = [self.db.value(f"SELECT max(k) FROM ({part}) part") for part in self._parts]
        return int(max((key for key in found if key is not None), default=BEFORE_FIRST))

    def nth(self, span: Span, position: int) -> int | None:
        """The key at that position in the span, from 1."""
        key: int | None = self.db.value(
            """SELECT k FROM ({held}) held WHERE k > {after} AND k <= {through}
               ORDER BY k OFFSET {skipped} LIMIT 1""",
            skipped=position - 1,
            **span._asdict(),
        )
        return key


def _not_in_table(others: str) -> str:
    return f"""SELECT k FROM ({others}) others
               WHERE NOT EXISTS (SELECT FROM {{table}} t WHERE t.{{key}} = others.k)"""
