"""`etl.dead_letters`: one open dead letter for each source row that could not be loaded."""

from collections.abc import Callable

from psycopg2 import sql

from ixc_assets.records.validation import WITHHELD
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.staging.staging_tables import ABSENT, Staging
from ixc_assets.warehouse.target.schema_evolution import DIGEST

_THIS_STREAM = "client = {client} AND stream = {stream}"
IS_OPEN = f"{_THIS_STREAM} AND resolved_at IS NULL"
_JUST_OPENED = "created_at = now()"
"""True for the dead letters that this transaction opened."""
# The errors without their messages or nested locations, because both may quote a row's value.
_WITHOUT_MESSAGES = """(
    SELECT jsonb_agg(e || jsonb_build_object(
        'msg', {withheld}, 'loc', jsonb_path_query_array(e, '$.loc[0]')))
    FROM jsonb_array_elements(errors) e)"""


def write_dead_letters(staging: Staging, stream: str, run_id: int, *, read_everything: bool) -> int:
    """Opens, updates and resolves dead letters during a publish. Returns how many it opened."""
    db = staging.db
    staging.forget_checksums_of_rejected()
    db.run(
        f"""UPDATE {{etl}}.dead_letters d SET resolved_at = now() WHERE {IS_OPEN}
            AND EXISTS (SELECT FROM {{rows}} s WHERE s.{{rows.key}} = d.key_value)""",
        stream=stream,
        rows=staging.rows,
    )
    gone = "key_value IN (SELECT key FROM {absent} WHERE confirmed)"
    if read_everything:
        gone = """NOT EXISTS (SELECT FROM {rows} s WHERE s.{rows.key} = d.key_value)
                  AND NOT EXISTS (SELECT FROM {rejected} WHERE key = d.key)"""
    # When IXC deletes a row, its values are erased from its dead letters, including resolved ones.
    db.run(
        f"""UPDATE {{etl}}.dead_letters d
            SET resolved_at = coalesce(resolved_at, now()), record = '{{{{}}}}', errors = {_WITHOUT_MESSAGES}
            WHERE {_THIS_STREAM} AND (resolved_at IS NULL OR record <> '{{{{}}}}') AND {gone}""",
        stream=stream,
        absent=ABSENT,
        rows=staging.rows,
        rejected=staging.rejected,
        withheld=WITHHELD,
    )
    opened = db.value(
        f"""WITH written AS (
                INSERT INTO {{etl}}.dead_letters (run_id, client, stream, key, key_value, record, errors)
                SELECT {{run}}, {{client}}, {{stream}}, key, key_value, record, errors FROM {{rejected}}
                ON CONFLICT (client, stream, key) WHERE resolved_at IS NULL DO UPDATE
                SET run_id = excluded.run_id, record = excluded.record, errors = excluded.errors
                RETURNING created_at)
            SELECT count(*) FROM written WHERE {_JUST_OPENED}""",
        stream=stream,
        rejected=staging.rejected,
        run=run_id,
    )
    return int(opened)


def erase(db: Database, chosen: sql.Composable) -> None:
    """Empties the dead letters `t` that meet the test."""
    db.run(
        f"""UPDATE {{etl}}.dead_letters t SET record = '{{{{}}}}', errors = {_WITHOUT_MESSAGES}
            WHERE {{chosen}}""",
        chosen=chosen,
        withheld=WITHHELD,
    )


def count_open(db: Database, stream: str) -> int:
    return int(
        db.value(f"SELECT count(*) FROM {{etl}}.dead_letters WHERE {IS_OPEN}", stream=stream)
    )


def count_keyless(db: Database, stream: str) -> int:
    query = f"SELECT count(*) FROM {{etl}}.dead_letters WHERE {IS_OPEN} AND key_value IS NULL"
    return int(db.value(query, stream=stream))


def open_keys(db: Database, stream: str) -> sql.Composable:
    """A query of one column, `k`."""
    return db.compose(
        f"SELECT key_value AS k FROM {{etl}}.dead_letters WHERE {IS_OPEN}", stream=stream
    )


def scrub(db: Database, stream: str, may_keep: Callable[[str, bool], bool]) -> None:
    """Removes private columns from a stream's open and resolved dead letters, with their messages.

    `may_keep` receives a column, and whether all its values in the dead letters are hashes. Dead
    letters that were just opened are skipped: they follow the current settings, and may be
    millions.
    """
    earlier = f"{_THIS_STREAM} AND NOT {_JUST_OPENED}"

    def is_hashed(ixc_name: str) -> bool:
        has_plain_text = f"""SELECT true FROM {{etl}}.dead_letters WHERE {earlier}
                       AND record ->> {{ixc_name}} <> '' AND record ->> {{ixc_name}} !~ {{digest}} LIMIT 1"""
        return not db.value(has_plain_text, stream=stream, ixc_name=ixc_name, digest=DIGEST)

    ixc_names = db.values(
        f"SELECT DISTINCT jsonb_object_keys(record) FROM {{etl}}.dead_letters WHERE {earlier}",
        stream=stream,
    )
    if private := [
        ixc_name
        for ixc_name in ixc_names
        if not (may_keep(ixc_name, False) or (may_keep(ixc_name, True) and is_hashed(ixc_name)))
    ]:
        db.run(
            f"""UPDATE {{etl}}.dead_letters
                SET record = record - {{private}}::text[], errors = {_WITHOUT_MESSAGES}
                WHERE {earlier} AND record ?| {{private}}::text[]""",
            stream=stream,
            private=private,
            withheld=WITHHELD,
        )
