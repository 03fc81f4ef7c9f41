from collections.abc import Mapping
from dataclasses import dataclass

OURS = "ixc-assets"


@dataclass(frozen=True)
class Panel:
    title: str
    bars: Mapping[str, tuple[float, str]]
    """The length and the label of each loader's bar."""


def print_result(met: bool, text: str) -> None:
    print(f"{'met ' if met else 'MISS'}  {text}", flush=True)


def print_not_measured(what: str, reason: str) -> None:
    print(f"SKIP  {what} was not measured: {reason}", flush=True)


def print_detail(text: str) -> None:
    print(f"      {text}", flush=True)
