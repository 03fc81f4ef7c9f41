"""What happens to an ISP's contracts from one day to the next."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from functools import partial
from random import Random

from ixc_assets.simulator.invented.lookups import INSTALLATION, NON_PAYMENT, REASONS
from ixc_assets.simulator.invented.pricing import DISCOUNTS, SURCHARGES, Pricing
from ixc_assets.simulator.invented.row_writer import EXEMPT, SUSPENDED, Account, RowWriter
from ixc_assets.simulator.invented.visits import Visits

_SIGNUPS = 2.5
"""In a month, for each hundred accounts."""
_VOLUNTARY = [reason for reason in REASONS if reason != NON_PAYMENT]

_Event = tuple[float, Callable[[Account], bool], Callable[[Account, datetime], object]]
"""How many in a month for each hundred accounts, to whom it can happen, and what it does."""


class Events:
    def __init__(
        self,
        writer: RowWriter,
        rng: Random,
        pricing: Pricing,
        visits: Visits,
        accounts: list[Account],
    ) -> None:
        self._writer = writer
        self._rng = rng
        self._pricing = pricing
        self._visits = visits
        self._accounts = accounts
        self._owed: dict[str, float] = defaultdict(float)
        self._events: dict[str, _Event] = {
            "repair": (5, _is_regular, visits.repair),
            "new plan": (1.5, _is_regular, writer.change_plan),
            "new service": (0.5, _is_regular, pricing.add_service),
            "discount": (0.5, _is_regular, partial(self._adjust, DISCOUNTS)),
            "surcharge": (1.5, _is_regular, partial(self._adjust, SURCHARGES)),
            "exemption": (0.15, _is_regular, partial(writer.set_free, column=EXEMPT)),
            "suspension": (0.5, _is_regular, partial(writer.set_free, column=SUSPENDED)),
            "resumption": (0.3, _is_suspended, partial(writer.set_free, column=None)),
            "arrears": (1.5, _is_regular, partial(writer.block, state="FA")),
            "block": (1.2, lambda a: a.state == "FA", partial(writer.block, state="CA")),
            "manual block": (0.6, _is_regular, partial(writer.block, state="CM")),
            "agreement": (1.5, lambda a: a.state in ("FA", "CA", "CM"), writer.restore),
            "cut-off": (0.4, lambda a: a.state == "CA", partial(writer.cancel, reason=NON_PAYMENT)),
            "cancellation": (0.7, _is_regular, partial(self._leave, 0)),
            "late entry": (0.25, _is_regular, partial(self._leave, 20)),
            "Serasa": (0.4, _can_be_reported, writer.report_to_serasa),
            "return": (0.4, lambda a: a.state == "D", writer.restore),
        }

    def happen(self, when: datetime) -> None:
        """One day's. An account has none in its first month, so that no entry predates it."""
        settled = [each for each in self._accounts if (when.date() - each.since).days > 30]
        for name, (rate, can_happen, apply) in self._events.items():
            for _ in range(self._count(name, rate)):
                if candidates := list(filter(can_happen, settled)):
                    apply(self._rng.choice(candidates), when)
        for _ in range(self._count("signup", _SIGNUPS)):
            account = self.sign_up(when)
            self._pricing.add_extras(account, when)

    def sign_up(self, when: datetime) -> Account:
        account = self._writer.open_account(when)
        self._accounts.append(account)
        self._visits.open(account, INSTALLATION, when)
        return account

    def _count(self, name: str, rate: float) -> int:
        """Fractions are carried to the next day, so that no seed lacks a kind of event."""
        today = rate * len(self._accounts) / 100 / 30 * self._rng.uniform(0, 2)
        count, self._owed[name] = divmod(self._owed[name] + today, 1)
        return int(count)

    def _adjust(self, endpoint: str, account: Account, when: datetime) -> None:
        self._pricing.adjust(endpoint, account, when.date())

    def _leave(self, days_late: int, account: Account, when: datetime) -> None:
        [reason] = self._rng.choices(_VOLUNTARY, [each.weight for each in _VOLUNTARY])
        self._writer.cancel(account, when, reason, days_late)


def _is_regular(account: Account) -> bool:
    return account.state == "A" and account.is_billed


def _is_suspended(account: Account) -> bool:
    return account.free_because == SUSPENDED


def _can_be_reported(account: Account) -> bool:
    return account.state == "D" and not (account.pays or account.is_reported)
