"""Looks up samples of a client's stored rows in a source. It writes nothing."""

from collections import Counter
from contextlib import closing
from itertools import groupby, islice

from ixc_assets.config import StreamConfig
from ixc_assets.config.settings import SourceName
from ixc_assets.errors import AccessError, ConfigError, SourceError, TransientError
from ixc_assets.records.privacy import digest
from ixc_assets.records.sanitize import sanitize
from ixc_assets.records.selection import ColumnSelection
from ixc_assets.sources import describe_source, open_source
from ixc_assets.sync.connection_limiter import ConnectionLimiter
from ixc_assets.sync.identity.evidence import Vote, comparable, count_votes
from ixc_assets.sync.identity.stored_samples import StoredTable, stored_tables
from ixc_assets.sync.session import Session

_TABLES = 3
_SAME_IN_EVERY_IXC = {"cidade", "uf", "pais"}


def compare_with_source(session: Session, source: SourceName) -> Counter[Vote]:
    """The votes of the largest tables that the source lets us read, all of one rank."""
    info = describe_source(session.client, source)

    def rank(table: StoredTable) -> tuple[bool, int]:
        # Rows that came from this address would only vote for themselves.
        return info.is_at(table.source_address), _rank(table)

    tables = sorted(
        stored_tables(session.db, session.client), key=lambda each: (rank(each), -each.row_count)
    )
    with closing(ConnectionLimiter(session.client, source, session.emit)) as limiter:
        for _, group in groupby(tables, rank):
            answers = filter(None, (_compare(session, limiter, each, source) for each in group))
            if votes := sum(islice(answers, _TABLES), Counter[Vote]()):
                return votes
    return Counter()


def _rank(table: StoredTable) -> int:
    """Customers and their business come first, since IXC is installed with rows in other tables."""
    entry = table.stream.entry
    if entry.api_endpoint in _SAME_IN_EVERY_IXC:
        return 2
    return 0 if entry.large or entry.personal else 1


def _read_from(stream: StreamConfig, source: SourceName) -> StreamConfig | None:
    """None if that source may have other rows under the stream's name."""
    if stream.source == source:
        # The API may have listed rows that the catalog's rule leaves out.
        return stream.model_copy(update={"follows_table_rule": False})
    if stream.entry.in_database != "same" or stream.table not in (None, stream.api_endpoint):
        return None
    table = stream.api_endpoint if source == "mariadb" else None
    return stream.model_copy(update={"source": source, "table": table})


def _compare(
    session: Session, limiter: ConnectionLimiter, table: StoredTable, source: SourceName
) -> Counter[Vote] | None:
    """None if the source does not let us read this table."""
    if not (stream := _read_from(table.stream, source)):
        return None
    client, layout = session.client, table.layout
    types = table.comparable_columns(client.hash_key)
    stored = table.sample(session.db, types)

    def as_stored(name: str, value: str) -> str:
        is_hashed = layout.names[name] in layout.hashed
        value = digest(client.hash_key, sanitize(value)) if is_hashed else value
        return comparable(value, types[name])

    try:
        # Without `where`, so that a row which has left it is still found.
        with open_source(client, stream, limiter.take) as whole:
            pages = whole.selecting(ColumnSelection((stream.pk_column, *types))).look_up(
                sorted(stored)
            )
            listed = {
                key: {
                    name: as_stored(name, value)
                    for name, value in zip(page.rows.names, row, strict=True)
                    if name in types
                }
                for page in pages
                for key, row in zip(page.keys, page.rows, strict=True)
                if key is not None
            }
    except (AccessError, TransientError):
        raise
    except (ConfigError, SourceError):
        return None
    votes = count_votes(stored, listed, stream.replication_key)
    if stream.api_endpoint in _SAME_IN_EVERY_IXC:
        votes["unknown"] += votes.pop("same", 0)
    return votes
