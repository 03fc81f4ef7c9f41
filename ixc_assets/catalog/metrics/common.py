"""The columns and the inputs that several metrics share."""

from collections.abc import Collection

from ixc_assets.catalog.metrics.metric import Input, MetricColumn

MONTH = MetricColumn("date", "The first day of the month. The current month is not complete.")
SNAPSHOT_DAY = MetricColumn("date", "The day of the snapshot, in the client's time zone.")
FLAG = "S N"
PRICE_STREAMS = ("planos_produtos", "contratos_descontos", "contratos_acrescimos")


def money(comment: str) -> MetricColumn:
    return MetricColumn("numeric", comment, unit="money")


def state(sql_type: str, comment: str) -> MetricColumn:
    return MetricColumn(sql_type, comment, unit="state")


def situation(labels: str) -> MetricColumn:
    comment = f"{labels} It is Indisponível if a column that decides it cannot be read."
    return MetricColumn("text", comment, unit="state", when_unknown="Indisponível")


def reference(table: str) -> MetricColumn:
    return MetricColumn("bigint", f"References {table}. Null if there is none.")


def name_of(what: str) -> MetricColumn:
    return MetricColumn("text", f"The {what}'s name.")


def lookup(stream: str, column: str, copy: str) -> Input:
    return Input(stream, {column: [copy]}, "lookup")


def each_feeds(columns: str, *fed: str) -> dict[str, Collection[str]]:
    return dict.fromkeys(columns.split(), fed)


def copied(columns: str) -> dict[str, Collection[str]]:
    return {column: [column] for column in columns.split()}


KEY = MetricColumn("bigint", "The row's key in IXC.")
CUSTOMER = {"id_cliente": reference("clientes")}
PLAN = {"id_plano": reference("planos"), "plano": name_of("plan")}
REASON = {
    "id_motivo": reference("motivos_cancelamento"),
    "motivo": name_of("reason"),
}
BRANCH = {"id_filial": reference("filiais"), "filial": name_of("branch")}
CITY = {
    "id_cidade": reference("cidades"),
    "cidade": MetricColumn("text", "The city's name. Two states may have a city with this name."),
    "uf": MetricColumn("text", "The two letters of the city's state."),
}
PLAN_NAMES = lookup("planos", "nome", "plano")
BRANCH_NAMES = Input(
    "filiais", each_feeds("fantasia razao", "filial"), "lookup", extras=["fantasia", "razao"]
)
CITY_NAMES = (
    Input("cidades", {"nome": ["cidade"], "uf": ["uf"]}, "lookup"),
    lookup("estados", "sigla", "uf"),
)
PLAN_AND_PLACE_IDS = {
    "id_plano": ["id_plano", "plano"],
    "id_filial": ["id_filial", "filial"],
    "id_cidade": ["id_cidade", "cidade", "uf"],
}
