"""Looks at a stream without changing it, for the checks when there is no sync to go by."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import about
from ixc_assets.ixc.listing import Listing
from ixc_assets.keys import EVERY_KEY
from ixc_assets.sync.narrowing import Tally, describe, narrow
from ixc_assets.sync.outcome import Comparison
from ixc_assets.sync.reconcile import existing_keys
from ixc_assets.sync.survey import survey_source
from ixc_assets.sync.turns import Turns
from ixc_assets.warehouse import causes, runs
from ixc_assets.warehouse.database import connect
from ixc_assets.warehouse.etl_schema import etl_version, migrate
from ixc_assets.warehouse.holdings import Holdings
from ixc_assets.warehouse.load import rescued_values
from ixc_assets.warehouse.locks import try_lock_stream
from ixc_assets.warehouse.state import StoredState, read_state, stream_tables


@dataclass(frozen=True)
class Audit:
    table_rows: int
    open_letters: causes.OpenLetters
    rescued: Mapping[str, int]
    comparison: Comparison | None
    """None if it was not asked for, or if a sync of the stream is going on."""
    last_problem: str | None
    last_matched: bool


def audit(
    client: ClientConfig, stream: StreamConfig, run_id: str, *, compare: bool
) -> Audit | None:
    """None before the first load. A comparison's verdict is noted, so that `status` shows it."""
    with about(client.name, stream.name), closing(connect(client, run_id)) as db:
        runs.mark_alive(db, run_id)
        if not etl_version(db, client):
            return None
        migrate(db, client)
        compare = compare and try_lock_stream(db, client.name, stream.name)
        state, last = read_state(db, client, stream), runs.last_verdict(db, stream.name)
        if not (state.table and last):
            return None
        tables = stream_tables(client, stream, state)
        comparison = None
        if compare:
            comparison = _compare(client, stream, state, Holdings.published(db, tables))
            # What a sync found wrong, such as a refusal, only a sync can find mended.
            if last.can_retry is None:
                runs.revise_verdict(db, last.id, comparison.source_rows, comparison.problem)
        letters, rescued = causes.summarize(db, stream.name), rescued_values(db, tables.main)
        return Audit(
            state.rows, letters, rescued, comparison, last.error, bool(last.matches_source)
        )


def _compare(
    client: ClientConfig, stream: StreamConfig, state: StoredState, holdings: Holdings
) -> Comparison:
    with closing(Turns(client)) as turns, closing(Listing(client.api, stream, turns.take)) as whole:
        listing, source = survey_source(whole, client, stream, state, EVERY_KEY)
        span = existing_keys(source.survey.top_key, holdings)
        tally = Tally(span, listing.count(span), holdings.count(span))
        if not tally.difference:
            return Comparison(tally.source, tally.held)
        spans = narrow(tally, stream.page_size, listing.count, holdings.count, holdings.nth)
    problem = (
        f"IXC counts {tally.source:,} rows and the copy accounts for {tally.held:,}. They differ at "
        f"{describe(spans, stream.pk_column)}. Materialize the asset to bring it up to date."
    )
    return Comparison(tally.source, tally.held, problem=problem)
