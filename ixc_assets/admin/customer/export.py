"""Writes a customer's rows to a JSON file. PostgreSQL renders each row, so numbers stay exact."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from psycopg2 import sql

from ixc_assets.admin.customer.search import Found, by_store, find_customer, snapshot
from ixc_assets.admin.customer.stores import Kind, Store
from ixc_assets.admin.customer.versions import Version, is_among
from ixc_assets.catalog.metrics import METRICS
from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import required_streams, table_of
from ixc_assets.errors import ConfigError
from ixc_assets.files import write_whole
from ixc_assets.metrics.table import find_table
from ixc_assets.records.columns import RESCUED
from ixc_assets.warehouse.db.connection import Database, names

_SECTIONS = {
    Kind.HISTORY: "history",
    Kind.REUSED: "reused",
    Kind.STAGING: "unfinished_load",
    Kind.DEAD_LETTERS: "dead_letters",
    Kind.STAGED_DEAD_LETTERS: "dead_letters",
}
_ROW = """(SELECT jsonb_object_agg(key, CASE WHEN key = '_rescued' AND value <> 'null'
                                        THEN value - {secrets}::text[] ELSE value END)
           FROM jsonb_each(to_jsonb(t.*) - {secrets}::text[]))"""
# The message of an error may quote a secret of the same record.
_DEAD_LETTER = """to_jsonb(t.*) - '{{id, run_id, client, stream, key_value}}'::text[]
    || jsonb_build_object('record', record - {secrets}::text[],
                          'errors', CASE WHEN NOT record ?| {secrets}::text[] THEN errors END)"""

_Sections = dict[str, dict[str, list[str]]]
"""The JSON of each row, by stream and section."""


def export(db: Database, client: ClientConfig, customer_id: int, output: Path) -> Found:
    """Writes no file if there are no rows."""
    with snapshot(db):
        found = find_customer(db, client, customer_id)
        sections = _sections(db, found)
        for name, rows in _of_metrics(db, client, found):
            sections[name]["current"] = rows
    if sections:
        heading = {
            "client": client.name,
            "customer_id": customer_id,
            "exported_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "unlinked_tables": found.unlinked,
            "doubtful_rows": {
                store.label: len(rows) for store, rows in by_store(found.doubtful).items()
            },
        }
        _write_privately(output, _document(heading, sections))
    return found


def _sections(db: Database, found: Found) -> _Sections:
    sections: _Sections = defaultdict(lambda: defaultdict(list))
    for store, versions in by_store(found.versions).items():
        rows = _as_json(db, store, versions)
        for each in versions:
            section = _SECTIONS.get(store.kind, "archived" if each.is_past else "current")
            sections[store.stream][section].append(rows[each.address])
    return sections


def _of_metrics(
    db: Database, client: ClientConfig, found: Found
) -> Iterator[tuple[str, list[str]]]:
    """The row-level tables, without the months in which a contract had another holder."""
    for metric in METRICS.values():
        stream = table_of(client, required_streams(metric.name)[0])
        if not (metric.key and (table := find_table(db, client, metric))):
            continue
        ours = [each for each in found.versions if each.store.stream == stream]
        held = {each.key for each in ours if each.store.kind is Kind.MAIN and not each.is_past}
        rows = db.values(
            """SELECT (to_jsonb(t) - '_notes')::text FROM {table} t JOIN (
                   SELECT key, min(since) AS since
                   FROM unnest({keys}::bigint[], {starts}::timestamptz[]) v (key, since) GROUP BY 1
               ) held ON t.{column} = held.key AND {is_theirs} ORDER BY {order}""",
            table=table,
            keys=[each.key for each in ours if each.key in held],
            starts=[each.period.start for each in ours if each.key in held],
            column=sql.Identifier("id" if "id" in metric.key else "id_contrato"),
            is_theirs=sql.SQL(
                "mes + interval '1 month' > since" if "mes" in metric.key else "true"
            ),
            order=names(metric.key, "t"),
        )
        if rows:
            yield metric.name, rows


def _as_json(db: Database, store: Store, versions: Sequence[Version]) -> dict[str, str]:
    columns = {*store.types, *(name for each in versions for name in each.private)} - {RESCUED}
    secrets = list(filter(store.is_secret, columns))
    row = db.compose(_DEAD_LETTER if store.has_records else _ROW, secrets=secrets)
    query = "SELECT t.ctid::text, ({row})::text AS row FROM {table} t WHERE {chosen}"
    return dict(db.rows(query, row=row, table=store.table, chosen=is_among(db, versions)))


def _document(heading: dict[str, object], sections: _Sections) -> str:
    """One row on each line."""
    streams = (
        f"{json.dumps(stream)}: "
        + _block("{}", (f'"{name}": {_block("[]", rows)}' for name, rows in of_stream.items()))
        for stream, of_stream in sections.items()
    )
    facts = (f'"{name}": {json.dumps(value)}' for name, value in heading.items())
    return _block("{}", [*facts, f'"streams": {_block("{}", streams)}']) + "\n"


def _block(brackets: str, members: Iterable[str]) -> str:
    inside = ",\n".join(members).replace("\n", "\n  ")
    return f"{brackets[0]}\n  {inside}\n{brackets[1]}"


def _write_privately(output: Path, text: str) -> None:
    try:
        if output.exists() and not output.is_file():
            raise ConfigError(
                f"{output} is not a regular file.", "Give --output the name of a file."
            )
        write_whole(output, text.encode(), is_private=True)
    except OSError as error:
        raise ConfigError(
            f"Cannot write {output}: {error.strerror}.", "Choose another --output."
        ) from None
