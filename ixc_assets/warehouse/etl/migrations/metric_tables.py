"""For 0004: writes down which streams each metric of 0.3.0 was made from, and when it was built.

It also marks the figures whose rules have changed since then.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, text

from ixc_assets import catalog
from ixc_assets.config import ClientConfig

_INPUTS: dict[str, dict[str, dict[str, list[str]]]] = {
    "kpi_contratos": {"contratos": {}, "motivos_cancelamento": {}},
    "kpi_churn": {
        "contratos": {"motivo_cancelamento": ["id_motivo", "motivo"]},
        "motivos_cancelamento": {"motivo": ["motivo"]},
    },
    "kpi_mrr": {
        "contratos": {"id_vd_contrato": ["id_plano", "plano"]},
        "planos_produtos": {},
        "contratos_descontos": {},
        "contratos_acrescimos": {},
        "planos": {"nome": ["plano"]},
    },
    "kpi_inadimplencia": {"titulos": {}, "contratos": {}},
    "kpi_recebimentos": {"recebimentos": {"tipo_recebimento": ["tipo_recebimento", "forma"]}},
    "kpi_ordens_servico": {
        "ordens_servico": {
            "id_assunto": ["id_assunto", "assunto"],
            "id_tecnico": ["id_tecnico", "tecnico"],
        },
        "assuntos": {"assunto": ["assunto"]},
        "funcionarios": {"funcionario": ["tecnico"]},
    },
}
_NAMES = {
    "motivos_cancelamento": "motivo",
    "planos": "plano",
    "assuntos": "assunto",
    "funcionarios": "tecnico",
}
_SNAPSHOTS = ("kpi_mrr", "kpi_inadimplencia")
_CHANGED_FIGURES = {
    "kpi_mrr": ["contratos", "mrr", "contratos_bloqueados", "mrr_bloqueado"],
    "kpi_inadimplencia": ["titulos_contratos_ativos", "valor_contratos_ativos"],
}
_MARK = """
    UPDATE {table} SET _notes = coalesce(_notes, '[]') || jsonb_build_array(CAST(:note AS jsonb))
"""
# The next build replaces these tables. Until then, the report must be able to read their notes.
_RENAME_CODE = """
    UPDATE {table} SET _notes = replace(_notes::text, '"undated_churn"', '"earlier_rules"')::jsonb
    WHERE _notes @> '[{{"code": "undated_churn"}}]'
"""

_TABLES = """
    SELECT conrelid::regclass::text AS name, obj_description(m.oid, 'pg_constraint') AS layout
    FROM pg_constraint m JOIN pg_class c ON c.oid = conrelid
    WHERE conname = :marker AND NOT convalidated AND pg_has_role(relowner, 'USAGE')
"""
# It joins the client's last run before the build, which is the one that built it unless runs overlapped.
_LOG_BUILD = """
    INSERT INTO stream_runs
        (run_id, client, stream, source, mode, status, stage, started_at, finished_at, cursor_after)
    SELECT id, client, :metric, 'metric', 'metric', 'success', 'LOAD', :at, :at, :day
    FROM pipeline_runs WHERE client = :client AND started_at <= :at ORDER BY id DESC LIMIT 1
"""
_LOG_FAILURES = """
    INSERT INTO stream_runs (run_id, client, stream, source, mode, status, started_at, finished_at,
                             error, error_code, can_retry)
    SELECT DISTINCT ON (client, metric) run_id, client, metric, 'metric', 'metric', 'failed',
           finished_at, finished_at, cause, 'warehouse', true
    FROM stream_states JOIN stream_runs USING (client, stream),
         jsonb_each_text(pending_metrics) pending (metric, cause)
    WHERE cause IS NOT NULL AND finished_at IS NOT NULL ORDER BY client, metric, id DESC
"""


def convert(connection: Connection, clients: Sequence[ClientConfig]) -> None:
    etl = connection.scalar(text("SELECT current_schema()"))
    configured = {client.name: client for client in clients}
    logged = connection.scalars(text("SELECT DISTINCT client FROM pipeline_runs"))
    for client in sorted({*configured, *logged}):
        for metric in _INPUTS:
            digest = hashlib.sha256(f"{client}/{metric}".encode()).hexdigest()
            marker = f"ixc_assets_{digest[:16]}"
            for table in connection.execute(text(_TABLES), {"marker": marker}).all():
                layout = json.loads(table.layout or "{}")
                is_ours = (layout.get("source"), layout.get("etl_schema")) == ("metric", etl)
                if not is_ours or "made_from" in layout:
                    continue
                layout |= {
                    "stored": sorted(layout["names"]),
                    "made_from": _made_from(metric, configured.get(client)),
                    "is_snapshot": metric in _SNAPSHOTS,
                }
                name = table.name.replace(":", r"\:")
                comment = text(f"COMMENT ON CONSTRAINT {marker} ON {name} IS :layout")
                connection.execute(comment, {"layout": json.dumps(layout)})
                _mark_earlier_rules(connection, name, metric)
                built = f"""SELECT max((r ->> '_synced_at')::timestamptz) AS at,
                                   max((r ->> 'dia')::date) AS day FROM {name} t, to_jsonb(t) r"""
                last = connection.execute(text(built)).one()._asdict()
                connection.execute(text(_LOG_BUILD), last | {"client": client, "metric": metric})
    connection.execute(text(_LOG_FAILURES))


def _mark_earlier_rules(connection: Connection, table: str, metric: str) -> None:
    if not (figures := _CHANGED_FIGURES.get(metric)):
        connection.execute(text(_RENAME_CODE.format(table=table)))
        return
    note = {"code": "earlier_rules", "stream": "contratos", "column": None, "count": None}
    message = (
        "This was calculated with the rules of version 0.3.0, so do not compare it with later days."
    )
    stored = json.dumps(note | {"figures": figures, "message": message})
    connection.execute(text(_MARK.format(table=table)), {"note": stored})


def _made_from(metric: str, client: ClientConfig | None) -> dict[str, Any]:
    found = {}
    for usual, copies in _INPUTS[metric].items():
        endpoint = catalog.entries()[usual].api_endpoint
        streams = (
            [each for each in client.streams if each.api_endpoint == endpoint] if client else []
        )
        stream = min(streams, key=lambda each: (each.name != usual, bool(each.where)), default=None)
        names = [_NAMES[usual]] if copies and usual in _NAMES else []
        found[stream.name if stream else usual] = {"copies": copies, "names": names}
    return found
