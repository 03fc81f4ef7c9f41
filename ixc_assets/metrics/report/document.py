"""Reads the metrics of one ISP or of several, and writes them as one HTML file."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib import style

from ixc_assets.config import ClientConfig, Config
from ixc_assets.errors import ConfigError, IxcAssetsError
from ixc_assets.metrics.report import formats, wording
from ixc_assets.metrics.report.comparison import comparison_sections
from ixc_assets.metrics.report.data import ClientData
from ixc_assets.metrics.report.headlines import card_groups
from ixc_assets.metrics.report.months import month_of
from ixc_assets.metrics.report.notices import STALE
from ixc_assets.metrics.report.page import Notice, ReportPage
from ixc_assets.metrics.report.reading import read_client, unread_client
from ixc_assets.metrics.report.sections import sections
from ixc_assets.metrics.report.svg import inline_svg
from ixc_assets.metrics.report.timelines import CHART_MONTHS


@style.context("default")  # A user's matplotlibrc could hide the charts, or read IXC's text as TeX.
def write_report(config: Config, path: Path, warn: Callable[[str], None]) -> list[IxcAssetsError]:
    """Returns the errors of the clients that a comparison shows as not available."""
    clients = [client for client in config.clients.values() if client.metrics]
    if not clients:
        raise next(iter(config.broken.values()), None) or ConfigError(
            f"Metrics are off for {', '.join(config.clients)}, and the report needs them.",
            f"Set `metrics: true` in {config.path}, and run `ixc-assets sync`.",
        )
    if others := [name for name, client in config.clients.items() if not client.metrics]:
        warn(
            f"These clients are not in the report, because they lack `metrics: true`: {', '.join(others)}."
        )
    now = datetime.now(UTC).astimezone(clients[0].timezone)
    errors: list[IxcAssetsError] = [*config.broken.values()]
    if len(clients) + len(config.broken) == 1:
        since = month_of(now, 1 - CHART_MONTHS)
        page = client_page(clients[0].name, read_client(clients[0], now.date(), since), now)
    else:
        read = {client.name: _read_for_comparison(client, now, errors) for client in clients}
        if not any(read.values()):
            raise errors[-1]
        page = comparison_page(read | dict.fromkeys(config.broken), now)
    try:
        path.write_text(render(page, now), encoding="utf-8")
    except OSError as error:
        raise ConfigError(
            f"Cannot write the report to {path}: {error.strerror}.",
            "Choose a file in a folder that exists and that you can write to.",
        ) from None
    return errors


def client_page(name: str, client: ClientData, now: datetime) -> ReportPage:
    shown = sections(client)
    stale = [section.title for section in shown if client[section.anchor].is_stale]
    notices = []
    if stale:
        oldest = min(data.through for data in client.values() if data.is_stale)
        text = f"Há dados que vão só até {formats.day(oldest)}. Veja: {wording.listed(stale)}."
        notices.append(Notice(STALE, text))
    return ReportPage(
        "Relatório do provedor", name, notices, card_groups(client, now.date()), shown
    )


def comparison_page(clients: Mapping[str, ClientData | None], now: datetime) -> ReportPage:
    """None is a client that could not be read."""
    notices = []
    if unread := [name for name, client in clients.items() if not client]:
        notices.append(
            Notice("Sem dados", f"Não foi possível ler os indicadores de {wording.listed(unread)}.")
        )
    known = {name: client or unread_client(now.date()) for name, client in clients.items()}
    if stale := [name for name, c in known.items() if any(data.is_stale for data in c.values())]:
        text = f"Isso afeta: {wording.listed(stale)}. As tabelas mostram a data de cada valor."
        notices.append(Notice(STALE, text))
    shown = comparison_sections(known, now.date())
    return ReportPage("Comparativo", f"{len(clients)} provedores", notices, [], shown)


def render(page: ReportPage, now: datetime) -> str:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    numbers = count(1)
    return templates.get_template("report.html").render(
        page=page,
        month=formats.month(now),
        written_at=formats.moment(now),
        svg=lambda chart: inline_svg(chart.figure, f"chart-{next(numbers)}", chart.title),
    )


def _read_for_comparison(
    client: ClientConfig, now: datetime, errors: list[IxcAssetsError]
) -> ClientData | None:
    try:
        return read_client(client, now.date(), month_of(now, -1))
    except IxcAssetsError as error:
        error.subject = client.name
        errors.append(error)
        return None
