"""A verified copy of IXC Provedor in PostgreSQL, as Dagster assets."""

from ixc_assets.stream import Stream
from ixc_assets.table_ref import TableRef

__all__ = ["Stream", "TableRef"]
