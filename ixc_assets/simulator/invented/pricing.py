"""The monthly price of a contract: its products, services, discounts and surcharges."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from random import Random

from ixc_assets.simulator.invented.billing import money
from ixc_assets.simulator.invented.columns import ZERO_DATE
from ixc_assets.simulator.invented.lookups import PLANS
from ixc_assets.simulator.invented.row_writer import (
    UPDATE_COLUMN,
    Account,
    RowWriter,
    cents_of,
    format_timestamp,
    key_of,
)
from ixc_assets.simulator.table import Row

PRODUCTS = "vd_contratos_produtos"
SERVICES = "cliente_contrato_servicos"
DISCOUNTS = "cliente_contrato_descontos"
SURCHARGES = "cliente_contrato_acrescimos"
ENDPOINTS = (PRODUCTS, SERVICES, DISCOUNTS, SURCHARGES)

_BUNDLED_CENTS = 1_500
_SERVICES = (("IP fixo", 2_990), ("Ponto adicional", 1_500), ("Suporte estendido", 990))


class Pricing:
    def __init__(self, writer: RowWriter, rng: Random, founded: datetime) -> None:
        self._writer = writer
        self._rng = rng
        self._access: dict[int, int] = {}
        """The product that is each plan's internet access."""
        self._extras: dict[int, list[tuple[str, int]]] = defaultdict(list)
        """The endpoint and the key of each row that changes a contract's price."""
        for plan in PLANS:
            of_plan = {"id_vd_contrato": str(plan.id)}
            access = _product(plan.name, "I", plan.cents - _BUNDLED_CENTS, 1, founded)
            self._access[plan.id] = writer.insert(PRODUCTS, access | of_plan)
            bundled = _product("Livros digitais", "SVA", _BUNDLED_CENTS, 1, founded)
            writer.insert(PRODUCTS, bundled | of_plan)

    def cents(self, account: Account, day: date) -> int:
        """What the contract is billed for a month, by the rows as they are now."""
        rows = ((name, self._writer.get(name, key)) for name, key in self._extras[account.contract])
        extras = sum(self._effect(name, row, account, day) for name, row in rows if row)
        return max(0, account.plan.cents + extras)

    def add_extras(self, account: Account, when: datetime) -> None:
        """Most contracts pay their plan's price and no more."""
        random = self._rng.random
        if random() < 0.08:
            self.add_product(account, when)
        if random() < 0.15:
            self.add_service(account, when)
        if random() < 0.2:
            self.adjust(DISCOUNTS, account, when.date())
        if random() < 0.06:
            self.adjust(SURCHARGES, account, when.date())

    def add_product(self, account: Account, when: datetime) -> None:
        product = _product("Telefone fixo", "T", 1_990, self._rng.randint(1, 2), when)
        self._add(PRODUCTS, account, product)

    def add_service(self, account: Account, when: datetime) -> None:
        rng = self._rng
        (name, cents), quantity = rng.choice(_SERVICES), rng.randint(1, 2)
        is_discount, repeats = rng.random() < 0.15, rng.random() < 0.8
        service = {
            "tipo": "S",
            "tipo_acres_desc": "D" if is_discount else "A",
            "descricao": f"Cortesia: {name}" if is_discount else name,
            "quantidade": f"{quantity}.00",
            "valor_unitario": money(cents),
            "valor_total": money(cents * quantity),
            "repetir": "S" if repeats else "V",
            "repetir_qtde": "0" if repeats else "1",
            "status": "CA" if rng.random() < 0.15 else "A",
            "data": when.date().isoformat(),
        }
        self._add(SERVICES, account, service)

    def adjust(self, endpoint: str, account: Account, day: date) -> None:
        cents = self._rng.choice([500, 1_000, 2_000])
        ends = self._rng.choice([None, day + timedelta(180), day + timedelta(720)])
        adjustment = {
            "id_vd_contrato_produtos": str(self._access[account.plan.id]),
            "descricao": "Fidelidade" if endpoint == DISCOUNTS else "Reajuste anual",
            "valor": money(cents),
            "percentual": f"{100 * cents / (account.plan.cents - _BUNDLED_CENTS):.4f}",
            "data_validade": ends.isoformat() if ends else ZERO_DATE,
        }
        self._add(endpoint, account, adjustment)

    def _add(self, endpoint: str, account: Account, values: dict[str, str]) -> None:
        key = self._writer.insert(endpoint, values | {"id_contrato": str(account.contract)})
        self._extras[account.contract].append((endpoint, key))

    def _effect(self, endpoint: str, row: Row, account: Account, day: date) -> int:
        if endpoint == PRODUCTS:
            return cents_of(row, "valor_unit") * cents_of(row, "qtde") // 100
        if endpoint == SERVICES:
            applies = (row["status"], row["repetir"]) == ("A", "S")
            cents, is_discount = cents_of(row, "valor_total"), row["tipo_acres_desc"] == "D"
        else:
            has_ended = ZERO_DATE < str(row["data_validade"]) < day.isoformat()
            is_of_plan = key_of(row, "id_vd_contrato_produtos") == self._access[account.plan.id]
            applies = is_of_plan and not has_ended
            cents, is_discount = cents_of(row, "valor"), endpoint == DISCOUNTS
        return (-cents if is_discount else cents) if applies else 0


def _product(name: str, kind: str, cents: int, quantity: int, when: datetime) -> dict[str, str]:
    return {
        "descricao": name,
        "tipo": kind,
        "qtde": f"{quantity}.00",
        "valor_unit": money(cents),
        UPDATE_COLUMN: format_timestamp(when),
    }
