"""The metrics. Each is declared in one module, beside the SQL file that calculates it."""

from importlib import import_module

from ixc_assets.catalog.metrics.metric import Metric

METRIC_TABLES = (
    "fato_titulos",
    "fato_contratos",
    "memoria_periodos",
    "memoria_fechamentos",
    "fato_contratos_periodos",
    "fato_contratos_mes",
    "fato_recebimentos",
    "fato_ordens_servico",
    "kpi_contratos",
    "kpi_churn",
    "kpi_mrr",
    "kpi_movimento_mrr",
    "kpi_inadimplencia",
    "kpi_faturamento",
    "kpi_recebimentos",
    "kpi_ordens_servico",
)
"""Each comes after those that it reads."""
METRICS: dict[str, Metric] = {
    name: import_module(f"{__package__}.{name}").METRIC for name in METRIC_TABLES
}
