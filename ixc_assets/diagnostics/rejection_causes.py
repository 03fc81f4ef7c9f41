from ixc_assets.records.validation import Errors
from ixc_assets.records.validation_messages import Record, describe_error


def causes_of(errors: Errors, record: Record) -> list[str]:
    """Why a schema rejected this row, in the words of a dead letter and without the row's values."""
    values = {name.lower(): value for name, value in record.items()}
    causes = []
    for error in errors:
        field = str(error["loc"][0]) if error["loc"] else None
        empty = not str(values.get((field or "").lower()) or "").strip()
        causes.append(describe_error(field, error["type"], error["msg"], empty, [record]))
    return list(dict.fromkeys(causes))
