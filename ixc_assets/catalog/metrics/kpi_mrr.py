from collections.abc import Collection

from ixc_assets.catalog.metrics.metric import SNAPSHOT_DAY, Input, Metric, MetricColumn
from ixc_assets.catalog.metrics.panels import Dimension, LatestSnapshot, OverTime, Presentation

_REVENUE = ["mrr", "mrr_bloqueado"]
_ADJUSTMENT: dict[str, Collection[str]] = {
    **dict.fromkeys(["id_contrato", "id_vd_contrato_produtos", "valor", "data_validade"], _REVENUE),
    "percentual": [],
}
_PLAN = Dimension("Plano", "id_plano", "plano", "Outros {} planos")
_AMOUNTS = {"mrr": "contratos", "mrr_bloqueado": "contratos_bloqueados"}

METRIC = Metric(
    name="kpi_mrr",
    description="A daily snapshot of monthly recurring revenue and contracts, with one row for each "
    "plan. A day without rows has no snapshot.",
    own_columns={
        "dia": SNAPSHOT_DAY,
        "id_plano": MetricColumn(
            "bigint", "References planos. Null if the contracts have no plan.", "Plano"
        ),
        "plano": MetricColumn("text", "The plan's name on that day.", "Nome do plano"),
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
            "contratos",
            {
                "status": ["contratos", "contratos_bloqueados", *_REVENUE],
                "status_internet": ["contratos_bloqueados", "mrr_bloqueado"],
                "id_vd_contrato": ["id_plano", "plano", *_REVENUE],
            },
        ),
        Input(
            "planos_produtos",
            dict.fromkeys(["id_vd_contrato", "id_contrato", "qtde", "valor_unit"], _REVENUE),
        ),
        Input("contratos_descontos", _ADJUSTMENT),
        Input("contratos_acrescimos", _ADJUSTMENT),
        Input.of_names("planos", "nome", "plano"),
    ),
    checks={"unpriced_contracts": _REVENUE},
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
            "Os contratos bloqueados estão incluídos. Serviços adicionais e descontos por pagamento em "
            "dia ficam de fora. O valor é medido uma vez por dia, e um dia sem medição não pode ser "
            "recuperado depois.",
        ),
    ),
)
