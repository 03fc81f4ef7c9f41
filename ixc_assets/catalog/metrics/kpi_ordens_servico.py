from ixc_assets.catalog.metrics.metric import MONTH, Input, Metric, MetricColumn
from ixc_assets.catalog.metrics.panels import Breakdown, Dimension, Medians, OverTime, Presentation

_SUBJECT = Dimension("Assunto", "id_assunto", "assunto", "Outros {} assuntos")
_TECHNICIAN = Dimension("Técnico", "id_tecnico", "tecnico", "Outros {} técnicos")

METRIC = Metric(
    name="kpi_ordens_servico",
    description="Closed service orders, with one row for each month, subject and technician.",
    own_columns={
        "mes": MONTH,
        "id_assunto": MetricColumn(
            "bigint", "References assuntos. Null if there is no subject.", "Assunto"
        ),
        "assunto": MetricColumn("text", "The subject's name.", "Nome do assunto"),
        "id_tecnico": MetricColumn(
            "bigint", "References funcionarios. Null if there is no technician.", "Técnico"
        ),
        "tecnico": MetricColumn("text", "The technician's name.", "Nome do técnico"),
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
            "ordens_servico",
            {
                "status": ["ordens", "mediana_horas"],
                "data_fechamento": ["ordens", "mediana_horas"],
                "data_abertura": ["mediana_horas"],
                "id_assunto": ["id_assunto", "assunto"],
                "id_tecnico": ["id_tecnico", "tecnico"],
            },
        ),
        Input.of_names("assuntos", "assunto", "assunto"),
        Input.of_names("funcionarios", "funcionario", "tecnico"),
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
