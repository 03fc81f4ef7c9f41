"""`etl.dead_letters`: one open letter for each source row that could not be loaded."""

from collections.abc import Callable

from psycopg2 import sql

from ixc_assets.records.validation import WITHHELD
from ixc_assets.warehouse.database import Database
from ixc_assets.warehouse.reshape import DIGEST
from ixc_assets.warehouse.staging import ABSENT, Staging

_MINE = "client = {client} AND stream = {stream}"
_OPEN = f"{_MINE} AND resolved_at IS NULL"
# A message may quote a value, and so may a location below the field.
_WITHOUT_MESSAGES = """(
    SELECT jsonb_agg(e || jsonb_build_object(
        'msg', {withheld}, 'loc', jsonb_path_query_array(e, '$.loc[0]')))
    FROM jsonb_array_elements(errors) e)"""


def file_letters(staging: Staging, stream: str, run_id: int, *, read_everything: bool) -> int:
    """Opens, refreshes and resolves letters for a publish. Returns how many it opened."""
    db = staging.db
    db.run(
        f"""UPDATE {{etl}}.dead_letters d SET resolved_at = now() WHERE {_OPEN}
            AND EXISTS (SELECT FROM {{rows}} s WHERE s.{{rows.key}} = d.key_value)""",
        stream=stream,
        rows=staging.rows,
    )
    gone = "key_value IN (SELECT key FROM {absent} WHERE confirmed)"
    if read_everything:
        gone = """NOT EXISTS (SELECT FROM {rows} s WHERE s.{rows.key} = d.key_value)
                  AND NOT EXISTS (SELECT FROM {rejected} WHERE key = d.key)"""
    # What IXC has deleted, no letter keeps, not even one that was resolved long ago.
    db.run(
        f"""UPDATE {{etl}}.dead_letters d
            SET resolved_at = coalesce(resolved_at, now()), record = '{{{{}}}}', errors = {_WITHOUT_MESSAGES}
            WHERE {_MINE} AND (resolved_at IS NULL OR record <> '{{{{}}}}') AND {gone}""",
        stream=stream,
        absent=ABSENT,
        rows=staging.rows,
        rejected=staging.rejected,
        withheld=WITHHELD,
    )
    before = count_open(db, stream)
    db.run(
        """INSERT INTO {etl}.dead_letters (run_id, client, stream, key, key_value, record, errors)
           SELECT {run}, {client}, {stream}, key, key_value, record, errors FROM {rejected}
           ON CONFLICT (client, stream, key) WHERE resolved_at IS NULL DO UPDATE
           SET run_id = excluded.run_id, record = excluded.record, errors = excluded.errors""",
        stream=stream,
        rejected=staging.rejected,
        run=run_id,
    )
    return count_open(db, stream) - before


def count_open(db: Database, stream: str) -> int:
    return int(db.value(f"SELECT count(*) FROM {{etl}}.dead_letters WHERE {_OPEN}", stream=stream))


def count_keyless(db: Database, stream: str) -> int:
    query = f"SELECT count(*) FROM {{etl}}.dead_letters WHERE {_OPEN} AND key_value IS NULL"
    return int(db.value(query, stream=stream))


def open_keys(db: Database, stream: str) -> sql.Composable:
    """A query of one column, `k`."""
    return db.compose(
        f"SELECT key_value AS k FROM {{etl}}.dead_letters WHERE {_OPEN}", stream=stream
    )


def scrub(db: Database, stream: str, may_keep: Callable[[str, bool], bool]) -> None:
    """Takes columns out of a stream's letters, resolved ones too, with any message about them.

    `may_keep` is given a column, and whether all its values in the letters are hashes.
    """
    found = db.rows(
        f"""SELECT field.key, bool_and(coalesce(field.value, '') = '' OR field.value ~ {{digest}})
            FROM {{etl}}.dead_letters, jsonb_each_text(record) field WHERE {_MINE} GROUP BY 1""",
        stream=stream,
        digest=DIGEST,
    )
    if private := [source for source, is_hashed in found if not may_keep(source, is_hashed)]:
        db.run(
            f"""UPDATE {{etl}}.dead_letters
                SET record = record - {{private}}::text[], errors = {_WITHOUT_MESSAGES}
                WHERE {_MINE} AND record ?| {{private}}::text[]""",
            stream=stream,
            private=private,
            withheld=WITHHELD,
        )
