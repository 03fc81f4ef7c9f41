from ixc_assets.catalog.metrics.common import SNAPSHOT_DAY, each_feeds
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn

_OF_ACTIVE = ["titulos_contratos_ativos", "valor_contratos_ativos"]
_DEBT = ["titulos", "valor", *_OF_ACTIVE]

METRIC = Metric(
    name="kpi_inadimplencia",
    description="A daily snapshot of overdue debt, with one row for each age. A day without rows has "
    "no snapshot.",
    own_columns={
        "dia": SNAPSHOT_DAY,
        "faixa": MetricColumn("text", "Days since the due date: 01-30, 31-60, 61-90 or 91+."),
        "titulos": MetricColumn("bigint", "Overdue invoices.", unit="count"),
        "valor": MetricColumn(
            "numeric", "What remains to be paid, without fines or interest.", unit="money"
        ),
        "titulos_contratos_ativos": MetricColumn(
            "bigint", "The part of titulos from active contracts.", unit="count"
        ),
        "valor_contratos_ativos": MetricColumn(
            "numeric", "The part of valor from active contracts.", unit="money"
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
)
