"""`etl.dead_letters`: one open letter for each source row that could not be loaded."""

from collections.abc import Callable
from typing import Any

from ixc_assets.records.validation import WITHHELD
from ixc_assets.warehouse.database import Database
from ixc_assets.warehouse.staging import Staging

_OPEN = "client = {client} AND stream = {stream} AND resolved_at IS NULL"


def file_letters(staging: Staging, run_id: int) -> int:
    """Opens, refreshes and resolves letters for a publish. Returns how many it opened."""
    db = staging.db
    db.run(
        f"""UPDATE {{etl}}.dead_letters d SET resolved_at = now() WHERE {_OPEN}
            AND EXISTS (SELECT FROM {{staged}} s WHERE s.{{key}} = d.key_value);
            UPDATE {{etl}}.dead_letters SET resolved_at = now() WHERE {_OPEN}
            AND key_value IN (SELECT key FROM {{absent}} WHERE confirmed)"""
    )
    if staging.full:
        db.run(
            f"""UPDATE {{etl}}.dead_letters d SET resolved_at = now() WHERE {_OPEN}
                AND key_value IS NULL AND NOT EXISTS (SELECT FROM {{rejected}} WHERE key = d.key)"""
        )
    before = count_open(db)
    db.run(
        """INSERT INTO {etl}.dead_letters (run_id, client, stream, key, key_value, record, errors)
           SELECT {run}, {client}, {stream}, key, key_value, record, errors FROM {rejected}
           ON CONFLICT (client, stream, key) WHERE resolved_at IS NULL DO UPDATE
           SET run_id = excluded.run_id, record = excluded.record, errors = excluded.errors""",
        run=run_id,
    )
    return count_open(db) - before


def count_open(db: Database) -> int:
    return int(db.value(f"SELECT count(*) FROM {{etl}}.dead_letters WHERE {_OPEN}"))


def open_keys(db: Database, after: int, most: int) -> list[int]:
    return db.values(
        f"""SELECT key_value FROM {{etl}}.dead_letters WHERE {_OPEN} AND key_value > {{after}}
            ORDER BY key_value LIMIT {{most}}""",
        after=after,
        most=most,
    )


def list_open(db: Database, most: int) -> list[dict[str, Any]]:
    rows = db.rows(
        f"""SELECT key, errors, created_at, run_id FROM {{etl}}.dead_letters WHERE {_OPEN}
            ORDER BY key_value, key LIMIT {{most}}""",
        most=most,
    )
    return [row._asdict() for row in rows]


def scrub(db: Database, is_private: Callable[[str], bool]) -> None:
    """Takes columns out of a stream's letters, resolved ones too, with any message about them."""
    mine = "client = {client} AND stream = {stream}"
    listed = db.values(
        f"SELECT DISTINCT jsonb_object_keys(record) FROM {{etl}}.dead_letters WHERE {mine}"
    )
    if private := list(filter(is_private, listed)):
        db.run(
            f"""UPDATE {{etl}}.dead_letters SET record = record - {{private}}::text[], errors = (
                    SELECT jsonb_agg(e || jsonb_build_object(
                        'msg', {{withheld}}, 'loc', jsonb_path_query_array(e, '$.loc[0]')))
                    FROM jsonb_array_elements(errors) e)
                WHERE {mine} AND record ?| {{private}}::text[]""",
            private=private,
            withheld=WITHHELD,
        )
