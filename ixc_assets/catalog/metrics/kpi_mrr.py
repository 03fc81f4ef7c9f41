from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import SNAPSHOT_DAY, copied
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn
from ixc_assets.catalog.metrics.panels import Dimension, LatestSnapshot, OverTime, Presentation

_REVENUE = ["mrr", "mrr_bloqueado"]
_PLAN = Dimension("Plano", "id_plano", "plano", "Outros {} planos")
_AMOUNTS = {"mrr": "contratos", "mrr_bloqueado": "contratos_bloqueados"}

METRIC = Metric(
    name="kpi_mrr",
    description="A daily snapshot of monthly recurring revenue and contracts, with one row for each "
    "plan. A day without rows has no snapshot.",
    own_columns={
        "dia": SNAPSHOT_DAY,
        **common.PLAN,
        "contratos": MetricColumn(
            "bigint", "Active contracts, including the blocked ones.", "Contratos", "count"
        ),
        "mrr": MetricColumn(
            "numeric",
            "Their monthly value, after discounts and surcharges.",
            "MRR",
            "money",
            "receita recorrente",
        ),
        "contratos_bloqueados": MetricColumn(
            "bigint", "The part of contratos that is blocked.", "Contratos bloqueados", "count"
        ),
        "mrr_bloqueado": MetricColumn(
            "numeric",
            "The part of mrr that is from blocked contracts.",
            "Só de bloqueados",
            "money",
            "receita dos bloqueados",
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
    report=Presentation(
        "Receita recorrente",
        [
            LatestSnapshot("MRR por plano", _PLAN, _AMOUNTS, "contrato"),
            OverTime({"MRR dia a dia": ["mrr"]}, _REVENUE),
        ],
        (
            "A receita mensal recorrente (MRR) é a soma das mensalidades dos contratos ativos: os "
            "produtos do plano e do contrato, menos os descontos e mais os acréscimos em vigor. É o valor "
            "contratado, antes dos impostos, e não o valor recebido.",
            "Os contratos bloqueados estão incluídos. Os isentos e os suspensos valem "
            "zero. O valor é medido uma vez por dia, e um dia sem medição não pode ser "
            "recuperado depois.",
        ),
    ),
)
