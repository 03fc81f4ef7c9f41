"""Writes customers, contracts, invoices and service orders, with the references between them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from random import Random

from ixc_assets.simulator.invented import billing, people
from ixc_assets.simulator.invented.columns import blank_row
from ixc_assets.simulator.invented.lookups import PLANS, REASONS, TECHNICIANS, InternetPlan, Subject
from ixc_assets.simulator.server import Simulator
from ixc_assets.simulator.table import Row

UPDATE_COLUMN = "ultima_atualizacao"
RECEIPTS = "fn_areceber_baixas"

# Each table's keys start at a different number, so that a join on the wrong column finds nothing.
_KEYS_START_AFTER = {"cliente_contrato": 10_000, "radusuarios": 20_000, "su_ticket": 30_000}

_blank_row = cache(blank_row)


@dataclass(frozen=True)
class Account:
    customer: int
    contract: int
    login: int
    branch: str
    plan: InternetPlan


class RowWriter:
    def __init__(self, simulator: Simulator, rng: Random) -> None:
        self._simulator = simulator
        self._rng = rng
        self._last_keys = Counter(_KEYS_START_AFTER)

    def insert(self, endpoint: str, values: Mapping[str, str], key: int | None = None) -> int:
        key = key or self._next_key(endpoint)
        self._simulator.tables[endpoint].put(_blank_row(endpoint) | dict(values, id=str(key)))
        return key

    def edit(self, endpoint: str, key: int, when: datetime, **values: str) -> None:
        self._simulator.tables[endpoint].update(
            key, **values, **{UPDATE_COLUMN: format_timestamp(when)}
        )

    def open_account(self, when: datetime) -> Account:
        key = self._next_key("cliente")
        [plan] = self._rng.choices(PLANS, [plan.weight for plan in PLANS])
        day, timestamp = when.date().isoformat(), format_timestamp(when)
        customer = people.customer(self._rng, key, when.date())
        shared = {
            "id_cliente": str(key),
            "id_filial": customer["filial_id"],
            UPDATE_COLUMN: timestamp,
        }
        contract = {
            "id_vd_contrato": str(plan.id),
            "contrato": plan.name,
            "valor_unitario": billing.money(plan.cents) + "00",
            "tipo": "I",
            "status": "A",
            "status_internet": "A",
            "data": day,
            "data_cadastro_sistema": day,
            "data_ativacao": day,
            "fidelidade": "12",
            "bloqueio_automatico": "S",
            "endereco_padrao_cliente": "S",
        }
        login = {
            "login": customer["email"].partition("@")[0],
            "senha": people.password(self._rng),
            "senha_rede_sem_fio": people.password(self._rng),
            "ativo": "S",
            "online": "S",
            "ip": f"100.64.{key // 256 % 256}.{key % 256}",
            "mac": "02:" + self._rng.randbytes(5).hex(":").upper(),
            "download_atual": str(self._rng.getrandbits(38)),
            "ultima_conexao_inicial": timestamp,
        }
        self.insert("cliente", customer | {UPDATE_COLUMN: timestamp}, key)
        contract_key = self.insert("cliente_contrato", contract | shared)
        login_key = self.insert("radusuarios", login | shared | {"id_contrato": str(contract_key)})
        return Account(key, contract_key, login_key, customer["filial_id"], plan)

    def block(self, account: Account, when: datetime, state: str) -> None:
        """State is CA (blocked automatically), CM (by hand) or FA (overdue, still online)."""
        column = {"CA": "dt_ult_bloq_auto", "CM": "dt_ult_bloq_manual", "FA": "dt_ult_finan_atraso"}
        values = {"status_internet": state, column[state]: when.date().isoformat()}
        self.edit("cliente_contrato", account.contract, when, **values)
        if state != "FA":
            self.edit(
                "radusuarios",
                account.login,
                when,
                online="N",
                ultima_conexao_final=format_timestamp(when),
            )

    def cancel(self, account: Account, when: datetime) -> None:
        [reason] = self._rng.choices(REASONS, [reason.weight for reason in REASONS])
        self.edit(
            "cliente_contrato",
            account.contract,
            when,
            status="I",
            status_internet="D",
            data_cancelamento=when.date().isoformat(),
            data_acesso_desativado=when.date().isoformat(),
            motivo_cancelamento=str(reason.id),
        )
        self.edit("radusuarios", account.login, when, ativo="N", online="N")
        self.edit("cliente", account.customer, when, ativo="N")

    def add_invoice(self, account: Account, due: date, status: str, last_day: date) -> int:
        key = self._next_key("fn_areceber")
        row = billing.invoice(
            self._rng,
            key,
            customer=account.customer,
            contract=account.contract,
            cents=account.plan.cents,
            due=due.toordinal(),
            status=status,
            last_day=last_day.toordinal(),
        )
        if status in ("R", "P"):
            self.insert(RECEIPTS, billing.receipt(row))
        return self.insert("fn_areceber", row | {"titulo_renegociado": "N"}, key)

    def pay(self, invoice: Row, when: datetime) -> None:
        cents = int(Decimal(invoice["valor"] or 0) * 100)
        payment = billing.payment(cents, cents, format_timestamp(when))
        self.edit("fn_areceber", key_of(invoice), when, **payment)
        self.insert(RECEIPTS, billing.receipt({**invoice, **payment}))

    def open_order(self, account: Account, subject: Subject, when: datetime) -> int:
        """A ticket, and the service order that it leads to."""
        timestamp, ticket_key = format_timestamp(when), self._next_key("su_ticket")
        shared = {
            "id_cliente": str(account.customer),
            "id_login": str(account.login),
            "id_filial": account.branch,
            "id_assunto": str(subject.id),
            "protocolo": f"{when:%Y%m%d%H%M%S}{ticket_key:06}",
            "tipo": "C",
            UPDATE_COLUMN: timestamp,
        }
        ticket = {
            "id_contrato": str(account.contract),
            "id_ticket_setor": str(subject.sector_id),
            "titulo": subject.name,
            "menssagem": f"Cliente solicita atendimento: {subject.name.lower()}.",
            "token": people.password(self._rng),
            "su_status": "EP",
            "prioridade": "M",
            "data_criacao": timestamp,
        }
        order = {
            "id_ticket": str(ticket_key),
            "id_contrato_kit": str(account.contract),
            "setor": str(subject.sector_id),
            "id_tecnico": str(self._rng.randint(1, len(TECHNICIANS))),
            "mensagem": f"{subject.name}.\r\nConfirmar o horário com o cliente.",
            "status": self._rng.choice(["A", "AG", "EN"]),
            "prioridade": "N",
            "liberado": "1",
            "data_abertura": timestamp,
        }
        self.insert("su_ticket", ticket | shared, ticket_key)
        return self.insert("su_oss_chamado", order | shared)

    def close_order(self, key: int, when: datetime) -> None:
        order = self._simulator.tables["su_oss_chamado"].get(key) or {}
        ticket = key_of(order, "id_ticket")
        self.edit(
            "su_oss_chamado",
            key,
            when,
            status="F",
            data_fechamento=format_timestamp(when),
            mensagem_resposta="Serviço concluído.",
        )
        self.edit(
            "su_ticket", ticket, when, su_status="S", data_ultima_alteracao=format_timestamp(when)
        )

    def _next_key(self, endpoint: str) -> int:
        self._last_keys[endpoint] += 1  # A deleted row's key is never used again.
        return self._last_keys[endpoint]


def format_timestamp(when: datetime) -> str:
    return when.isoformat(" ", "seconds")


def key_of(row: Row, column: str = "id") -> int:
    return int(row[column] or "")
