from ixc_assets.catalog.metrics.common import each_feeds
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn

_FIGURES = {
    name: MetricColumn("numeric", comment, unit="money")
    for name, comment in (
        ("faturado", "What was billed. The other three add up to it."),
        ("pago_em_dia", "The part that was settled by the due date."),
        ("pago_com_atraso", "The part that was settled later."),
        ("em_aberto", "The part that is still owed, overdue or not."),
    )
}

METRIC = Metric(
    name="kpi_faturamento",
    description="What was billed and how much of it has been paid, with one row for each month.",
    own_columns={
        "mes": MetricColumn("date", "The first day of the month in which the invoices are due."),
        **_FIGURES,
    },
    inputs=(
        Input(
            "fato_titulos",
            {
                "data_vencimento": list(_FIGURES),
                "valor_faturado": ["faturado"],
                "valor_aberto": ["em_aberto"],
                **each_feeds("valor_quitado pago_em_dia", "pago_em_dia", "pago_com_atraso"),
            },
        ),
    ),
)
