"""How a sync would treat the sampled rows. It makes no request, and shows no row's value."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import yaml

from ixc_assets.config import StreamConfig
from ixc_assets.diagnostics.check.results import CheckResult, Status
from ixc_assets.diagnostics.rejection_causes import causes_of
from ixc_assets.records.columns import Columns
from ixc_assets.records.sanitize import USUAL_TIME, sanitize_column
from ixc_assets.records.validation import Validator
from ixc_assets.rows import Rows

_MAX_CAUSES = 10
_PATTERNS = {
    "date": r"\d{4}-\d\d-\d\d",
    "timestamp": rf"\d{{4}}-\d\d-\d\d {USUAL_TIME}",
    "numeric": r"-?(0|[1-9]\d{0,17})\.\d{1,9}",
}
_WHOLE_NUMBER = r"0|[1-9]\d{0,17}"
# A column of digits is a number only if its name says so. A CEP, a CPF or a phone number must stay
# text.
_NAME_OF_A_NUMBER = re.compile(r"(id|qtde?|quantidade)(_.*)?|.*_id")


def check_sample(stream: StreamConfig, columns: Columns, rows: Rows) -> Iterator[CheckResult]:
    if stream.model:
        yield _schema(stream, Validator(stream.model, stream.hash), columns, rows)
    if not stream.entry.columns:
        yield from _unknown_endpoint(stream, columns, rows)
    yield from _personal_data(stream, columns, rows)


def _personal_data(stream: StreamConfig, columns: Columns, rows: Rows) -> Iterator[CheckResult]:
    entry, clear = stream.entry, [each for each in columns.stored.values() if not each.hashed]
    readable = ", ".join(each.name for each in clear if entry.is_personal(each.ixc_name))
    if stream.personal == "keep":
        detail = (
            f"These columns will be stored as readable text: {readable}. To protect one, add it to "
            "`hash` or `exclude`. To leave them all out, set `personal: exclude`."
        )
        yield from [CheckResult(stream, "personal data", "note", detail)] if readable else []
        return
    omitted = ", ".join(filter(stream.omits_as_personal, rows.names))
    detail = (
        f"Left out: {omitted or 'none'}. Stored because of `keep_personal`: {readable or 'none'}."
    )
    yield CheckResult(stream, "personal data", "ok", detail)
    reviewed = {stream.pk_column, stream.replication_key, *stream.keep_personal}
    unknown = (each for each in clear if reviewed.isdisjoint({each.ixc_name, each.name}))
    if names := ", ".join(each.name for each in unknown if not entry.has_column(each.ixc_name)):
        detail = (
            f"These columns are not in the catalog, and will be stored because their names do not "
            f"look personal: {names}. If one has personal data, add it to `exclude`."
        )
        yield CheckResult(stream, "unknown columns", "note", detail)


def _schema(
    stream: StreamConfig, validator: Validator, columns: Columns, rows: Rows
) -> CheckResult:
    rejected = validator.validate(rows, columns.keeps).errors
    if not rejected:
        return CheckResult(stream, "schema", "ok", f"It accepts all {len(rows):,} sampled rows.")
    causes = Counter(
        cause
        for number, errors in rejected.items()
        for cause in causes_of(errors, rows.record(number))
    )
    lines = tuple(f"{count:,}: {cause}" for cause, count in causes.most_common(_MAX_CAUSES))
    status: Status = "note"
    detail = (
        f"It rejects {len(rejected):,} of {len(rows):,} sampled rows. They become dead letters."
    )
    if len(rejected) == len(rows):
        status, detail = "failed", f"It rejects all {len(rows):,} sampled rows. Correct the schema."
    return CheckResult(stream, "schema", status, detail, lines=lines)


def _unknown_endpoint(stream: StreamConfig, columns: Columns, rows: Rows) -> Iterator[CheckResult]:
    detail = (
        f"This endpoint is not in the catalog. IXC returns these columns: {', '.join(rows.names)}."
    )
    if dropped := [name for name in rows.names if not columns.keeps(name)]:
        detail += f" These will not be stored: {', '.join(dropped)}."
    yield CheckResult(stream, "columns", "ok", detail)
    untyped = (
        column.ixc_name
        for column in columns.stored.values()
        if column.type == "text" and column.ixc_name.lower() not in {*stream.types, *stream.hash}
    )
    guesses = {name.lower(): likely_type(name, rows.column(name)) for name in untyped}
    if types := {name: kind for name, kind in guesses.items() if kind}:
        detail = "Some columns would be stored as text. To give them types, add this to the stream:"
        block = yaml.safe_dump({"types": stream.types | types}, sort_keys=False)
        yield CheckResult(stream, "types", "note", detail, lines=tuple(block.splitlines()))


def likely_type(name: str, values: Sequence[str]) -> str | None:
    filled = set(sanitize_column(values)) - {""}
    patterns = _PATTERNS | (
        {"bigint": _WHOLE_NUMBER} if _NAME_OF_A_NUMBER.fullmatch(name.lower()) else {}
    )
    # A column that has only zero dates is still a date column.
    examples = filled or set(values) - {""}
    for kind, pattern in patterns.items():
        if examples and all(re.fullmatch(pattern, value, re.ASCII) for value in examples):
            return kind
    return None
