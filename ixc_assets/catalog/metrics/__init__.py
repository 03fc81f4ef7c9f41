"""The metrics. Each is declared in one module, beside the SQL file that calculates it."""

from ixc_assets.catalog.metrics import (
    kpi_churn,
    kpi_contratos,
    kpi_inadimplencia,
    kpi_mrr,
    kpi_ordens_servico,
    kpi_recebimentos,
)

METRICS = (
    kpi_contratos.METRIC,
    kpi_churn.METRIC,
    kpi_mrr.METRIC,
    kpi_inadimplencia.METRIC,
    kpi_recebimentos.METRIC,
    kpi_ordens_servico.METRIC,
)
"""In the order of the report."""
METRIC_TABLES = tuple(metric.name for metric in METRICS)
