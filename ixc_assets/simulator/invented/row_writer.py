"""Writes customers, contracts and service orders, with the references between them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from random import Random

from ixc_assets.simulator.invented import billing, people
from ixc_assets.simulator.invented.columns import ZERO_DATE, blank_row
from ixc_assets.simulator.invented.lookups import (
    CITIES,
    NON_PAYMENT,
    PLANS,
    REASONS,
    SELLERS,
    TECHNICIANS,
    City,
    InternetPlan,
    Reason,
    Subject,
    cities_of,
)
from ixc_assets.simulator.server import Simulator
from ixc_assets.simulator.table import Row

UPDATE_COLUMN = "ultima_atualizacao"
EXEMPT = "isentar_contrato"
SUSPENDED = "contrato_suspenso"

# Each table's keys start at a different number, so that a join on the wrong column finds nothing.
_KEYS_START_AFTER = {"cliente_contrato": 10_000, "radusuarios": 20_000, "su_ticket": 30_000}

_blank_row = cache(blank_row)


@dataclass
class Account:
    customer: int
    contract: int
    login: int
    city: City
    plan: InternetPlan
    since: date
    """The day of its activation, or of its return."""
    state: str = "A"
    """Its `status_internet`, which is D after a cancellation."""
    pays: bool = True
    is_reported: bool = False
    free_because: str | None = None
    """The contract's column that stops its billing."""

    @property
    def is_billed(self) -> bool:
        return self.state != "D" and not self.free_because


class RowWriter:
    def __init__(self, simulator: Simulator, rng: Random) -> None:
        self._simulator = simulator
        self._rng = rng
        self._last_keys = Counter(_KEYS_START_AFTER)

    def insert(self, endpoint: str, values: Mapping[str, str], key: int | None = None) -> int:
        key = key or self.next_key(endpoint)
        self._simulator.tables[endpoint].put(_blank_row(endpoint) | dict(values, id=str(key)))
        return key

    def get(self, endpoint: str, key: int) -> Row:
        """Empty if the row was deleted."""
        return self._simulator.tables[endpoint].get(key) or {}

    def edit(self, endpoint: str, key: int, when: datetime, **values: str) -> None:
        self._simulator.tables[endpoint].update(
            key, **values, **{UPDATE_COLUMN: format_timestamp(when)}
        )

    def open_account(self, when: datetime) -> Account:
        key = self.next_key("cliente")
        [plan] = self._rng.choices(PLANS, [plan.weight for plan in PLANS])
        day, timestamp = when.date().isoformat(), format_timestamp(when)
        home = self._rng.choice(CITIES)
        customer = people.customer(self._rng, key, when.date(), home)
        has_own_address = self._rng.random() < 0.12
        city = self._rng.choice(cities_of(home.branch)) if has_own_address else home
        shared = {
            "id_cliente": str(key),
            "id_filial": customer["filial_id"],
            UPDATE_COLUMN: timestamp,
        }
        contract = {
            **_of_plan(plan),
            "id_vendedor": str(self._rng.randint(1, len(SELLERS))),
            "tipo": "I",
            "status": "A",
            "status_internet": "A",
            "data": day,
            "data_cadastro_sistema": day,
            "data_ativacao": day,
            "fidelidade": "12",
            "bloqueio_automatico": "S",
            "isentar_contrato": "N",
            "contrato_suspenso": "N",
            "endereco_padrao_cliente": "N" if has_own_address else "S",
            "cidade": str(city.id) if has_own_address else "0",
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
        return Account(key, contract_key, login_key, city, plan, when.date())

    def block(self, account: Account, when: datetime, state: str) -> None:
        """State is CA (blocked automatically), CM (by hand) or FA (overdue, still online)."""
        account.state, account.pays = state, False
        column = {"CA": "dt_ult_bloq_auto", "CM": "dt_ult_bloq_manual", "FA": "dt_ult_finan_atraso"}
        values = {"status_internet": state, column[state]: when.date().isoformat()}
        self._edit_contract(account, when, **values)
        if state != "FA":
            self.edit(
                "radusuarios",
                account.login,
                when,
                online="N",
                ultima_conexao_final=format_timestamp(when),
            )

    def restore(self, account: Account, when: datetime) -> None:
        """Unblocks or reactivates. IXC then keeps no trace of a cancellation."""
        if account.state == "D":
            account.since = when.date()
        account.state, account.pays, account.is_reported = "A", True, False
        ends = ("data_cancelamento", "data_acesso_desativado", "data_negativacao")
        values = {"status": "A", "status_internet": "A", "motivo_cancelamento": "0"}
        self._edit_contract(account, when, **values, **dict.fromkeys(ends, ZERO_DATE))
        self.edit("radusuarios", account.login, when, ativo="S", online="S")
        self.edit("cliente", account.customer, when, ativo="S")

    def cancel(
        self, account: Account, when: datetime, reason: Reason | None = None, days_late: int = 0
    ) -> None:
        """`days_late` is how long the staff took to enter it."""
        reason = reason or self._rng.choices(REASONS, [each.weight for each in REASONS])[0]
        account.state, account.pays = "D", reason != NON_PAYMENT
        day = (when - timedelta(days_late)).date().isoformat()
        self._edit_contract(
            account,
            when,
            status="I",
            status_internet="D",
            data_cancelamento=day,
            data_acesso_desativado=day,
            motivo_cancelamento=str(reason.id),
        )
        self.edit("radusuarios", account.login, when, ativo="N", online="N")
        self.edit("cliente", account.customer, when, ativo="N")

    def report_to_serasa(self, account: Account, when: datetime) -> None:
        account.is_reported = True
        self._edit_contract(account, when, status="N", data_negativacao=when.date().isoformat())

    def change_plan(self, account: Account, when: datetime) -> None:
        account.plan = self._rng.choice([plan for plan in PLANS if plan != account.plan])
        self._edit_contract(account, when, **_of_plan(account.plan))

    def set_free(self, account: Account, when: datetime, column: str | None) -> None:
        """The column is EXEMPT or SUSPENDED. With None, the contract is billed again."""
        account.free_because = column
        flags = {each: "NS"[each == column] for each in (EXEMPT, SUSPENDED)}
        self._edit_contract(account, when, **flags)

    def open_order(self, account: Account, subject: Subject, when: datetime) -> int:
        """A ticket, and the service order that it leads to."""
        timestamp, ticket_key = format_timestamp(when), self.next_key("su_ticket")
        shared = {
            "id_cliente": str(account.customer),
            "id_login": str(account.login),
            "id_filial": str(account.city.branch),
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
            "id_cidade": str(account.city.id),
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

    def close_order(self, key: int, when: datetime, entered: datetime) -> None:
        order = self.get("su_oss_chamado", key)
        ticket = key_of(order, "id_ticket")
        self.edit(
            "su_oss_chamado",
            key,
            entered,
            status="F",
            data_fechamento=format_timestamp(when),
            mensagem_resposta="Serviço concluído.",
        )
        self.edit(
            "su_ticket",
            ticket,
            entered,
            su_status="S",
            data_ultima_alteracao=format_timestamp(when),
        )

    def _edit_contract(self, account: Account, when: datetime, **values: str) -> None:
        self.edit("cliente_contrato", account.contract, when, **values)

    def next_key(self, endpoint: str) -> int:
        self._last_keys[endpoint] += 1  # A deleted row's key is never used again.
        return self._last_keys[endpoint]


def _of_plan(plan: InternetPlan) -> dict[str, str]:
    price = billing.money(plan.cents) + "00"
    return {"id_vd_contrato": str(plan.id), "contrato": plan.name, "valor_unitario": price}


def cents_of(row: Row, column: str) -> int:
    return round(float(row[column] or 0) * 100)


def format_timestamp(when: datetime) -> str:
    return when.isoformat(" ", "seconds")


def key_of(row: Row, column: str = "id") -> int:
    return int(row[column] or "")
