from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import each_feeds
from ixc_assets.catalog.metrics.metric import NOTES, Input, Metric, MetricColumn

_FIGURES = {
    name: MetricColumn("numeric", comment, unit="money")
    for name, comment in (
        ("inicial", "MRR at the close of the month before."),
        ("novos", "MRR of the contracts that were activated in the month."),
        ("reativados", "MRR of the contracts that returned."),
        ("aumentos", "What the other contracts pay more than before."),
        ("reducoes", "What they pay less, with exemptions and suspensions."),
        ("perdidos", "What the contracts that left were paying."),
        ("final", "inicial + novos + reativados + aumentos - reducoes - perdidos."),
    )
}

METRIC = Metric(
    name="kpi_movimento_mrr",
    description="Why MRR moved, with one row for each month. A figure is null if the month, or the "
    "month before, has no close.",
    own_columns={"mes": common.MONTH, **_FIGURES},
    inputs=(
        Input("fato_contratos_mes", each_feeds("situacao mrr", *_FIGURES)),
        Input("fato_contratos_periodos", each_feeds("inicio", "novos", "reativados")),
        Input(
            "memoria_fechamentos",
            each_feeds("mrr", *_FIGURES) | each_feeds(f"fechado_em {NOTES}"),
            "optional",
        ),
    ),
    also_requires=common.PRICE_STREAMS,
)
