from ixc_assets.catalog.metrics.common import SNAPSHOT_DAY, each_feeds
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn
from ixc_assets.catalog.metrics.panels import Dimension, LatestSnapshot, OverTime, Presentation

_OF_ACTIVE = ["titulos_contratos_ativos", "valor_contratos_ativos"]
_DEBT = ["titulos", "valor", *_OF_ACTIVE]
_AMOUNTS = {"valor": "titulos", "valor_contratos_ativos": "titulos_contratos_ativos"}
_AGES = {
    "01-30": "1 a 30 dias",
    "31-60": "31 a 60 dias",
    "61-90": "61 a 90 dias",
    "91+": "Mais de 90 dias",
}
_AGE = Dimension("Atraso", "faixa", fixed=_AGES)

METRIC = Metric(
    name="kpi_inadimplencia",
    description="A daily snapshot of overdue debt, with one row for each age. A day without rows has "
    "no snapshot.",
    own_columns={
        "dia": SNAPSHOT_DAY,
        "faixa": MetricColumn("text", "Days since the due date: 01-30, 31-60, 61-90 or 91+."),
        "titulos": MetricColumn("bigint", "Overdue invoices.", "Títulos", "count"),
        "valor": MetricColumn(
            "numeric",
            "What remains to be paid, without fines or interest.",
            "Em atraso",
            "money",
            "valor",
        ),
        "titulos_contratos_ativos": MetricColumn(
            "bigint",
            "The part of titulos from active contracts.",
            "Atraso dos contratos ativos",
            "count",
        ),
        "valor_contratos_ativos": MetricColumn(
            "numeric",
            "The part of valor from active contracts.",
            "Só de contratos ativos",
            "money",
            "atraso dos contratos ativos",
        ),
    },
    inputs=(
        Input(
            "fato_titulos",
            each_feeds("valor_em_atraso dias_atraso", *_DEBT) | {"id_contrato": _OF_ACTIVE},
        ),
        Input("fato_contratos", {"ativo": _OF_ACTIVE}, "optional"),
    ),
    needs_fresh=("titulos", "contratos"),
    is_snapshot=True,
    report=Presentation(
        "Inadimplência",
        [
            LatestSnapshot("Valor por tempo de atraso", _AGE, _AMOUNTS, "título"),
            OverTime({"Valor em atraso dia a dia": ["valor"]}, [*_AMOUNTS]),
        ],
        (
            "É o saldo em aberto dos títulos vencidos, sem multa nem juros, inclusive os de contratos "
            "já cancelados. Títulos não liberados, estornados ou substituídos por uma renegociação ficam "
            "de fora. O atraso é contado em dias corridos.",
            "O valor é medido uma vez por dia, e um dia sem medição não pode ser recuperado depois. Ele "
            "costuma subir logo após os dias de vencimento.",
        ),
    ),
)
