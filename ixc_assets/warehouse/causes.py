"""Why a stream's rows are dead letters, in words that are safe to show anywhere."""

from dataclasses import dataclass

from ixc_assets.warehouse.database import Database

_OPEN = "client = {client} AND stream = {stream} AND resolved_at IS NULL"
_MOST_CAUSES = 10


@dataclass(frozen=True)
class Cause:
    field: str
    error: str
    letters: int
    sample_keys: list[str]

    @property
    def text(self) -> str:
        return f"{self.field}: {self.error}"


@dataclass(frozen=True)
class OpenLetters:
    """Holds no row value and no error message, so it is safe to show anywhere."""

    count: int
    causes: list[Cause]


def summarize(db: Database, stream_name: str) -> OpenLetters:
    causes = db.rows(
        f"""WITH faults AS (
                SELECT DISTINCT coalesce(e -> 'loc' ->> 0, '(row)') AS field, e ->> 'type' AS error,
                       key, key_value
                FROM {{etl}}.dead_letters, jsonb_array_elements(errors) e WHERE {_OPEN}
            ), ranked AS (
                SELECT *, row_number() OVER (PARTITION BY field, error ORDER BY key_value) AS rank
                FROM faults)
            SELECT field, error, count(*) AS letters,
                   array_agg(left(key, 19) ORDER BY rank) FILTER (WHERE rank <= 5)
            FROM ranked GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT {_MOST_CAUSES}""",
        stream=stream_name,
    )
    count = db.value(f"SELECT count(*) FROM {{etl}}.dead_letters WHERE {_OPEN}", stream=stream_name)
    return OpenLetters(count, [Cause(*cause) for cause in causes])
