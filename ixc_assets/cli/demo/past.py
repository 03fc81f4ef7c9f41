"""The demo's past. IXC forgets each month's prices, so only a run at that time can close a month."""

import uuid
from datetime import datetime, time, timedelta

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import metrics_of, tables_before
from ixc_assets.metrics.calculation import calculate
from ixc_assets.metrics.publish import publish_metric
from ixc_assets.simulator import Provider, Simulator
from ixc_assets.sync.options import Options
from ixc_assets.sync.publish.transaction import publish
from ixc_assets.sync.session import Run, open_metric_session, open_session
from ixc_assets.sync.stage import extract

CLOSED_MONTHS = 4
_MONTHS_OF_INVOICES = 23
"""With the closed months, the report's two years and the invoices that are not due yet."""
_NAMES_ONLY = ("planos", "vendedores", "filiais", "cidades", "estados", "motivos_cancelamento")
"""No month changes these, so the first night's copy is enough."""


def live_the_past(simulator: Simulator, client: ClientConfig) -> Provider:
    """Syncs in the middle of the first month and after the end of each, and then restores the clock."""
    clock, now = simulator.clock, simulator.now()
    nights = [datetime.combine(now.replace(day=1), time.min)]
    for _ in range(CLOSED_MONTHS):
        nights.insert(0, (nights[0] - timedelta(days=1)).replace(day=1))
    simulator.clock = nights[0] = nights[0].replace(day=15)
    provider = Provider(simulator, invoices_kept=_MONTHS_OF_INVOICES)
    # Today's run builds the other metrics for every month.
    kept = [metric for metric in METRICS.values() if metric.is_memory or metric.is_snapshot]
    tables = {name for each in kept for name in (each.name, *tables_before(client, each))}
    for night in nights:
        simulator.clock = night
        provider.live_until_today()
        _sync_quietly(client, tables, night)
        tables -= {*_NAMES_ONLY}
    simulator.clock = clock
    provider.live_until_today()
    return provider


def _sync_quietly(client: ClientConfig, tables: set[str], night: datetime) -> None:
    """The steps of a Dagster run, without Dagster, which would take longer than they do."""
    streams = [stream for stream in client.streams if stream.name in tables]
    run = Run(uuid.uuid4().hex, tuple(stream.name for stream in streams), Options())
    for stream in streams:
        with open_session(client, stream, run, lambda _: None) as session:
            if session:
                publish(extract(session))
    for metric in metrics_of(client):
        if metric.name in tables:
            with open_metric_session(client, metric.name, run, lambda _: None) as building:
                publish_metric(calculate(building, metric, night.date()))
