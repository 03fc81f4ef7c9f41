"""Builds every metric, in a process of its own, and fails if one is skipped or has a note.

Usage: python -m benchmarks.metrics.build DAY
"""

import sys
import uuid
from datetime import date

from ixc_assets.config import load_config
from ixc_assets.config.metrics import metrics_of
from ixc_assets.metrics.calculation import calculate
from ixc_assets.metrics.publish import publish_metric
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run, open_metric_session

if __name__ == "__main__":
    [client] = load_config(None).clients.values()
    day, run = date.fromisoformat(sys.argv[1]), Run(uuid.uuid4().hex, (), Options())
    for metric in metrics_of(client):
        with open_metric_session(client, metric.name, run, print) as session:
            built = publish_metric(calculate(session, metric, day))
        if built.why_skipped or built.notes:
            sys.exit(f"{metric.name}: {built.why_skipped or built.notes[0].message}")
