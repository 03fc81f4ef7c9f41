"""Examines a stream without changing its table, for asset checks that run without a sync."""

from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import OutsideHoursError, about
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.sources import open_source
from ixc_assets.sync.bisection import RangeCount, find_differences
from ixc_assets.sync.connection_limiter import ConnectionLimiter
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.survey import survey_source
from ixc_assets.sync.verify.judgement import CountComparison, Verification, judge_counts
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.locks import try_lock_stream
from ixc_assets.warehouse.etl import dead_letter_causes
from ixc_assets.warehouse.etl.activity import read_activity
from ixc_assets.warehouse.etl.findings import read_findings, replace_findings
from ixc_assets.warehouse.etl.liveness import mark_connected
from ixc_assets.warehouse.etl.versioning import migrate_if_present
from ixc_assets.warehouse.staging.known_keys import KnownKeys
from ixc_assets.warehouse.target.inspection import StoredState, read_state, stream_tables
from ixc_assets.warehouse.target.merge import rescued_values


@dataclass(frozen=True)
class Audit:
    """What the checks report. A sync has it in its outcome."""

    table_rows: int
    open_dead_letters: dead_letter_causes.OpenDeadLetters
    rescued: Mapping[str, int]
    verification: Verification
    """It has no comparison if none was asked for, if a sync is going on, or outside `allowed_hours`."""


def audit(
    client: ClientConfig, stream: StreamConfig, run_id: str, *, compare: bool
) -> Audit | None:
    """None before the first load. What a comparison finds is noted, so that `status` shows it."""
    with about(client.name, stream.name), closing(connect(client, run_id)) as db:
        mark_connected(db, run_id)
        if not migrate_if_present(db, client, client.config_file):
            return None
        compare = compare and try_lock_stream(db, client.name, stream.name)
        state, activity = read_state(db, client, stream), read_activity(db, client)[stream.name]
        if not (state.table and activity.success):
            return None
        tables, found = stream_tables(client, stream, state), Verification()
        if compare:
            with suppress(OutsideHoursError):
                found = _compare(client, stream, state, KnownKeys.published(db, tables))
                known = read_findings(db, stream.name)
                new = [finding for finding in found.findings if finding not in known]
                replace_findings(db, stream.name, new, by_check=True)
                activity = read_activity(db, client)[stream.name]
        found = replace(
            found, findings=activity.findings, values_proved_before=activity.values_proved_at
        )
        dead_letters = dead_letter_causes.summarize(db, stream.name)
        return Audit(state.rows, dead_letters, rescued_values(db, tables.main), found)


def _compare(
    client: ClientConfig, stream: StreamConfig, state: StoredState, known_keys: KnownKeys
) -> Verification:
    """Within the keys and the `where` of the last sync. Later changes are left to the next sync."""
    checkpoint = state.checkpoint
    span = Span(through=known_keys.greatest() if checkpoint.top_key is None else checkpoint.top_key)
    with (
        closing(ConnectionLimiter(client, stream.source)) as limiter,
        open_source(client, stream, limiter.take) as whole,
    ):
        source, surveyed = survey_source(whole, client, stream, state, EVERY_KEY)
        if checkpoint.where_day and surveyed.columns:
            where = filters.resolve(stream.where, surveyed.columns, checkpoint.where_day)
            source = source.within(where)
        range_count = RangeCount(span, source.count(span), known_keys.count(span))
        differing = []
        if range_count.difference:
            differing = find_differences(
                range_count,
                stream.page_size,
                source.info.request_cost,
                source.count,
                known_keys.count,
                known_keys.nth,
            )
    counts = CountComparison(range_count.source, range_count.held, span, tuple(differing))
    found = judge_counts(counts, stream.pk_column, "check alone")
    staleness = surveyed.survey.staleness
    return replace(found, findings=(staleness, *found.findings)) if staleness else found
