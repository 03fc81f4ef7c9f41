"""Why a stream's rows are dead letters, in words that are safe to show anywhere."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from ixc_assets.records.wording import in_words
from ixc_assets.warehouse.db.connection import Database

_OPEN = "client = {client} AND stream = {stream} AND resolved_at IS NULL"
_MOST_CAUSES = 10
_SAMPLES = 5
_MOST_MESSAGES = 2000
"""A validator that quotes values writes a message for each row. Those past this are lumped."""

_GROUPS = f"""
    WITH faults AS (
        SELECT DISTINCT id, left(key, 19) AS key, key_value, e -> 'loc' ->> 0 AS field,
               e ->> 'type' AS kind, e ->> 'msg' AS message,
               coalesce(btrim(record ->> (e -> 'loc' ->> 0)), '') = '' AS empty
        FROM {{etl}}.dead_letters, jsonb_array_elements(errors) e WHERE {_OPEN}
    ), messages AS (
        SELECT field, kind, message, empty, count(*) AS letters, min(id) AS one, max(id) AS other,
               (array_agg(key ORDER BY key_value))[:{_SAMPLES}] AS keys,
               row_number() OVER (ORDER BY count(*) DESC, min(key_value)) AS rank
        FROM faults GROUP BY 1, 2, 3, 4
    )
    SELECT field, kind, message, empty, letters, keys,
           (SELECT jsonb_agg(record) FROM {{etl}}.dead_letters WHERE id IN (one, other)) AS records
    FROM messages WHERE rank <= {_MOST_MESSAGES}
    UNION ALL
    SELECT field, kind, NULL, false, sum(letters)::bigint, (array_agg(keys[1]))[:{_SAMPLES}], NULL
    FROM messages WHERE rank > {_MOST_MESSAGES} GROUP BY 1, 2
"""


@dataclass(frozen=True)
class Cause:
    text: str
    field: str
    error: str
    letters: int
    sample_keys: list[str]


@dataclass(frozen=True)
class OpenDeadLetters:
    """Holds no row value but keys, so it is safe to show anywhere."""

    count: int
    causes: list[Cause]


def summarize(db: Database, stream_name: str) -> OpenDeadLetters:
    count = db.value(f"SELECT count(*) FROM {{etl}}.dead_letters WHERE {_OPEN}", stream=stream_name)
    by_text = defaultdict(list)
    for group in db.rows(_GROUPS, stream=stream_name) if count else ():
        text = in_words(group.field, group.kind, group.message, group.empty, group.records or [])
        by_text[text].append(group)
    causes = [_cause(text, groups) for text, groups in by_text.items()]
    causes.sort(key=lambda cause: (-cause.letters, cause.text))
    return OpenDeadLetters(count, causes[:_MOST_CAUSES])


def list_dead_letters(db: Database, stream_name: str, most: int) -> list[dict[str, Any]]:
    rows = db.rows(
        f"""SELECT key, errors, record, created_at, run_id FROM {{etl}}.dead_letters WHERE {_OPEN}
            ORDER BY key_value, key LIMIT {{most}}""",
        stream=stream_name,
        most=most,
    )
    return [
        {
            "key": row.key,
            "errors": [_worded(error, row.record) for error in row.errors],
            "created_at": row.created_at,
            "run_id": row.run_id,
        }
        for row in rows
    ]


def _cause(text: str, groups: list[Any]) -> Cause:
    keys = sorted({key for group in groups for key in group.keys}, key=lambda k: (len(k), k))
    letters = sum(group.letters for group in groups)
    return Cause(text, groups[0].field or "(row)", groups[0].kind, letters, keys[:_SAMPLES])


def _worded(error: dict[str, Any], record: dict[str, Any]) -> dict[str, Any]:
    # Past its first step, a location may be a key of the row's own JSON.
    location = error["loc"][:1]
    field = str(location[0]) if location else None
    empty = not str(record.get(field or "") or "").strip()
    text = in_words(field, error["type"], error["msg"], empty, [record])
    return {"loc": location, "type": error["type"], "msg": text}
