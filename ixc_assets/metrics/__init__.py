"""The figures that an ISP's owner asks for, as tables that are calculated from the streams."""

from ixc_assets.metrics.build import Built, build_metric
from ixc_assets.metrics.definitions import METRICS, metrics_after, metrics_of
from ixc_assets.metrics.metric import Metric
from ixc_assets.metrics.notes import Note, NoteCode, notes_from_json
from ixc_assets.metrics.status import Status, read_status

__all__ = [
    "METRICS",
    "Built",
    "Metric",
    "Note",
    "NoteCode",
    "Status",
    "build_metric",
    "metrics_after",
    "metrics_of",
    "notes_from_json",
    "read_status",
]
