"""The monthly price of a contract: its products, services, discounts and surcharges."""

from datetime import date, datetime, timedelta
from random import Random

from ixc_assets.simulator.invented.billing import money
from ixc_assets.simulator.invented.columns import ZERO_DATE
from ixc_assets.simulator.invented.lookups import PLANS
from ixc_assets.simulator.invented.row_writer import (
    UPDATE_COLUMN,
    Account,
    RowWriter,
    format_timestamp,
)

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
        for plan in PLANS:
            of_plan = {"id_vd_contrato": str(plan.id)}
            access = _product(plan.name, "I", plan.cents - _BUNDLED_CENTS, 1, founded)
            self._access[plan.id] = writer.insert(PRODUCTS, access | of_plan)
            bundled = _product("Livros digitais", "SVA", _BUNDLED_CENTS, 1, founded)
            writer.insert(PRODUCTS, bundled | of_plan)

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
        self._writer.insert(PRODUCTS, product | {"id_contrato": str(account.contract)})

    def add_service(self, account: Account, when: datetime) -> None:
        rng = self._rng
        (name, cents), quantity = rng.choice(_SERVICES), rng.randint(1, 2)
        is_discount, repeats = rng.random() < 0.15, rng.random() < 0.8
        service = {
            "id_contrato": str(account.contract),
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
        self._writer.insert(SERVICES, service)

    def adjust(self, endpoint: str, account: Account, day: date) -> None:
        cents = self._rng.choice([500, 1_000, 2_000])
        ends = self._rng.choice([None, day + timedelta(180), day + timedelta(720)])
        adjustment = {
            "id_contrato": str(account.contract),
            "id_vd_contrato_produtos": str(self._access[account.plan.id]),
            "descricao": "Fidelidade" if endpoint == DISCOUNTS else "Reajuste anual",
            "valor": money(cents),
            "percentual": f"{100 * cents / (account.plan.cents - _BUNDLED_CENTS):.4f}",
            "data_validade": ends.isoformat() if ends else ZERO_DATE,
        }
        self._writer.insert(endpoint, adjustment)


def _product(name: str, kind: str, cents: int, quantity: int, when: datetime) -> dict[str, str]:
    return {
        "descricao": name,
        "tipo": kind,
        "qtde": f"{quantity}.00",
        "valor_unit": money(cents),
        UPDATE_COLUMN: format_timestamp(when),
    }
