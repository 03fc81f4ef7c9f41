"""Performs each kind of reading, from IXC into staging."""

from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.config.conditions import Conditions
from ixc_assets.keys import EVERY_KEY, Span, gaps
from ixc_assets.sources.protocol import Filter
from ixc_assets.sync.extract.closed_sessions import read_closed_sessions
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.extract.incremental import read_changes
from ixc_assets.sync.extract.open_rows import read_by_the_schema
from ixc_assets.sync.planning import filters
from ixc_assets.warehouse.etl import dead_letters, recheck_keys
from ixc_assets.warehouse.etl.checkpoints import VerifiedWindow


@dataclass(frozen=True)
class Reached:
    """How far a run read."""

    top_key: int
    """Every key up to this one has been asked for."""
    verified_window: VerifiedWindow | None = None


def read(run: Extraction) -> VerifiedWindow | None:
    """Returns a large part of the next window, if the next run can count it and skip reading it."""
    plan = run.plan
    if plan.reading.is_partial:
        _read_some_rows(run)
        return None
    window = None
    if timestamps := plan.window_to_verify:
        # Counted before the reading, so that a row which comes later changes the count.
        window = VerifiedWindow(*timestamps, run.source.count(EVERY_KEY, Filter(*timestamps)))
    if plan.reading.is_full:
        _read_every_row(run)
    else:
        _read_incrementally(run, window)
    return window if window and window.rows > plan.source.keys_per_request else None


def _read_every_row(run: Extraction) -> None:
    # Keys above the staged ones may have been created since an earlier attempt passed them.
    reading, loaded = run.plan.reading, Span(through=run.greatest_before)
    done = [Span(s.after, min(s.through, loaded.through)) for s in run.staging.progress.done]
    run.fetcher.read(gaps(done), first_pass=True)
    if reading.resume:
        if run.tables.exists:
            run.candidates.add_published_since(reading.resume.started_at)
        read_changes(run, reading.refresh, loaded, [], None)


def _read_incrementally(run: Extraction, verified_window: VerifiedWindow | None) -> None:
    refresh, greatest, asked = (
        run.plan.reading.refresh,
        run.greatest_before,
        run.state.checkpoint.top_key,
    )
    began = run.db.value("SELECT now()")
    # A row reloaded by hand may lie above keys that were never asked for.
    loaded = Span(through=greatest if asked is None else min(greatest, asked))
    top_key = run.fetcher.top_key
    newer = [Span(loaded.through)] if top_key is None or top_key > loaded.through else []
    if refresh.dead_letters:
        run.candidates.add(dead_letters.open_keys(run.db, run.stream.name))
    if (after := refresh.late_keys_after) is not None and after < loaded.through:
        # Below the first stored key, IXC has purged its rows or never had any.
        _find_late_rows(run, Span(max(after, run.known_keys.nth(loaded, 1) or 0), loaded.through))
    read_changes(run, refresh, loaded, newer, verified_window)
    if read_by_the_schema(run.stream, refresh.recheck):
        # For the rows that were loaded before this `recheck` was set.
        still_open = recheck_keys.staged_rows(run.db, run.stream.name, run.staging.rows, began)
        _expect_rows_like(run, still_open, refresh.recheck)
        run.look_up_candidates()
    if refresh.closed_sessions:
        read_closed_sessions(run, refresh.closed_sessions, loaded)
        run.look_up_candidates()


def _find_late_rows(run: Extraction, recent: Span) -> None:
    """A row that committed late has a key that a run skipped. In a count, a delete would hide it."""
    held = run.known_keys.count(recent)
    if recent.through - recent.after - held <= max(run.plan.source.keys_per_request, held / 2):
        run.candidates.add(run.known_keys.missing(recent))
    else:  # Reading the rows costs IXC less than asking for so many keys.
        run.fetcher.read([recent])


def _expect_rows_like(run: Extraction, examples: sql.Composable, conditions: Conditions) -> None:
    if changed := read_by_the_schema(run.stream, conditions):
        run.candidates.add_unstaged(run.stored.keys_like(examples, changed, conditions))


def _read_some_rows(run: Extraction) -> None:
    keys, conditions = run.plan.reading.keys, run.plan.reading.conditions
    if not keys:
        run.candidates.add(run.stored.keys_within(conditions))
        if filters.can_be_sent(conditions):
            run.fetcher.read([EVERY_KEY], Filter(conditions=conditions))
        _expect_rows_like(run, run.staging.rows.as_sql, conditions)
    run.look_up(keys)
