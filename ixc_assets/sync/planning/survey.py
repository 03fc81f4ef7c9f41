"""Asks IXC the few questions that a plan depends on."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.conditions import Condition
from ixc_assets.errors import ConfigError, HeavyQueryError, IgnoredFilterError, IxcAssetsError
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.records.matching import Period
from ixc_assets.records.sanitize import parse_timestamp
from ixc_assets.rows import Rows
from ixc_assets.sources.protocol import Filter, Newest, Source, Survey
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.column_guard import listed_before
from ixc_assets.warehouse.target.inspection import StoredState

_MANY_ROWS = 100_000


@dataclass(frozen=True)
class SourceState:
    """IXC as a run first finds it, within the stream's `where`."""

    survey: Survey
    span: Span = EVERY_KEY
    """The keys that the survey counted."""
    columns: tuple[str, ...] = ()
    """Known also when no row is within `where`."""
    newest: Newest | None = None
    cursor_error: IxcAssetsError | None = None
    """Why the update column cannot be used. The planner decides what to do."""


def survey_source(
    source: Source, client: ClientConfig, stream: StreamConfig, state: StoredState, span: Span
) -> tuple[Source, SourceState]:
    """Returns the listing within `where`, as of IXC's today."""
    known = listed_before(state.layout)
    columns: tuple[str, ...] = ()
    if stream.where and (not known or filters.objection(stream, stream.where, known)):
        # IXC gives the same error for a misspelt column and a heavy query, so check the names first.
        columns = source.survey().columns
        filters.refuse_unusable(stream, "where", stream.where, columns)

    def survey_on(day: date) -> tuple[Source, Survey]:
        limited = source.within(filters.resolve(stream.where, columns or known, day))
        return limited, limited.survey(None if span == EVERY_KEY else span)

    limited, survey = survey_on(datetime.now(UTC).astimezone(client.timezone).date())
    now = survey.wall_clock(client.timezone)
    if limited.where != filters.resolve(stream.where, columns or known, now.date()):
        limited, survey = survey_on(now.date())
    if not survey.total and span != EVERY_KEY:
        return survey_source(source, client, stream, state, EVERY_KEY)
    columns = survey.columns or columns
    timestamp = stream.replication_key
    if (
        not timestamp
        or stream.strategy == "append"
        or timestamp not in (columns or state.layout.names)
    ):
        missing = ConfigError(
            f"IXC does not list `{timestamp}`, which a delta needs.",
            "Use `strategy: full` or `append`, or name its update column in `replication_key`.",
        )
        return limited, SourceState(
            survey, span, columns, cursor_error=missing if columns else None
        )
    if (
        survey.top_timestamp.removesuffix(" 00:00:00").isdigit()
        and "replication_key" in stream.chosen
    ):
        raise ConfigError(
            f"`{timestamp}` holds numbers, and a cursor follows dates.",
            "To fetch only the new keys, remove `replication_key` and use `strategy: append`.",
        )
    cursor = state.checkpoint.cursor
    try:
        # From the cursor, or from yesterday, IXC has few rows to count.
        since = cursor or (
            now - timedelta(days=1) if max(survey.total, state.rows) > _MANY_ROWS else None
        )
        newest = limited.newest(Filter(since, now))
        _prove_cursor(limited, stream.pk_column, timestamp, survey, newest, Period(since, now))
        if since and not newest.timestamp:
            newest = replace(limited.newest(Filter(until=now)), total=0)
    except (HeavyQueryError, IgnoredFilterError) as error:
        return limited, SourceState(survey, span, columns, cursor_error=error)
    return limited, SourceState(survey, span, columns, newest)


def _prove_cursor(
    source: Source, key: str, column: str, survey: Survey, newest: Newest, period: Period
) -> None:
    """Tests the filter with the survey's row. It sends a request only if the filter missed that row."""
    known = parse_timestamp(survey.top_timestamp)
    if survey.top_key is None or not (known and period.includes(known)):
        return
    if not newest.timestamp or newest.timestamp < known:
        ends = zip((">=", "<="), period, strict=True)
        conditions = tuple(Condition(column, sign, (str(end),)) for sign, end in ends if end)
        source.prove_with(
            conditions, [Rows.of([{key: str(survey.top_key), column: survey.top_timestamp}])]
        )
