"""What a figure is compared with. A month in progress has a change only where that is fair."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.figures import Figures
from ixc_assets.metrics.report.months import last_day
from ixc_assets.metrics.report.reading import same_days
from ixc_assets.metrics.report.values import Value

SMALL_BASE = 100
"""With fewer contracts than this, a few of them make a large percentage."""

_LESS_IS_BETTER = ("taxa_churn", "atraso", "bloqueados")
_LEVELS = ("ativos", "mrr", "ticket")
# They follow the due dates, so they are compared with the same day of last month.
_SNAPSHOTS = {
    "atraso": ("kpi_inadimplencia", "valor_contratos_ativos"),
    "bloqueados": ("kpi_mrr", "contratos_bloqueados"),
}


@dataclass(frozen=True)
class Change:
    figure: str
    now: Value
    before: Value
    when: str
    """The time of `before`."""
    is_fair: bool = True
    days: str = ""
    """Set if `now` is not the whole figure, but that of these days."""

    @property
    def difference(self) -> Decimal | None:
        """Zero if it is too small to show."""
        if not (self.is_fair and self.now.is_comparable(self.before)):
            return None
        is_same = str(self.now) == str(self.before)
        return Decimal(0 if is_same else (self.now - self.before).amount or 0)

    @property
    def share(self) -> Decimal | None:
        difference, before = self.difference, self.before.amount
        return None if difference is None or not before else abs(difference) / Decimal(before)

    @property
    def is_good(self) -> bool:
        return ((self.difference or 0) > 0) != (self.figure in _LESS_IS_BETTER)

    @property
    def size(self) -> str:
        amount = abs(self.difference or Decimal())
        if self.now.unit is formats.rate:
            return f"{formats.number(amount * 100, 2)}\N{NO-BREAK SPACE}p.p."
        if self.now.unit is formats.money and self.share:
            return formats.percent(self.share)
        return self.now.unit(amount)


def since_last_month(figures: Figures, name: str) -> Change:
    last = figures.ago(1)
    now, before, when = figures[name], last[name], formats.short_month(last.month)
    if not figures.is_open or name in _LEVELS:
        return Change(name, now, before, when)
    if name in _SNAPSHOTS:
        today = figures.through(name)
        day = _same_day(today, last.month)
        latest, earlier = (figures.on_day(*_SNAPSHOTS[name], d, now.unit) for d in (today, day))
        if earlier.amount is not None and latest.amount == now.amount:
            return Change(name, latest, earlier, formats.short_day(day))
    if name == "caixa" and (days := same_days(figures.month, figures.through(name))):
        span = "dia 1º" if days == 1 else f"dias 1º a {days}"
        now, before = (each["caixa_nos_mesmos_dias"] for each in (figures, last))
        return Change(name, now, before, when, days=span)
    # Only today's blocked contracts are known.
    return Change(name, now, Value(None) if name == "bloqueados" else before, when, is_fair=False)


def changes(figures: Figures, name: str) -> list[Change]:
    found = [since_last_month(figures, name)]
    if not figures.is_open:
        year = figures.ago(12)
        found.append(Change(name, figures[name], year[name], formats.short_month(year.month)))
    return [each for each in found if None not in (each.now.amount, each.before.amount)]


def _same_day(day: date, month: date) -> date:
    return month.replace(day=min(day.day, last_day(month).day))
