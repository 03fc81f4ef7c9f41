"""Stops every stream of a client, before it reads, if one of the client's sources is another IXC."""

from dataclasses import replace

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.locations import ClientLocation
from ixc_assets.config.settings import SourceName
from ixc_assets.errors import ConfigError, ConfirmationError, OutsideHoursError, SourceError
from ixc_assets.sources import describe_source
from ixc_assets.sync.identity.comparison import compare_with_source
from ixc_assets.sync.identity.evidence import verdict_of
from ixc_assets.sync.options import sync_command
from ixc_assets.sync.session import Session
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.locks import is_held, lock_id
from ixc_assets.warehouse.etl.known_sources import (
    KnownSource,
    SourceVerdict,
    addresses_of_unfinished_loads,
    read_source,
    was_loaded_from,
    write_source,
)
from ixc_assets.warehouse.ownership.inventory import take_inventory
from ixc_assets.warehouse.target.layout import marker, read_layout

_SETTINGS = {"api": "`base_url`", "mariadb": "`dsn`"}


def require_same_ixc(session: Session) -> None:
    client, stream, db = session.client, session.stream, session.db
    lock = lock_id("sources", db.etl_schema, client.name)
    with db.transaction():  # The holder may be waiting for a source that is slow to answer.
        db.run("SET LOCAL lock_timeout = 0; SELECT pg_advisory_lock({lock})", lock=lock)
    if not session.options.accept_new_base_url:
        refuse_new_address(db, client, stream)
    for source in _sources_in_use(client, stream):
        _refuse_unless_same(client, stream, source, _verdict(session, source))
    # The shared lock lasts until the stream ends, so that the address counts before any row is stored.
    db.run(
        "SELECT pg_advisory_lock_shared({reading}), pg_advisory_unlock({lock})",
        reading=_reading_lock(db, stream.source),
        lock=lock,
    )


def refuse_new_address(db: Database, client: ClientConfig, stream: StreamConfig) -> None:
    """It writes nothing, and sends no request. An address that gave no rows may be corrected."""
    for source in _sources_in_use(client, stream):
        known = read_source(db, source)
        if (
            known
            and known.verdict in (SourceVerdict.SAME, SourceVerdict.UNCHECKED)
            and not describe_source(client, source).is_at(known.address)
            and (
                is_held(db, _reading_lock(db, source)) or was_loaded_from(db, source, known.address)
            )
        ):
            raise ConfigError(
                f"The address in {_SETTINGS[source]} has changed since this client was loaded.",
                _how_to_confirm(client, stream),
            )


def _sources_in_use(client: ClientConfig, stream: StreamConfig) -> list[SourceName]:
    others = (each.source for each in client.streams if each.enabled)
    return list(dict.fromkeys([stream.source, *others]))


def _reading_lock(db: Database, source: SourceName) -> int:
    return lock_id("reading", db.etl_schema, db.client_name, source)


def _verdict(session: Session, source: SourceName) -> SourceVerdict:
    db, run_id, is_needed = session.db, session.log.run_id, source == session.stream.source
    info, known = describe_source(session.client, source), read_source(db, source)
    before = known.verdict if known and info.is_at(known.address) else None
    if known and before:
        is_open = before in (SourceVerdict.NO_ANSWER, SourceVerdict.UNCHECKED)
        if before == SourceVerdict.SAME or (known.run_id == run_id and not (is_open and is_needed)):
            return before
    try:
        verdict = (
            SourceVerdict.SAME if session.options.accept_new_base_url else _judge(session, source)
        )
    except (SourceError, OutsideHoursError):
        if is_needed:
            raise
        verdict = SourceVerdict.NO_ANSWER
    is_unknown = verdict in (SourceVerdict.NO_EVIDENCE, SourceVerdict.NO_ANSWER)
    if is_unknown and before == SourceVerdict.UNCHECKED:
        verdict = before
    write_source(db, source, KnownSource(info.address, verdict, run_id))
    return verdict


def _judge(session: Session, source: SourceName) -> SourceVerdict:
    db, is_needed = session.db, source == session.stream.source
    origins = _sources_of_stored_rows(db, session.client)
    if not (origins or addresses_of_unfinished_loads(db)):
        # The first source that is read defines the client's IXC.
        other = read_source(db, "api" if source == "mariadb" else "mariadb")
        is_first = is_needed and not (other and other.verdict == SourceVerdict.SAME)
        return SourceVerdict.SAME if is_first else SourceVerdict.UNCHECKED
    # A stream does not wait for the retries of a source that it does not read.
    asking = (
        session if is_needed else replace(session, client=session.client.with_retries(at_most=0))
    )
    verdict = verdict_of(compare_with_source(asking, source))
    # The tables already came from this source, and nothing else can be compared with it.
    is_not_new = origins & {source, None}
    return SourceVerdict.SAME if verdict == SourceVerdict.NO_EVIDENCE and is_not_new else verdict


def _sources_of_stored_rows(db: Database, client: ClientConfig) -> set[str | None]:
    """Also of streams that have left the config. None is for a table that has lost its layout."""
    place = ClientLocation(client.name, client.dsn, client.schema_name, client.etl_schema)
    layouts = (
        read_layout(db, table, marker(client.name, stream))
        for table, stream in take_inventory(db, place).tables.items()
        if db.value("SELECT EXISTS (SELECT FROM {table})", table=table)
    )
    return {layout.source if layout else None for layout in layouts}


def _refuse_unless_same(
    client: ClientConfig, stream: StreamConfig, source: SourceName, verdict: SourceVerdict
) -> None:
    if verdict == SourceVerdict.DIFFERENT:
        found = "lacks most of the stored rows that were compared, or has other values in them"
    elif verdict == SourceVerdict.NO_EVIDENCE and source == stream.source:
        found = "is new to this client, and no stored row shows that it is the same IXC"
    else:
        return
    raise ConfirmationError(
        f"The server in {_SETTINGS[source]} {found}. It may be another ISP's server, so nothing "
        "was changed.",
        _how_to_confirm(client, stream),
    )


def _how_to_confirm(client: ClientConfig, stream: StreamConfig) -> str:
    return (
        f"If it is the same IXC, run {sync_command(client, stream, 'accept_new_base_url')} once. "
        "That confirms the client's `base_url` and `dsn` for all its streams. If it is another IXC, "
        "correct the address, or add it as a new client."
    )
