"""Compares a stream's table in MariaDB with its listing in the API. It names columns, never values."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ixc_assets.diagnostics.check.results import ProbeResult
from ixc_assets.diagnostics.check.sample import Sample
from ixc_assets.errors import quoted
from ixc_assets.keys import EVERY_KEY
from ixc_assets.records.columns import Columns
from ixc_assets.rows import Rows
from ixc_assets.sources.protocol import Source
from ixc_assets.sync.identity.evidence import comparable

_ROWS_AT_EACH_END = 100

Records = Mapping[int, Mapping[str, str]]


def compare_sources(mariadb: Source, api: Source, columns: Columns, sample: Sample) -> ProbeResult:
    """`api` has the same `where` as `mariadb`."""
    before, survey = mariadb.count(EVERY_KEY), api.survey(EVERY_KEY)
    in_api = survey.total or api.count(EVERY_KEY, expects_rows=True)
    after = before if in_api == before else mariadb.count(EVERY_KEY)
    problems = []
    if not min(before, after) <= in_api <= max(before, after):
        problems.append(
            f"MariaDB has {after:,} rows and the API lists {in_api:,}. The API shows only the "
            "branches that its user may see. If that does not explain it, check that both are the same IXC."
        )
    sampled = _records([(sample.rows, sample.keys)])
    keys = sorted(sampled)
    keys = sorted({*keys[:_ROWS_AT_EACH_END], *keys[-_ROWS_AT_EACH_END:]})
    listed, again = _look_up(api, keys), _look_up(mariadb, keys)
    # A row that was edited between the readings shows nothing about the sources.
    stable = [key for key in keys if again.get(key) == sampled[key]]
    shared = [key for key in stable if key in listed]
    if len(shared) < len(stable):
        problems.append(
            f"The API does not list {len(stable) - len(shared):,} of {len(stable):,} sampled rows."
        )
    differing = Counter(
        name
        for key in shared
        for name in listed[key].keys() & sampled[key].keys() & columns.stored.keys()
        if comparable(listed[key][name], columns.stored[name].type)
        != comparable(sampled[key][name], columns.stored[name].type)
    )
    if differing:
        names = ", ".join(f"`{name}` ({rows:,})" for name, rows in sorted(differing.items()))
        problems.append(
            f"In {len(shared):,} sampled rows, these columns have other values in the API: {names}. "
            "To store the API's values, set `source: api`."
        )
    detail = " ".join(problems) or (
        f"MariaDB and the API both have {in_api:,} rows, and {len(shared):,} sampled rows have the "
        "same values."
    )
    if only_in_api := set(filter(columns.keeps, survey.columns)) - set(sample.rows.names):
        detail += f" Only the API has these columns, so they get no values: {quoted(only_in_api)}."
    return "note" if problems or only_in_api else "ok", detail


def _look_up(source: Source, keys: list[int]) -> Records:
    return _records((page.rows, page.keys) for page in source.look_up(keys)) if keys else {}


def _records(pages: Iterable[tuple[Rows, list[int | None]]]) -> Records:
    return {
        key: dict(zip(rows.names, row, strict=True))
        for rows, keys in pages
        for key, row in zip(keys, rows, strict=True)
        if key is not None
    }
