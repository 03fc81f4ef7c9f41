"""What the tables of periods and months should hold.

The events write each contract's periods here as they happen. The SQL has to infer them from IXC.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from ixc_assets_tests.metrics import answers
from ixc_assets_tests.metrics.answers import grouped, month_of, pick, rounded

PLAN_AND_PLACE = "id_plano plano id_filial filial id_cidade cidade uf"


@dataclass
class Period:
    start: date | None = None
    """A return has none until a run sees it."""
    end: date | None = None
    reason: int | None = None
    reported: date | None = None
    is_seen_ended: bool = False
    first_seen: dict | None = None
    last_seen: dict | None = None

    def covers(self, day):
        return self.start <= day < (self.end or date.max)


class Ledger:
    def __init__(self):
        self.last_run = date.min
        self.periods = {}
        """Of the contracts that count in some month."""
        self._seen, self._closed_on, self._snapshots = {}, {}, defaultdict(list)

    def run(self, ixc):
        """The rows of every `fato_` and `kpi_` table after a run on that day."""
        today, invoices = ixc.today, list(answers.fato_titulos(ixc))
        contracts = list(answers.fato_contratos(ixc, invoices))
        receipts, orders = [*answers.fato_recebimentos(ixc)], [*answers.fato_ordens_servico(ixc)]
        self._remember({each["id"]: each for each in contracts}, today)
        self._snapshots["kpi_mrr"] += answers.kpi_mrr(contracts, today)
        self._snapshots["kpi_inadimplencia"] += answers.kpi_inadimplencia(
            invoices, contracts, today
        )
        periods = list(self._periods(ixc))
        first = month_of(min(each["inicio"] for each in periods))
        months = [month for n in range(120) if (month := month_of(first, n)) <= today]
        active = {month: dict(self._active_in(month, today)) for month in months}
        return self._snapshots | {
            "fato_titulos": invoices,
            "fato_contratos": contracts,
            "fato_recebimentos": receipts,
            "fato_ordens_servico": orders,
            "fato_contratos_periodos": periods,
            "fato_contratos_mes": [row for rows in active.values() for row in rows.values()],
            "kpi_contratos": [_counts(m, periods, contracts, active, today) for m in months],
            "kpi_churn": list(_churn(periods)),
            "kpi_movimento_mrr": [self._movement(month, active) for month in months],
            "kpi_faturamento": list(answers.kpi_faturamento(invoices)),
            "kpi_recebimentos": list(answers.kpi_recebimentos(receipts)),
            "kpi_ordens_servico": list(answers.kpi_ordens_servico(orders)),
        }

    def _remember(self, contracts, today):
        for key, (*_, period) in self.periods.items():
            period.start = period.start or today
            period.end = period.end and max(period.start, period.end)
            period.first_seen = period.first_seen or contracts[key]
            if not period.is_seen_ended:
                period.last_seen = contracts[key]
            period.is_seen_ended = (period.end or date.max) <= today
        month, before = month_of(today), month_of(today, -1)

        def subscribers(month):
            """With those that the month had at its last run, whatever IXC says of them now."""
            return {
                key: row
                for key, row in contracts.items()
                if key in self._seen.get(month, ())
                or (row["assinante"] and (row["data_encerramento"] or date.max) >= month)
            }

        if before in self._seen and before not in self._closed_on:
            self._seen[before], self._closed_on[before] = subscribers(before), today
        self._seen[month] = subscribers(month)
        self.last_run = today

    def _numbered(self):
        for key, periods in self.periods.items():
            yield from ((key, number, period) for number, period in enumerate(periods, 1))

    def _periods(self, ixc):
        for key, number, period in self._numbered():
            has_ended = (period.end or date.max) <= ixc.today
            counts, for_debt = (
                ixc.get("motivos_cancelamento", period.reason, name)
                for name in ("considerar_churn", "inadimplencia")
            )
            running = "Ativo" if period.start <= ixc.today else "Ativação futura"
            yield pick(period.last_seen, f"id_cliente {PLAN_AND_PLACE}") | {
                "id_contrato": key,
                "periodo": number,
                "inicio": period.start,
                "fim": period.end,
                "data_negativacao": period.reported,
                "situacao": "Encerrado" if has_ended else running,
                **ixc.reason(period.reason),
                "churn": has_ended and counts != "N",
                "por_inadimplencia": has_ended and for_debt == "S",
            }

    def _has_values(self, month):
        return month in self._closed_on or month == month_of(self.last_run)

    def _active_in(self, month, today):
        closed_on, frozen = self._closed_on.get(month), self._seen.get(month, {})
        has_values = self._has_values(month)
        label = "Fechado" if closed_on else "Em andamento" if has_values else "Sem fechamento"
        for key, _, period in self._numbered():
            if period.covers(min(today, month_of(month, 1) - timedelta(1))):
                seen = frozen.get(key, period.first_seen)
                row = {
                    "mes": month,
                    "id_contrato": key,
                    "situacao": label,
                    "fechado_em": closed_on,
                    "mrr": seen["valor_mensal"] if has_values else None,
                    "valor_em_atraso": seen["valor_em_atraso"]
                    if has_values and key in frozen
                    else None,
                }
                yield key, row | pick(seen, PLAN_AND_PLACE)

    def _movement(self, month, active):
        old, new = (
            {key: row["mrr"] for key, row in active.get(m, {}).items()}
            if self._has_values(m)
            else None
            for m in (month_of(month, -1), month)
        )
        moves = dict.fromkeys(["novos", "reativados", "aumentos", "reducoes", "perdidos"])
        if old and new:
            changes = [new[key] - old[key] for key in new.keys() & old.keys()]
            arrived = grouped(
                new.keys() - old.keys(), lambda key: self.periods[key][0].start < month
            )
            moves = {
                "novos": sum(new[key] for key in arrived[False]),
                "reativados": sum(new[key] for key in arrived[True]),
                "aumentos": sum(change for change in changes if change > 0),
                "reducoes": -sum(change for change in changes if change < 0),
                "perdidos": sum(old[key] for key in old.keys() - new.keys()),
            }
        first, last = (prices and sum(prices.values()) for prices in (old, new))
        return {"mes": month, "inicial": first, **moves, "final": last}


def _counts(month, periods, contracts, active, today):
    def during(rows, column):
        dated = (row for row in rows if row[column] and row[column] <= today)
        return [row for row in dated if month_of(row[column]) == month]

    started, ended = during(periods, "inicio"), during(periods, "fim")
    churn, base = sum(row["churn"] for row in ended), len(active.get(month_of(month, -1), ()))
    reported = {
        (row.get("id") or row["id_contrato"], row["data_negativacao"])
        for row in during([*periods, *contracts], "data_negativacao")
    }
    return {
        "mes": month,
        "ativacoes": sum(row["periodo"] == 1 for row in started),
        "reativacoes": sum(row["periodo"] > 1 for row in started),
        "cancelamentos": len(ended),
        "churn": churn,
        "negativados": len(reported),
        "ativos": len(active[month]),
        "taxa_churn": rounded(Decimal(churn) / base, 6) if base else None,
        "ativacoes_no_ixc": sum(c["ativacao_no_ixc"] for c in during(contracts, "data_ativacao")),
        "churn_no_ixc": sum(c["churn_no_ixc"] for c in during(contracts, "data_desativacao")),
    }


def _churn(periods):
    ended = (row for row in periods if row["situacao"] == "Encerrado")
    for (month, _), lost in grouped(ended, lambda r: (month_of(r["fim"]), r["id_motivo"])).items():
        counts = {"cancelamentos": len(lost), "churn": sum(row["churn"] for row in lost)}
        yield {"mes": month} | pick(lost[0], "id_motivo motivo") | counts
