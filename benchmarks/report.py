from collections.abc import Mapping
from dataclasses import dataclass

US = "ixc-assets"


@dataclass(frozen=True)
class Panel:
    title: str
    bars: Mapping[str, tuple[float, str]]
    """Each contender's length and label."""


def verdict(met: bool, text: str) -> None:
    print(f"{'met ' if met else 'MISS'}  {text}", flush=True)


def detail(text: str) -> None:
    print(f"      {text}", flush=True)
