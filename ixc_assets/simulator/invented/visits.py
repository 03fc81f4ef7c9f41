"""When technicians visit, how long they take, and when they must come back."""

from datetime import datetime, timedelta
from random import Random

from ixc_assets.simulator.invented.lookups import INSTALLATION, REPAIRS, Subject
from ixc_assets.simulator.invented.row_writer import Account, RowWriter

_REPAIRS_A_MONTH = 0.07
_REPAIR_WEIGHTS = (5, 3, 1, 2)


class Visits:
    def __init__(self, writer: RowWriter, rng: Random) -> None:
        self._writer = writer
        self._rng = rng
        self._open: dict[int, datetime] = {}
        """When each open order will be closed."""
        self._repeats: list[tuple[datetime, Account, Subject]] = []

    def invent_history(
        self, account: Account, start: datetime, end: datetime, now: datetime
    ) -> None:
        self.open(account, INSTALLATION, start)
        for _ in range(round((end - start).days / 30 * self._rng.uniform(0, 2 * _REPAIRS_A_MONTH))):
            self.repair(account, start + (end - start) * self._rng.random())
        self._catch_up(now, datetime.min)

    def repair(self, account: Account, when: datetime) -> None:
        self.open(account, self._rng.choices(REPAIRS, _REPAIR_WEIGHTS)[0], when)

    def open(self, account: Account, subject: Subject, when: datetime) -> None:
        key = self._writer.open_order(account, subject, when)
        closed = when + timedelta(hours=subject.usual_hours * self._rng.uniform(0.2, 1.4))
        chance = 1 if subject == INSTALLATION else self._rng.random()
        if chance > 0.03:  # The others are forgotten, and stay open.
            self._open[key] = closed
        if 0.03 < chance < 0.15:
            self._repeats.append((closed + timedelta(self._rng.uniform(2, 20)), account, subject))

    def close_finished(self, now: datetime) -> None:
        """Also opens the repeat visits that are due."""
        self._catch_up(now, now)

    def _catch_up(self, now: datetime, entered: datetime) -> None:
        """No row gets an update timestamp before `entered`."""
        due = [each for each in self._repeats if each[0] < now]
        self._repeats = [each for each in self._repeats if each[0] >= now]
        for opened, account, subject in due:
            self.open(account, subject, max(opened, entered))
        for key in [key for key, closed in self._open.items() if closed < now]:
            closed = self._open.pop(key)
            if self._writer.get("su_oss_chamado", key).get("status", "F") != "F":
                self._writer.close_order(key, closed, max(closed, entered))
