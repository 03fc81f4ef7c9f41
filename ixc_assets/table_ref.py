from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ixc_assets.session_settings import apply_settings

if TYPE_CHECKING:
    from psycopg2.extensions import connection


@dataclass(frozen=True)
class TableRef:
    """The location of a stream's table, which a downstream asset receives. It holds no rows."""

    schema: str
    name: str
    connect: Callable[[], "connection"] = field(repr=False)
    """Opens a psycopg2 connection to the table's database. The caller closes it."""

    @property
    def qualified_name(self) -> str:
        """The name as SQL, quoted."""
        return ".".join('"' + part.replace('"', '""') + '"' for part in (self.schema, self.name))

    def rows(self) -> Iterator[dict[str, Any]]:
        """Every row, streamed from one snapshot."""
        with closing(self.connect()) as database:
            apply_settings(database)
            cursor = database.cursor("rows")
            cursor.execute(f"SELECT * FROM {self.qualified_name}")
            while batch := cursor.fetchmany(2000):
                names = [column.name for column in cursor.description or ()]
                yield from (dict(zip(names, row, strict=True)) for row in batch)
