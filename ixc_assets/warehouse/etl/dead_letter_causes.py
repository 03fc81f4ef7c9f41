"""Groups a stream's dead letters by cause. The causes contain no row values."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from ixc_assets.records.validation_messages import describe_error
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl.dead_letters import IS_OPEN, count_open

_MAX_CAUSES = 10
_SAMPLES = 5
_MAX_MESSAGES = 2000
"""A validator that quotes values writes a different message for each row. Messages beyond this
limit are grouped by field and error type."""

_GROUPS = f"""
    WITH failures AS (
        SELECT DISTINCT id, left(key, 19) AS key, key_value, e -> 'loc' ->> 0 AS field,
               e ->> 'type' AS kind, e ->> 'msg' AS message,
               coalesce(btrim(record ->> (e -> 'loc' ->> 0)), '') = '' AS empty
        FROM {{etl}}.dead_letters, jsonb_array_elements(errors) e WHERE {IS_OPEN}
    ), messages AS (
        SELECT field, kind, message, empty, count(*) AS total, min(id) AS one, max(id) AS other,
               (array_agg(key ORDER BY key_value))[:{_SAMPLES}] AS keys,
               row_number() OVER (ORDER BY count(*) DESC, min(key_value)) AS rank
        FROM failures GROUP BY 1, 2, 3, 4
    )
    SELECT field, kind, message, empty, total, keys,
           (SELECT jsonb_agg(record) FROM {{etl}}.dead_letters WHERE id IN (one, other)) AS records
    FROM messages WHERE rank <= {_MAX_MESSAGES}
    UNION ALL
    SELECT field, kind, NULL, false, sum(total)::bigint, (array_agg(keys[1]))[:{_SAMPLES}], NULL
    FROM messages WHERE rank > {_MAX_MESSAGES} GROUP BY 1, 2
"""


@dataclass(frozen=True)
class Cause:
    text: str
    field: str
    error: str
    letters: int
    """How many dead letters have this cause. The name is a key of `dead-letters --json`."""
    sample_keys: list[str]


@dataclass(frozen=True)
class OpenDeadLetters:
    """Contains no row values except keys, so it is safe to show anywhere."""

    count: int
    causes: list[Cause]


def summarize(db: Database, stream_name: str) -> OpenDeadLetters:
    count = count_open(db, stream_name)
    by_text = defaultdict(list)
    for group in db.rows(_GROUPS, stream=stream_name) if count else ():
        text = describe_error(
            group.field, group.kind, group.message, group.empty, group.records or []
        )
        by_text[text].append(group)
    causes = [_cause(text, groups) for text, groups in by_text.items()]
    causes.sort(key=lambda cause: (-cause.letters, cause.text))
    return OpenDeadLetters(count, causes[:_MAX_CAUSES])


def list_dead_letters(db: Database, stream_name: str, limit: int) -> list[dict[str, Any]]:
    rows = db.rows(
        f"""SELECT key, errors, record, created_at, run_id FROM {{etl}}.dead_letters WHERE {IS_OPEN}
            ORDER BY key_value, key LIMIT {{limit}}""",
        stream=stream_name,
        limit=limit,
    )
    return [
        {
            "key": row.key,
            "errors": [_safe_error(error, row.record) for error in row.errors],
            "created_at": row.created_at,
            "run_id": row.run_id,
        }
        for row in rows
    ]


def _cause(text: str, groups: list[Any]) -> Cause:
    keys = sorted({key for group in groups for key in group.keys}, key=lambda k: (len(k), k))
    total = sum(group.total for group in groups)
    return Cause(text, groups[0].field or "(row)", groups[0].kind, total, keys[:_SAMPLES])


def _safe_error(error: dict[str, Any], record: dict[str, Any]) -> dict[str, Any]:
    # After its first item, a location may contain keys from JSON inside the row.
    location = error["loc"][:1]
    field = str(location[0]) if location else None
    empty = not str(record.get(field or "") or "").strip()
    text = describe_error(field, error["type"], error["msg"], empty, [record])
    return {"loc": location, "type": error["type"], "msg": text}
