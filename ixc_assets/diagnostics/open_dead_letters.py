"""Each stream's open dead letters, as `dead-letters --json` prints them."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from typing import Any

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl import dead_letter_causes
from ixc_assets.warehouse.etl.versioning import migrate_if_present


def open_dead_letters(
    client: ClientConfig, streams: Sequence[StreamConfig], limit: int
) -> Iterator[dict[str, Any]]:
    with closing(connect(client)) as db:
        db.run("SET timezone = {zone}", zone=client.timezone.key)
        for stream in streams if migrate_if_present(db, client, client.config_file) else ():
            if (summary := dead_letter_causes.summarize(db, stream.name)).count:
                yield {
                    "client": client.name,
                    "stream": stream.name,
                    "open": summary.count,
                    "causes": [asdict(cause) for cause in summary.causes],
                    "letters": dead_letter_causes.list_dead_letters(db, stream.name, limit),
                }
