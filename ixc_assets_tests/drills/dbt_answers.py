"""What the example's models should hold, worked out from the simulator's rows with no SQL."""

from collections import Counter, defaultdict
from datetime import date
from decimal import Decimal

AGES = ["01-30", "31-60", "61-90", "91+"]


def day(text):
    return date.fromisoformat(text) if text and not text.startswith("0000") else None


def invoices(tables, today):
    return {
        (int(row["id"]), row["status"], Decimal(row["valor_aberto"]))
        for row in tables["fn_areceber"].rows()
    }


def overdue_by_age(tables, today):
    owed = defaultdict(list)
    for row in tables["fn_areceber"].rows():
        days = (today - day(row["data_vencimento"])).days
        if row["status"] in ("A", "P") and row["liberado"] != "N" and days > 0:
            owed[AGES[min(3, (days - 1) // 30)]].append(Decimal(row["valor_aberto"]))
    return {(age, len(amounts), sum(amounts)) for age, amounts in owed.items()}


def churn_by_reason(tables, today):
    reasons = {row["id"]: row["motivo"] for row in tables["fn_areceber_mot_cancelamento"].rows()}
    counts = Counter(
        (cancelled.replace(day=1), reasons.get(row["motivo_cancelamento"], "(no reason)"))
        for row in tables["cliente_contrato"].rows()
        if row["status"] == "I" and (cancelled := day(row["data_cancelamento"]))
    )
    return {(*group, count) for group, count in counts.items()}


def contract_mrr(tables, today):
    """It starts from the plan's own price, where the model adds up the plan's products."""
    prices = {row["id"]: Decimal(row["valor_contrato"]) for row in tables["vd_contratos"].rows()}
    extras = defaultdict(Decimal)
    for row in tables["vd_contratos_produtos"].rows():
        extras[row["id_contrato"]] += Decimal(row["qtde"]) * Decimal(row["valor_unit"])
    for row in tables["cliente_contrato_servicos"].rows():
        if row["repetir"] == "S" and row["status"] != "CA":
            amount = Decimal(row["quantidade"]) * Decimal(row["valor_unitario"])
            extras[row["id_contrato"]] += -amount if row["tipo_acres_desc"] == "D" else amount
    for endpoint, sign in (("cliente_contrato_acrescimos", 1), ("cliente_contrato_descontos", -1)):
        for row in tables[endpoint].rows():
            if (day(row["data_validade"]) or today) >= today:
                extras[row["id_contrato"]] += sign * Decimal(row["valor"])
    return {
        (int(row["id"]), prices[row["id_vd_contrato"]] + extras[row["id"]])
        for row in tables["cliente_contrato"].rows()
        if row["status"] == "A"
    }


def mrr(tables, today):
    amounts = [amount for _, amount in contract_mrr(tables, today)]
    return {(len(amounts), sum(amounts))}


ANSWERS = {
    "SELECT _client, id, status, valor_aberto FROM analytics.invoice_changes WHERE NOT is_gone": invoices,
    "TABLE analytics.overdue_by_age": overdue_by_age,
    "TABLE analytics.churn_by_reason": churn_by_reason,
    "TABLE analytics.contract_mrr": contract_mrr,
    "TABLE analytics.mrr": mrr,
}
