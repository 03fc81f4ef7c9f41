from ixc_assets.catalog.metrics.common import MONTH, copied, each_feeds
from ixc_assets.catalog.metrics.fato_ordens_servico import SUBJECT_AND_TECHNICIAN
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn
from ixc_assets.catalog.metrics.panels import Breakdown, Dimension, Medians, OverTime, Presentation

_SUBJECT = Dimension("Assunto", "id_assunto", "assunto", "Outros {} assuntos")
_TECHNICIAN = Dimension("Técnico", "id_tecnico", "tecnico", "Outros {} técnicos")

METRIC = Metric(
    name="kpi_ordens_servico",
    description="Closed service orders, with one row for each month, subject and technician.",
    own_columns={
        "mes": MONTH,
        **SUBJECT_AND_TECHNICIAN,
        "ordens": MetricColumn(
            "bigint", "Orders that were closed in the month.", "Ordens fechadas", "count", "ordens"
        ),
        "mediana_horas": MetricColumn(
            "numeric",
            "The median hours from opening to closing. Do not add or average medians.",
            "Mediana",
            "hours",
            "tempo mediano",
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
    report=Presentation(
        "Ordens de serviço",
        [
            OverTime({"Ordens fechadas por mês": ["ordens"]}, ["ordens"]),
            Breakdown(_SUBJECT, "ordens"),
            Breakdown(_TECHNICIAN, "ordens"),
            Medians("Tempo até fechar", (_SUBJECT, _TECHNICIAN), "ordens", "mediana_horas"),
        ],
        (
            "Cada ordem finalizada conta no mês em que foi fechada. O tempo vai da abertura ao "
            "fechamento, em horas corridas, incluindo noites e fins de semana.",
            "A mediana é o tempo em que metade das ordens foi fechada. Ela vale para um assunto e um "
            "técnico em um mês. Medianas não podem ser somadas, por isso não há um tempo geral.",
        ),
    ),
)
