"""Reads again the open rows: those that meet `recheck`, in the source or in the table."""

from collections.abc import Callable

from ixc_assets.config.conditions import Conditions
from ixc_assets.errors import HeavyQueryError, IgnoredFilterError
from ixc_assets.keys import Span
from ixc_assets.records.matching import holds
from ixc_assets.rows import Rows
from ixc_assets.sources.filter_errors import HiddenRowsError
from ixc_assets.sources.protocol import Filter
from ixc_assets.sync.events import Warned
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.extract.open_rows import read_by_the_schema
from ixc_assets.warehouse.etl import recheck_keys


def expect_open_rows(run: Extraction, recheck: Conditions) -> None:
    if read_by_the_schema(run.stream, recheck):
        run.candidates.add(recheck_keys.as_query(run.db, run.stream.name))
    elif recheck:
        run.candidates.add(run.stored.keys_within(recheck))


def read_open_rows(run: Extraction, recheck: Conditions, loaded: Span) -> None:
    source, missed = run.source, list[Rows]()
    typed = source.typed(recheck)

    def read() -> None:
        run.fetcher.read([loaded], Filter(conditions=recheck))

    def note_missed(rows: Rows) -> None:
        met = zip(
            *([holds(c, value) for value in rows.column(c.column)] for c in typed), strict=True
        )
        if not missed and any(map(all, met)):
            missed.append(rows)

    def prove_and_read_again() -> None:
        source.prove_with(recheck, missed)
        read()  # The filter lists them now, so they were edited in the meantime.

    if _or_fall_back(run, read, loaded):
        # The filter did not list the candidates that remain, so none of them should meet it.
        run.look_up_candidates(note_missed)
        if missed:
            _or_fall_back(run, prove_and_read_again, loaded)


def _or_fall_back(run: Extraction, use_filter: Callable[[], None], loaded: Span) -> bool:
    """Returns whether the source's filter could be used."""
    try:
        use_filter()
    except (HeavyQueryError, IgnoredFilterError) as error:
        if not run.plan.recheck_may_fall_back:
            raise
        if isinstance(error, HiddenRowsError):
            advice = "To avoid that, give the stream another `recheck`, or `recheck: []`."
            run.fetcher.emit(
                Warned(f"The default `recheck` reads every row. {error.cause} {advice}")
            )
            run.fetcher.read([loaded])
        else:
            fallback = "The default `recheck` reads only the rows that are open in the table."
            run.fetcher.emit(Warned(f"{fallback} {error.cause}"))
        return False
    return True
