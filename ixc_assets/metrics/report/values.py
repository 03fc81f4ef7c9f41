"""A figure's value, which carries why it is missing or may be wrong through every calculation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import IntEnum

from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.formats import Number

Unit = Callable[[Number], str]


class Lean(IntEnum):
    """Which way a doubt moves a figure from the truth."""

    LOW = -1
    EITHER = 0
    HIGH = 1


@dataclass(frozen=True)
class Value:
    amount: Number | None
    unit: Unit = formats.number
    missing: str = ""
    """Why the amount is None, in an owner's words."""
    doubts: Mapping[str, Lean] = field(default_factory=dict)
    """What may distort it, in an owner's words."""

    def __str__(self) -> str:
        return "n/d" if self.amount is None else self.unit(self.amount)

    @property
    def signed(self) -> str:
        return f"+{self}" if self.amount and self.amount > 0 else str(self)

    @property
    def as_loss(self) -> "Value":
        """With a minus sign. Its doubts still speak of its size."""
        return replace(self, amount=self.amount and -self.amount)

    @property
    def with_cents(self) -> "Value":
        return replace(self, unit=formats.price)

    @property
    def sure(self) -> Number | None:
        """The amount, if there is no doubt about it."""
        return None if self.doubts else self.amount

    @property
    def lean(self) -> Lean:
        leans = {*self.doubts.values()}
        return leans.pop() if len(leans) == 1 else Lean.EITHER

    @property
    def reasons(self) -> list[str]:
        return [self.missing] if self.amount is None else [*self.doubts]

    def is_comparable(self, other: "Value") -> bool:
        """A distortion that only one side has would look like a real change."""
        return None not in (self.amount, other.amount) and {*self.doubts} == {*other.doubts}

    def __add__(self, other: "Value") -> "Value":
        if self.amount is None or other.amount is None:
            return self if self.amount is None else other
        doubts = dict(self.doubts)
        for text, lean in other.doubts.items():
            doubts[text] = lean if doubts.get(text, lean) == lean else Lean.EITHER
        return replace(self, amount=self.amount + other.amount, doubts=doubts)

    def __sub__(self, other: "Value") -> "Value":
        doubts = {text: Lean(-lean) for text, lean in other.doubts.items()}
        return self + replace(other.as_loss, doubts=doubts)

    def per(self, whole: "Value", unit: Unit = formats.percent) -> "Value":
        both = self - whole  # A doubt moves a ratio the way it moves a difference.
        if self.amount is None or whole.amount is None:
            return both
        if not whole.amount:
            return Value(None, missing="Não há base para este cálculo no período.")
        return replace(both, amount=Decimal(self.amount) / whole.amount, unit=unit)
