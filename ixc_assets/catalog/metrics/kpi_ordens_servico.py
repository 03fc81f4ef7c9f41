from ixc_assets.catalog.metrics.common import MONTH, copied, each_feeds
from ixc_assets.catalog.metrics.fato_ordens_servico import SUBJECT_AND_TECHNICIAN
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn

METRIC = Metric(
    name="kpi_ordens_servico",
    description="Closed service orders, with one row for each month, subject and technician.",
    own_columns={
        "mes": MONTH,
        **SUBJECT_AND_TECHNICIAN,
        "ordens": MetricColumn("bigint", "Orders that were closed in the month.", unit="count"),
        "mediana_horas": MetricColumn(
            "numeric",
            "The median hours from opening to closing. Do not add or average medians.",
            unit="hours",
        ),
    },
    inputs=(
        Input(
            "fato_ordens_servico",
            each_feeds("finalizada data_fechamento", "ordens", "mediana_horas")
            | {"horas": ["mediana_horas"]}
            | copied("id_assunto assunto id_tecnico tecnico"),
        ),
    ),
)
