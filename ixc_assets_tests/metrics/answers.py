"""What the tables of today's rows should hold, worked out from the simulator's rows with no SQL."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from statistics import median

AGES = ["01-30", "31-60", "61-90", "91+"]


def day(text):
    return None if text.startswith("0000") else date.fromisoformat(text[:10])


def moment(text):
    return day(text) and datetime.fromisoformat(text)


def month_of(when, shift=0):
    year, month = divmod(when.year * 12 + when.month - 1 + shift, 12)
    return date(year, month + 1, 1)


def rounded(value, places=2):
    return Decimal(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def reference(text):
    return int(text) or None


def total(rows, column):
    return sum(row[column] for row in rows)


def grouped(rows, key):
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def pick(row, columns):
    return {name: row[name] for name in columns.split()}


class Ixc:
    """The simulator's rows on one day."""

    def __init__(self, business, today):
        self.today = today
        self.rows = {name: business.rows(name) for name in business.tables}
        self._by_id = {name: {int(r["id"]): r for r in rows} for name, rows in self.rows.items()}

    def get(self, stream, key, column):
        return self._by_id[stream].get(int(key or 0), {}).get(column) or None

    def named(self, what, stream, column, key):
        return {f"id_{what}": reference(key or 0), what: self.get(stream, key, column)}

    def branch(self, key):
        found = self.named("filial", "filiais", "fantasia", key)
        return found | {"filial": found["filial"] or self.get("filiais", key, "razao")}

    def city(self, key):
        state = self.get("estados", self.get("cidades", key, "uf"), "sigla")
        return self.named("cidade", "cidades", "nome", key) | {"uf": state}

    def reason(self, key):
        return self.named("motivo", "motivos_cancelamento", "motivo", key)


def _why_not_billed(row):
    causes = {
        "Cancelado": row["status"] == "C",
        "Não liberado": row["liberado"] == "N",
        "Estornado": row["estornado"] == "S",
        "Renegociado": row["titulo_renegociado"] == "S",
        "Situação desconhecida": not row["status"],
    }
    return next((label for label, applies in causes.items() if applies), None)


def fato_titulos(ixc):
    for row in ixc.rows["titulos"]:
        due, paid_on = day(row["data_vencimento"]), day(row["pagamento_data"])
        not_billed = _why_not_billed(row)
        billed = 0 if not_billed else Decimal(row["valor"])
        owed = 0 if not_billed or row["status"] == "R" else Decimal(row["valor_aberto"])
        late = max(0, (ixc.today - due).days) if owed and due else 0
        deadline = due
        while deadline and deadline.weekday() > 4:
            deadline += timedelta(1)
        open_label = "Sem vencimento" if not due else "Vencido" if late else "A vencer"
        label = "Pago" if row["status"] == "R" else open_label if owed else "Sem saldo"
        contracts = (row[f"id_contrato{kind}"] for kind in ("", "_avulso", "_principal"))
        yield {
            "id": int(row["id"]),
            "situacao": not_billed or label,
            "id_contrato": next(filter(None, map(int, contracts)), None),
            "id_cliente": reference(row["id_cliente"]),
            **ixc.branch(row["filial_id"]),
            "data_vencimento": due,
            "data_pagamento": paid_on,
            "valor_faturado": billed,
            "valor_pago": Decimal(row["valor_recebido"]),
            "valor_quitado": billed - owed,
            "valor_aberto": owed,
            "valor_em_atraso": owed if late else 0,
            "dias_atraso": late,
            "pago_em_dia": paid_on <= deadline if paid_on and due and billed > owed else None,
            "proporcional": row["parcela_proporcional"] == "S",
        }


def monthly_price(ixc, contract):
    key, plan = contract["id"], contract["id_vd_contrato"]

    def adjusted(price, product, own_discount=0):
        discount, surcharge = (
            sum(
                Decimal(each["valor"]) or price * Decimal(each["percentual"]) / 100
                for each in ixc.rows[stream]
                if (each["id_contrato"], each["id_vd_contrato_produtos"]) == (key, product)
                and (day(each["data_validade"]) or date.max) >= ixc.today
                and each.get("ativo") != "N"
            )
            for stream in ("contratos_descontos", "contratos_acrescimos")
        )
        return max(0, price - discount - own_discount) + surcharge

    def worth(product):
        price = Decimal(product["valor_unit"]) * Decimal(product["qtde"])
        discount = {
            "V": Decimal(product["valor_desconto_produto"]),
            "P": price * Decimal(product["desconto_percentual"]) / 100,
        }[product["tipo_desconto"]]
        is_temporary = int(product["qtde_repeticoes_desconto_produto"]) > 0
        return adjusted(price, product["id"], 0 if is_temporary else discount)

    if "S" in (contract["isentar_contrato"], contract["contrato_suspenso"]):
        return 0
    products = sum(
        worth(each)
        for each in ixc.rows["planos_produtos"]
        if each["repetir"] == "S"
        and (
            each["id_contrato"] == key
            or (each["id_contrato"], each["id_vd_contrato"]) == ("0", plan)
        )
    )
    services = sum(
        Decimal(each["valor_total"]) * {"A": 1, "D": -1}[each["tipo_acres_desc"]]
        for each in ixc.rows["contratos_servicos"]
        if (each["id_contrato"], each["status"], each["repetir"]) == (key, "A", "S")
    )
    return rounded(max(0, adjusted(Decimal(products), "0") + services))


def _contract_situation(row, start, end, today):
    status = row["status"]
    cases = {
        "Pré-contrato": status == "P",
        "Desistiu": status == "D",
        "Nunca instalado": end and not (start and start < end),
        "Sem data de encerramento": status in ("I", "N") and not end,
        "Sem data de ativação": not start,
        "Ativação futura": start and start > today,
        "Negativado" if status == "N" else "Cancelado": end and end <= today,
        "Situação desconhecida": not status,
        "Suspenso": row["contrato_suspenso"] == "S",
        "Isento": row["isentar_contrato"] == "S",
        "Bloqueado": row["status_internet"] in ("CA", "CM"),
    }
    return next((label for label, applies in cases.items() if applies), "Ativo")


def fato_contratos(ixc, invoices):
    whole = [each for each in invoices if each["valor_faturado"] and not each["proporcional"]]
    first = month_of(min(each["data_vencimento"] or date.max for each in whole))
    months = [month_of(ixc.today, -back) for back in (3, 2, 1)]
    months = [month for month in months if month > first] or months[-1:]
    by_contract = grouped(invoices, lambda invoice: invoice["id_contrato"])
    for row in ixc.rows["contratos"]:
        status, start, own = row["status"], day(row["data_ativacao"]), by_contract[int(row["id"])]
        cut_off, cancelled = (
            None if status == "A" else day(row[name])
            for name in ("data_acesso_desativado", "data_cancelamento")
        )
        reported = day(row["data_negativacao"]) if status == "N" else None
        end = cut_off or cancelled or reported
        label = _contract_situation(row, start, end, ixc.today)
        is_active = label in ("Ativo", "Bloqueado", "Isento", "Suspenso", "Situação desconhecida")
        is_blocked = row["status_internet"] in ("CA", "CM")
        lives_there = row["endereco_padrao_cliente"] == "S" or row["cidade"] == "0"
        reason, price = row["motivo_cancelamento"], monthly_price(ixc, row)
        is_marked = ixc.get("motivos_cancelamento", reason, "considerar_churn") == "S"
        yield {
            "id": int(row["id"]),
            "situacao": label,
            "ativo": is_active,
            "assinante": is_active or label in ("Cancelado", "Negativado", "Ativação futura"),
            "bloqueado": is_active and is_blocked,
            "id_cliente": reference(row["id_cliente"]),
            **ixc.branch(row["id_filial"]),
            **ixc.city(
                ixc.get("clientes", row["id_cliente"], "cidade") if lives_there else row["cidade"]
            ),
            **ixc.named("plano", "planos", "nome", row["id_vd_contrato"]),
            **ixc.named("vendedor", "vendedores", "nome", row["id_vendedor"]),
            "data_ativacao": start,
            "data_encerramento": end,
            "data_desativacao": cut_off,
            "data_cancelamento": cancelled,
            "data_negativacao": reported,
            **ixc.reason(None if status == "A" else reason),
            "mrr": price if is_active else 0,
            "valor_mensal": price,
            "preco_incompleto": False,
            "faturado_mensal": _invoiced(own, start, months) if is_active else None,
            "valor_em_atraso": total(own, "valor_em_atraso"),
            "dias_atraso": max((each["dias_atraso"] for each in own), default=0),
            "ativacao_no_ixc": status in ("A", "I") and bool(start),
            "churn_no_ixc": status == "I" and bool(cut_off) and is_marked,
        }


def _invoiced(invoices, start, months):
    whole = (each for each in invoices if each["data_vencimento"] and not each["proporcional"])
    billed = total((e for e in whole if month_of(e["data_vencimento"]) in months), "valor_faturado")
    is_old = months and start < month_of(months[0], -1)
    return rounded(Decimal(billed) / len(months)) if is_old else None


def fato_recebimentos(ixc):
    for row in ixc.rows["recebimentos"]:
        when, code = day(row["data"]), row["tipo_recebimento"]
        causes = {
            "Cancelado": row["cancelamento"] == "S",
            "Outro lançamento": row["tipo_lanc"] != "R",
            "Sem título": row["id_receber"] == "0",
            "Sem data": not when,
            "Data futura": when and when > ixc.today,
        }
        cause = next((label for label, applies in causes.items() if applies), None)
        yield {
            "id": int(row["id"]),
            "situacao": cause or "Recebido",
            "recebido": not cause,
            "id_titulo": reference(row["id_receber"]),
            **ixc.branch(row["filial_id"]),
            "dia": when,
            "tipo_recebimento": code,
            "forma": {"B": "Boleto", "P": "Pix"}.get(code, code),
            "valor": 0 if cause else Decimal(row["credito"]),
            "valor_liquido": 0 if cause else Decimal(row["valor_liquido_recebido"]),
        }


def fato_ordens_servico(ixc):
    def closed_at(order):
        return moment(order["data_fechamento"]) if order["status"] == "F" else None

    orders = ixc.rows["ordens_servico"]
    alike = grouped(orders, lambda order: (order["id_cliente"], order["id_assunto"]))
    for row in orders:
        opened, closed = moment(row["data_abertura"]), closed_at(row)
        label = "Finalizada" if row["status"] == "F" else "Aberta"
        if label == "Finalizada" and not (closed and closed.date() <= ixc.today):
            label = "Data futura" if closed else "Sem data de fechamento"
        is_timed = label == "Finalizada" and closed >= opened
        hours = Decimal((closed - opened) / timedelta(hours=1)) if is_timed else None
        target = Decimal(ixc.get("assuntos", row["id_assunto"], "meta_horas_abertura") or 0)
        others = (
            closed_at(each)
            for each in alike[row["id_cliente"], row["id_assunto"]]
            if "0" not in (row["id_cliente"], row["id_assunto"])
            and moment(each["data_abertura"]) < opened
            and (closed_at(each) or datetime.max) <= opened
        )
        yield {
            "id": int(row["id"]),
            "situacao": label,
            "finalizada": label == "Finalizada",
            "id_cliente": reference(row["id_cliente"]),
            **ixc.branch(row["id_filial"]),
            **ixc.city(row["id_cidade"]),
            **ixc.named("assunto", "assuntos", "assunto", row["id_assunto"]),
            **ixc.named("tecnico", "funcionarios", "funcionario", row["id_tecnico"]),
            "data_abertura": opened,
            "data_fechamento": closed,
            "horas": hours,
            "no_prazo": hours <= target if is_timed and target else None,
            "retorno": any((opened.date() - end.date()).days <= 30 for end in others),
        }


def kpi_mrr(contracts, today):
    for active in grouped((c for c in contracts if c["ativo"]), lambda c: c["id_plano"]).values():
        blocked = [each for each in active if each["bloqueado"]]
        yield pick(active[0], "id_plano plano") | {
            "dia": today,
            "contratos": len(active),
            "mrr": total(active, "mrr"),
            "contratos_bloqueados": len(blocked),
            "mrr_bloqueado": total(blocked, "mrr"),
        }


def kpi_inadimplencia(invoices, contracts, today):
    active = {each["id"] for each in contracts if each["ativo"]}
    by_age = grouped(invoices, lambda each: min(3, (each["dias_atraso"] - 1) // 30))
    for number, age in enumerate(AGES):
        of_active = [each for each in by_age[number] if each["id_contrato"] in active]
        yield {
            "dia": today,
            "faixa": age,
            "titulos": len(by_age[number]),
            "valor": total(by_age[number], "valor_aberto"),
            "titulos_contratos_ativos": len(of_active),
            "valor_contratos_ativos": total(of_active, "valor_aberto"),
        }


def kpi_faturamento(invoices):
    billed = (each for each in invoices if each["valor_faturado"] and each["data_vencimento"])
    for month, due in grouped(billed, lambda each: month_of(each["data_vencimento"])).items():
        paid = grouped(due, lambda each: each["pago_em_dia"])
        yield {
            "mes": month,
            "faturado": total(due, "valor_faturado"),
            "pago_em_dia": total(paid[True], "valor_quitado"),
            "pago_com_atraso": total(paid[False], "valor_quitado"),
            "em_aberto": total(due, "valor_aberto"),
        }


def kpi_recebimentos(receipts):
    cash = (each for each in receipts if each["recebido"])
    for group in grouped(cash, lambda each: (each["dia"], each["forma"])).values():
        sums = {name: total(group, name) for name in ("valor", "valor_liquido")}
        yield pick(group[0], "dia tipo_recebimento forma") | sums | {"recebimentos": len(group)}


def kpi_ordens_servico(orders):
    def key(order):
        return month_of(order["data_fechamento"]), order["id_assunto"], order["id_tecnico"]

    for (month, *_), group in grouped((o for o in orders if o["finalizada"]), key).items():
        hours = [each["horas"] for each in group if each["horas"] is not None]
        yield pick(group[0], "id_assunto assunto id_tecnico tecnico") | {
            "mes": month,
            "ordens": len(group),
            "mediana_horas": rounded(median(hours)) if hours else None,
        }
