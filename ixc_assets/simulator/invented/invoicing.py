"""Each contract's monthly invoices, and the receipts that pay them."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from random import Random

from ixc_assets.simulator.invented import billing
from ixc_assets.simulator.invented.billing import money
from ixc_assets.simulator.invented.pricing import Pricing
from ixc_assets.simulator.invented.row_writer import (
    UPDATE_COLUMN,
    Account,
    RowWriter,
    cents_of,
    format_timestamp,
    key_of,
)
from ixc_assets.simulator.table import Row

INVOICES = "fn_areceber"
RECEIPTS = "fn_areceber_baixas"

_NOTICE = timedelta(days=20)
"""How long before its due date an invoice is issued."""
_MEANS = {"P": 40, "B": 45, "C": 10, "D": 5}  # Pix, bank slip, credit card and cash.
_FINE, _DAILY_INTEREST, _EARLY_DISCOUNT = 0.02, 0.00033, 0.03
_NOON = time(12)


class Invoicing:
    def __init__(self, writer: RowWriter, rng: Random, pricing: Pricing) -> None:
        self._writer = writer
        self._rng = rng
        self._pricing = pricing
        self._next_due: dict[int, date] = {}
        self._open: dict[int, dict[int, date]] = defaultdict(dict)
        """By contract, the day on which its customer means to pay each open invoice."""

    def invent_history(
        self, account: Account, end: date, today: date, kept: int, unpaid: int
    ) -> None:
        """Those issued before `end`. The last `unpaid` that fell due by then are still open."""
        dues = [_month_after(account.since)]
        while dues[-1] - _NOTICE < end:
            dues.append(_month_after(dues[-1]))
        self._next_due[account.contract] = dues.pop()
        dues = [due for due in dues if account.state != "D" or due < end]
        first_unpaid = sum(due < end for due in dues) - unpaid
        for number, due in list(enumerate(dues))[-kept:]:
            invoice = self._new(account, due, datetime.combine(due - _NOTICE, _NOON))
            if not invoice:
                continue
            settled = datetime.combine(self._payment_day(due), _NOON)
            if settled.date() < today and (account.pays or number < first_unpaid):
                invoice |= self._settlement(invoice, settled)
                invoice[UPDATE_COLUMN] = format_timestamp(settled)
            else:
                self._open[account.contract][key_of(invoice)] = settled.date()
            self._writer.insert(INVOICES, invoice, key_of(invoice))

    def issue_first(self, account: Account, when: datetime) -> None:
        self._issue(account, _month_after(account.since), when)

    def work(self, account: Account, day: date, when: datetime) -> None:
        """Issues and settles the contract's invoices of one day."""
        due = self._next_due.get(account.contract)
        if not due or due < account.since:
            due = _month_after(account.since)
        if account.state != "D" and due - _NOTICE <= day:
            self._issue(account, due, when)
        waiting = self._open[account.contract]
        for key in [key for key in waiting if account.pays and waiting[key] <= day]:
            del waiting[key]
            invoice = self._writer.get(INVOICES, key)
            if invoice.get("status") == "A":
                self._writer.edit(INVOICES, key, when, **self._settlement(invoice, when))

    def pay(self, invoice: Row, when: datetime) -> None:
        payment = self._payment(invoice, cents_of(invoice, "valor"), when)
        self._writer.edit(INVOICES, key_of(invoice), when, **payment)

    def _issue(self, account: Account, due: date, when: datetime) -> None:
        self._next_due[account.contract] = _month_after(due)
        if account.is_billed and (invoice := self._new(account, due, when)):
            self._writer.insert(INVOICES, invoice, key_of(invoice))
            self._open[account.contract][key_of(invoice)] = self._payment_day(due)

    def _new(self, account: Account, due: date, when: datetime) -> dict[str, str] | None:
        """None if the discounts leave nothing to pay."""
        if not (cents := self._pricing.cents(account, due)):
            return None
        return billing.invoice(
            self._rng,
            self._writer.next_key(INVOICES),
            customer=account.customer,
            contract=account.contract,
            cents=cents,
            due=due.toordinal(),
            status="A",
            last_day=when.toordinal(),
        ) | {
            "filial_id": str(account.city.branch),
            "titulo_renegociado": "N",
            UPDATE_COLUMN: format_timestamp(when),
        }

    def _payment_day(self, due: date) -> date:
        is_late = self._rng.random() < 0.22
        return due + timedelta(self._rng.randint(3, 25) if is_late else -self._rng.randint(0, 6))

    def _settlement(self, invoice: Row, when: datetime) -> dict[str, str]:
        """Nearly all are paid in full. A few are paid in part, or cancelled."""
        cents, chance = cents_of(invoice, "valor"), self._rng.random()
        if chance < 0.01:
            return billing.cancellation(money(cents), format_timestamp(when))
        return self._payment(invoice, cents // 2 if chance < 0.015 else cents, when)

    def _payment(self, invoice: Row, settled: int, when: datetime) -> dict[str, str]:
        """Writes the receipt, and returns the invoice's new values."""
        timestamp = format_timestamp(when)
        days_late = (when.date() - date.fromisoformat(str(invoice["data_vencimento"]))).days
        interest = round(settled * (_FINE + _DAILY_INTEREST * days_late)) if days_late > 2 else 0
        discount = round(settled * _EARLY_DISCOUNT) if days_late < -5 else 0
        cash = money(settled + interest - discount)
        [means] = self._rng.choices(list(_MEANS), list(_MEANS.values()))
        receipt = {
            "id_receber": str(invoice["id"]),
            "filial_id": str(invoice["filial_id"]),
            "data": when.date().isoformat(),
            "credito": money(settled),
            "vacrescimo": money(interest),
            "vdesconto": money(discount),
            "valor_liquido_recebido": cash,
            "tipo_lanc": "R",
            "tipo_recebimento": means,
            UPDATE_COLUMN: timestamp,
        }
        self._writer.insert(RECEIPTS, receipt)
        return billing.payment(cents_of(invoice, "valor"), settled, timestamp) | {
            "valor_recebido": cash,
            "pagamento_valor": cash,
            "liberado": "S",
            "recebido_via_pix": "NS"[means == "P"],
        }


def _month_after(day: date) -> date:
    """Every month has a 28th."""
    return (day.replace(day=1) + timedelta(days=31)).replace(day=min(day.day, 28))
