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
    stored = (column for column in columns.stored.values() if not column.hashed)
    if readable := [column.name for column in stored if column.ixc_name in stream.entry.personal]:
        detail = (
            f"These columns will be stored as readable text: {', '.join(readable)}. "
            "To protect one, add it to `hash` or `exclude`."
        )
        yield CheckResult(stream, "personal data", "note", detail)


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
