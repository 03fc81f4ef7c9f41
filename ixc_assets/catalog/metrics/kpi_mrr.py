from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import SNAPSHOT_DAY, copied
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn

_REVENUE = ["mrr", "mrr_bloqueado"]

METRIC = Metric(
    name="kpi_mrr",
    description="A daily snapshot of monthly recurring revenue and contracts, with one row for each "
    "plan. A day without rows has no snapshot.",
    own_columns={
        "dia": SNAPSHOT_DAY,
        **common.PLAN,
        "contratos": MetricColumn(
            "bigint", "Active contracts, including the blocked ones.", unit="count"
        ),
        "mrr": MetricColumn(
            "numeric", "Their monthly value, after discounts and surcharges.", unit="money"
        ),
        "contratos_bloqueados": MetricColumn(
            "bigint", "The part of contratos that is blocked.", unit="count"
        ),
        "mrr_bloqueado": MetricColumn(
            "numeric", "The part of mrr that is from blocked contracts.", unit="money"
        ),
    },
    inputs=(
        Input(
            "fato_contratos",
            {
                "ativo": ["contratos", "contratos_bloqueados", *_REVENUE],
                "bloqueado": ["contratos_bloqueados", "mrr_bloqueado"],
                "mrr": _REVENUE,
                **copied("id_plano plano"),
            },
            witnesses=["faturado_mensal"],
        ),
    ),
    also_requires=common.PRICE_STREAMS,
    needs_fresh=("contratos", *common.PRICE_STREAMS),
    is_snapshot=True,
)
