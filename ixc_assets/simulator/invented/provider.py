"""A small ISP: years of history, and then a day's work or whole months on demand."""

from datetime import datetime, time, timedelta
from random import Random

from ixc_assets.simulator.invented import people, pricing
from ixc_assets.simulator.invented.columns import ZERO_TIMESTAMP
from ixc_assets.simulator.invented.events import Events
from ixc_assets.simulator.invented.invoicing import RECEIPTS, Invoicing
from ixc_assets.simulator.invented.lookups import lookup_rows
from ixc_assets.simulator.invented.row_writer import (
    EXEMPT,
    UPDATE_COLUMN,
    Account,
    RowWriter,
    format_timestamp,
    key_of,
)
from ixc_assets.simulator.invented.visits import Visits
from ixc_assets.simulator.server import Simulator
from ixc_assets.simulator.table import Row

_DAY = timedelta(days=1)
_MONTH = timedelta(days=30)
_OPENING = time(9)
_MONTHLY_CANCELLATION_RATE = 0.015
_BUSY_ENDPOINTS = (
    "cliente",
    "cliente_contrato",
    "radusuarios",
    "fn_areceber",
    "su_ticket",
    "su_oss_chamado",
)
# How common each `status_internet` of a live contract is, and how many invoices each leaves unpaid.
_STATE_WEIGHTS = {"A": 87, "CA": 6, "FA": 5, "CM": 2}
_UNPAID = {"D": (2, 3), "CA": (2, 5), "FA": (1, 1), "CM": (0, 3)}


class Provider:
    """Fills the simulator's core tables. The same seed and clock give the same rows.

    Each contract has its last `invoices_kept` invoices of the history, with their receipts.
    """

    def __init__(
        self,
        simulator: Simulator,
        customers: int = 400,
        seed: int = 0,
        invoices_kept: int = 12,
        years: int = 3,
    ) -> None:
        self._invoices_kept = invoices_kept
        self._simulator = simulator
        self._rng = Random(seed)
        self._writer = RowWriter(simulator, self._rng)
        self._accounts: list[Account] = []
        # History ends at a midnight, so it does not depend on the time of day.
        self._history_end = datetime.combine(simulator.now() - _DAY, time.min)
        founded = self._history_end - timedelta(days=365 * years)

        lookups = lookup_rows(format_timestamp(founded))
        for endpoint in (*lookups, *_BUSY_ENDPOINTS, *pricing.ENDPOINTS, RECEIPTS):
            simulator.add_table(endpoint)
            for values in lookups.get(endpoint, ()):
                self._writer.insert(endpoint, values)
        self._pricing = pricing.Pricing(self._writer, Random(seed + 1), founded)
        self._invoicing = Invoicing(self._writer, self._rng, self._pricing)
        self._visits = Visits(self._writer, self._rng)
        self._events = Events(self._writer, self._rng, self._pricing, self._visits, self._accounts)
        self._next_day, self._last_seen = self._history_end.date(), simulator.now()
        last_signup = self._history_end - 2 * _DAY
        for signup in sorted(self._random_time(founded, last_signup) for _ in range(customers)):
            self._invent_history(signup)
        self._add_bad_values()

    def live_until_today(self) -> None:
        """Apply every day before the simulator's date. Move its clock forward first."""
        now = self._simulator.now()
        while self._next_day < now.date():
            # A sync may have run since that day, and would miss an earlier update timestamp.
            when = max(datetime.combine(self._next_day, _OPENING), self._last_seen)
            self._events.happen(when)
            self._visits.close_finished(when)
            for account in self._accounts:
                self._invoicing.work(account, self._next_day, when)
            self._next_day += _DAY
        self._last_seen = now

    def work_a_day(self) -> None:
        """Apply one day's changes, with update timestamps from the simulator's clock.

        The clock does not advance.
        """
        now, tables = self._simulator.now(), self._simulator.tables
        share = 1 + len(self._accounts) // 100
        tables["fn_areceber"].delete(*map(key_of, self._pick("fn_areceber", 3, status="A")))
        tables["su_oss_chamado"].delete(*map(key_of, self._pick("su_oss_chamado", 1)))
        for invoice in self._pick("fn_areceber", 3 * share, status="A"):
            self._invoicing.pay(invoice, now)
        unfinished = [o for o in tables["su_oss_chamado"].rows() if o["status"] != "F"]
        for order in sorted(unfinished, key=lambda order: order["data_abertura"] or "")[-2:]:
            self._writer.close_order(key_of(order), now, now)
        self._lose_customers(now, share)
        for customer in self._pick("cliente", 1, email=""):
            email = people.email(customer["razao"] or "cliente", key_of(customer))
            self._writer.edit("cliente", key_of(customer), now, email=email)
        for _ in range(share):
            self._invoicing.issue_first(self._events.sign_up(now), now)
        self._writer.edit("cliente", self._accounts[-1].customer, now, email="")
        self._change_prices(now)

    def _invent_history(self, signup: datetime) -> None:
        account = self._writer.open_account(signup)
        self._accounts.append(account)
        self._pricing.add_extras(account, signup)
        [state] = self._rng.choices(list(_STATE_WEIGHTS), list(_STATE_WEIGHTS.values()))
        if self._history_end - signup < 3 * _MONTH:  # Too new to have overdue invoices.
            state = "A"
        end = self._history_end
        leaves = signup + (2 + self._rng.expovariate(_MONTHLY_CANCELLATION_RATE)) * _MONTH
        if leaves < end:
            state, end = "D", leaves
            self._writer.cancel(account, end)
            reported = end + 2 * _MONTH
            if not account.pays and reported < self._history_end and self._rng.random() < 0.4:
                self._writer.report_to_serasa(account, reported)
        elif state != "A":
            self._writer.block(account, self._random_time(end - 10 * _DAY, end), state)
        elif self._rng.random() < 0.015:
            self._writer.set_free(account, signup, EXEMPT)
        if not account.free_because:
            unpaid = 0 if account.pays else self._rng.randint(*_UNPAID[state])
            self._invoicing.invent_history(
                account, end.date(), self._history_end.date(), self._invoices_kept, unpaid
            )
        self._visits.invent_history(account, signup, end, self._history_end)

    def _add_bad_values(self) -> None:
        tables = self._simulator.tables
        for key in tables["cliente"].keys()[6::50]:
            tables["cliente"].update(key, email="")
        invoices = tables["fn_areceber"]
        for invoice in [row for row in invoices.rows() if row["status"] == "A"][3::12]:
            invoices.update(key_of(invoice), liberado="N")
        for endpoint in _BUSY_ENDPOINTS:
            for key, timestamp in zip(
                tables[endpoint].keys()[10::40], ("", ZERO_TIMESTAMP) * 2, strict=False
            ):
                tables[endpoint].update(key, **{UPDATE_COLUMN: timestamp})

    def _lose_customers(self, now: datetime, count: int) -> None:
        """Blocks `count` contracts and cancels about half as many."""
        accounts = {account.contract: account for account in self._accounts}
        for contract in self._pick("cliente_contrato", count, status_internet="A"):
            self._writer.block(accounts[key_of(contract)], now, self._rng.choice(["CA", "CM"]))
        for contract in self._pick("cliente_contrato", (count + 1) // 2, status_internet="A"):
            self._writer.cancel(accounts[key_of(contract)], now)

    def _change_prices(self, now: datetime) -> None:
        tables, newest = self._simulator.tables, self._accounts[-1]
        tables[pricing.DISCOUNTS].delete(*map(key_of, self._pick(pricing.DISCOUNTS, 1)))
        for service in self._pick(pricing.SERVICES, 1, status="A"):
            tables[pricing.SERVICES].update(key_of(service), status="CA")
        self._pricing.add_product(newest, now)
        self._pricing.add_service(newest, now)
        self._pricing.adjust(pricing.DISCOUNTS, newest, now.date())
        self._pricing.adjust(pricing.SURCHARGES, newest, now.date())

    def _pick(self, endpoint: str, count: int, **values: str) -> list[Row]:
        """Up to `count` random rows that have these values."""
        rows = self._simulator.tables[endpoint].rows()
        matching: list[Row] = [row for row in rows if values.items() <= row.items()]
        return self._rng.sample(matching, min(count, len(matching)))

    def _random_time(self, start: datetime, end: datetime) -> datetime:
        return start + (end - start) * self._rng.random()
