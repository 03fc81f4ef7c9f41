"""What each metric's table should hold, worked out from the simulator's rows with no SQL."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from statistics import median


def day(text):
    return None if text.startswith("0000") else date.fromisoformat(text[:10])


def rounded(value, places=2):
    return Decimal(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def names(rows, column):
    return {row["id"]: row[column] for row in rows}


def cancelled_on(contract):
    when = day(contract["data_acesso_desativado"]) or day(contract["data_cancelamento"])
    return when if contract["status"] == "I" else None


def is_churn(rows, contract):
    counts = names(rows("motivos_cancelamento"), "considerar_churn")
    is_dated = bool(day(contract["data_acesso_desativado"]))
    return is_dated and counts.get(contract["motivo_cancelamento"]) == "S"


def kpi_contratos(rows, today):
    contracts = [c for c in rows("contratos") if c["status"] in "AI"]
    reported = [day(c["data_negativacao"]) for c in rows("contratos") if c["status"] == "N"]

    def active_on(when):
        return sum(
            day(c["data_ativacao"]) <= when < (cancelled_on(c) or date.max) for c in contracts
        )

    month = min(day(c["data_ativacao"]) for c in contracts).replace(day=1)
    while month <= today:
        following = (month + timedelta(31)).replace(day=1)
        end = min(today, following - timedelta(1))
        lost = [c for c in contracts if month <= (cancelled_on(c) or date.max) <= end]
        churn, base = sum(is_churn(rows, c) for c in lost), active_on(month - timedelta(1))
        yield (
            month,
            sum(month <= day(c["data_ativacao"]) <= end for c in contracts),
            len(lost),
            churn,
            sum(month <= when <= end for when in reported),
            active_on(end),
            rounded(Decimal(churn) / base, 6) if base else None,
        )
        month = following


def kpi_churn(rows, today):
    reasons, groups = names(rows("motivos_cancelamento"), "motivo"), defaultdict(list)
    for contract in rows("contratos"):
        if (when := cancelled_on(contract)) and when <= today:
            groups[when.replace(day=1), contract["motivo_cancelamento"]] += [
                is_churn(rows, contract)
            ]
    for (month, reason), lost in groups.items():
        yield month, int(reason) or None, reasons.get(reason), len(lost), sum(lost)


def kpi_mrr(rows, today):
    discounts, surcharges = rows("contratos_descontos"), rows("contratos_acrescimos")
    products, plans = rows("planos_produtos"), defaultdict(list)

    def adjusted(price, contract, product):
        discount, surcharge = (
            sum(
                Decimal(each["valor"]) or price * Decimal(each["percentual"]) / 100
                for each in adjustments
                if (each["id_contrato"], each["id_vd_contrato_produtos"]) == (contract, product)
                and (day(each["data_validade"]) or today) >= today
            )
            for adjustments in (discounts, surcharges)
        )
        return max(0, price - discount) + surcharge

    for contract in (c for c in rows("contratos") if c["status"] == "A"):
        key, plan = contract["id"], contract["id_vd_contrato"]
        total = sum(
            adjusted(Decimal(p["valor_unit"]) * Decimal(p["qtde"]), key, p["id"])
            for p in products
            if p["id_contrato"] == key or (p["id_contrato"], p["id_vd_contrato"]) == ("0", plan)
        )
        is_blocked = contract["status_internet"] in ("CA", "CM")
        plans[plan].append((rounded(adjusted(total, key, "0")), is_blocked))
    for plan, values in plans.items():
        blocked = [value for value, is_blocked in values if is_blocked]
        name, mrr = names(rows("planos"), "nome").get(plan), sum(value for value, _ in values)
        yield today, int(plan) or None, name, len(values), mrr, len(blocked), sum(blocked)


def kpi_inadimplencia(rows, today):
    statuses, ages = names(rows("contratos"), "status"), [[], [], [], []]
    for invoice in rows("titulos"):
        due, amount = day(invoice["data_vencimento"]), Decimal(invoice["valor_aberto"])
        flags = invoice["liberado"] + invoice["estornado"] + invoice["titulo_renegociado"]
        if invoice["status"] in "AP" and amount and due and due < today and flags == "SNN":
            is_active = statuses.get(invoice["id_contrato"]) == "A"
            ages[min(3, ((today - due).days - 1) // 30)].append((amount, is_active))
    for age, debts in zip(["01-30", "31-60", "61-90", "91+"], ages, strict=True):
        active = [amount for amount, is_active in debts if is_active]
        yield today, age, len(debts), sum(amount for amount, _ in debts), len(active), sum(active)


def kpi_recebimentos(rows, today):
    groups = defaultdict(list)
    for receipt in rows("recebimentos"):
        if receipt["tipo_lanc"] == "R":
            groups[day(receipt["data"]), receipt["tipo_recebimento"]].append(receipt)
    for (when, code), receipts in groups.items():
        sums = (sum(Decimal(r[c]) for r in receipts) for c in ("credito", "valor_liquido_recebido"))
        yield when, code, {"B": "Boleto", "P": "Pix"}.get(code, code), len(receipts), *sums


def kpi_ordens_servico(rows, today):
    groups = defaultdict(list)
    for order in (o for o in rows("ordens_servico") if o["status"] == "F"):
        opened, closed = (
            datetime.fromisoformat(order[c]) for c in ("data_abertura", "data_fechamento")
        )
        group = closed.date().replace(day=1), order["id_assunto"], order["id_tecnico"]
        groups[group].append((closed - opened) / timedelta(hours=1))
    for (month, subject, technician), hours in groups.items():
        timed = [each for each in hours if each >= 0]
        yield (
            month,
            int(subject) or None,
            names(rows("assuntos"), "assunto").get(subject),
            int(technician) or None,
            names(rows("funcionarios"), "funcionario").get(technician),
            len(hours),
            rounded(median(timed)) if timed else None,
        )
