"""The JSON of `diff --json`. It is written in pieces, because it may list millions of keys."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.diagnostics.diff.comparison import Total
from ixc_assets.diagnostics.diff.many_rows import RowsDiff


def json_pieces(client: ClientConfig, stream: StreamConfig, found: RowsDiff) -> Iterator[str]:
    summary = {
        "client": client.name,
        "stream": stream.name,
        "source": stream.source,
        "compared_at": found.compared_at.isoformat(),
        "conditions": found.conditions,
        "stream_where": found.stream_where,
        "agrees": found.agrees,
        "rows": {side: int(count) for side, count in asdict(found.rows).items()},
        "sums": {column: exact(total) for column, total in found.sums.items()},
        "differing_rows": found.counts,
        "differing_columns": found.columns,
        "notes": found.notes,
    }
    yield json.dumps(summary, indent=2).removesuffix("\n}") + ',\n  "differences": ['
    rows = (row for kind in found.counts for row in found.differing(kind))
    for number, row in enumerate(rows):
        yield f"{',' if number else ''}\n    {json.dumps(vars(row))}"
    yield "]\n}\n" if found.agrees else "\n  ]\n}\n"


def exact(total: Total) -> dict[str, str]:
    """As text, because many programs would read a JSON number as a float."""
    return {side: f"{value:f}" for side, value in asdict(total).items()}
