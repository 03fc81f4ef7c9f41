"""Fills in the templates."""

from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from ixc_assets.metrics.report import charts, formats
from ixc_assets.metrics.report.changes import changes
from ixc_assets.metrics.report.values import Value


class Footnotes:
    """Numbers the reasons for missing and doubtful values. Each is written once, where first met."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._written = 0

    def numbers(self, values: Iterable[Value]) -> list[int]:
        reasons = (reason for value in values for reason in value.reasons)
        return sorted({self._numbers.setdefault(each, len(self._numbers) + 1) for each in reasons})

    def unwritten(self) -> list[tuple[str, int]]:
        found = [*self._numbers.items()][self._written :]
        self._written = len(self._numbers)
        return found


def render(template: str, **context: object) -> str:
    return _templates().get_template(template).render(context, footnotes=Footnotes())


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(charts=charts, formats=formats, changes=changes)
    templates.filters["css_text"] = lambda text: "".join(f"\\{ord(each):06x}" for each in text)
    return templates
