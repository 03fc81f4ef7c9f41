"""`etl.findings`: what each table's last run found, and what a check that ran alone found since."""

from collections.abc import Sequence

import msgspec

from ixc_assets.findings import Finding
from ixc_assets.warehouse.db.connection import Database

_THIS_TABLE = "client = {client} AND stream = {name}"


def as_json(findings: Sequence[Finding]) -> str | None:
    return msgspec.json.encode(findings).decode() if findings else None


def read_findings(db: Database, name: str) -> list[Finding]:
    """Those of the last run."""
    query = f"SELECT * FROM {{etl}}.findings WHERE {_THIS_TABLE} AND NOT by_check ORDER BY position"
    return msgspec.convert([row._asdict() for row in db.rows(query, name=name)], list[Finding])


def replace_findings(
    db: Database, name: str, findings: Sequence[Finding], *, by_check: bool = False
) -> None:
    """A run replaces them all. A check only counts rows, so it replaces only a check's."""
    db.run(
        f"""DELETE FROM {{etl}}.findings WHERE {_THIS_TABLE} AND (by_check OR NOT {{by_check}});
            INSERT INTO {{etl}}.findings
            SELECT {{client}}, {{name}}, {{by_check}}, position, f ->> 'code', f ->> 'message',
                   (f -> 'can_retry')::boolean
            FROM jsonb_array_elements({{found}}) WITH ORDINALITY found (f, position)""",
        name=name,
        by_check=by_check,
        found=as_json(findings),
    )
