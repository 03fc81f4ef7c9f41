"""Keys that IXC seems to have deleted. Publishing removes only those that were confirmed."""

from ixc_assets.keys import Span
from ixc_assets.warehouse.holdings import Holdings
from ixc_assets.warehouse.staging import Staging


class Absences:
    def __init__(self, staging: Staging) -> None:
        self._staging = staging
        self._db = Holdings.after(staging).db

    def suspect(self, keys: list[int]) -> None:
        self._db.run(
            "INSERT INTO {absent} SELECT unnest({keys}::bigint[]) ON CONFLICT DO NOTHING", keys=keys
        )

    def suspect_unlisted(self, span: Span, listed: list[int]) -> None:
        self._db.run(
            """INSERT INTO {absent}
               SELECT k FROM ({held}) held WHERE k > {after} AND k <= {through}
               EXCEPT SELECT unnest({listed}::bigint[]) ON CONFLICT DO NOTHING""",
            listed=listed,
            **span._asdict(),
        )

    def suspect_orphans(self) -> None:
        """For a full load: whatever was published before and is not staged now."""
        self._db.run(
            """INSERT INTO {absent} SELECT k FROM ({before}) old
               WHERE k IS NOT NULL AND NOT EXISTS (SELECT FROM {staged} s WHERE s.{key} = old.k)
                 AND NOT EXISTS (SELECT FROM {rejected} WHERE key_value = old.k)
               ON CONFLICT DO NOTHING""",
            before=Holdings.published(self._staging.target).db.compose("{held}"),
        )

    def unconfirmed(self, after: int, most: int) -> list[int]:
        return self._db.values(
            """SELECT key FROM {absent} WHERE key > {after} AND NOT confirmed
               ORDER BY key LIMIT {most}""",
            after=after,
            most=most,
        )

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM {absent}"))

    def still_held(self, span: Span) -> int:
        """How many of the span's absent keys `Holdings.after` goes on counting."""
        if not self.count():
            return 0
        return int(
            self._db.value(
                """SELECT count(*) FROM {absent} WHERE key > {after} AND key <= {through}
                   AND key IN (SELECT k FROM ({held}) held WHERE k > {after} AND k <= {through})""",
                **span._asdict(),
            )
        )

    def rows_at_stake(self) -> int:
        if not self._staging.target.exists:
            return 0
        self._db.run("ANALYZE {absent}")
        return int(
            self._db.value("SELECT count(*) FROM {absent} a JOIN {table} t ON t.{key} = a.key")
        )

    def forget(self) -> None:
        self._db.run("TRUNCATE {absent}")
