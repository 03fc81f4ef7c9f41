"""The rules for a client's name, and the names of the tables that it gets besides its streams."""

import re

CLIENT_NAME_RULE = "a client's name can have up to 50 letters without accents, digits, - and _."
CLIENT_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}")

METRIC_TABLES = (
    "kpi_contratos",
    "kpi_churn",
    "kpi_mrr",
    "kpi_inadimplencia",
    "kpi_recebimentos",
    "kpi_ordens_servico",
)


def identifier(client: str) -> str:
    """The client's name as PostgreSQL and Dagster take it unquoted."""
    return re.sub(r"^(?=\d)|\W", "_", client.lower(), flags=re.ASCII)
