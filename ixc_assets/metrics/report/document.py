"""Makes the report of one ISP, or the comparison of several, and writes it as HTML or PDF."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path

from ixc_assets.config import ClientConfig, Config
from ixc_assets.errors import ConfigError, IxcAssetsError
from ixc_assets.files import write_whole
from ixc_assets.metrics.report import comparison
from ixc_assets.metrics.report.figures import Figures
from ixc_assets.metrics.report.logo import logo_url
from ixc_assets.metrics.report.months import month_of
from ixc_assets.metrics.report.page import render
from ixc_assets.metrics.report.pdf import to_pdf
from ixc_assets.metrics.report.reading import read_records
from ixc_assets.metrics.report.sentences import sentences


@dataclass(frozen=True)
class MonthReport:
    sentences: list[str]
    html: str
    warnings: list[str]
    """For whoever runs it, in English."""

    def pdf(self) -> bytes:
        return to_pdf(self.html)


def month_report(
    client: ClientConfig, month: date | None, branch: int | None = None
) -> MonthReport:
    """`month` is any of its days. None is the month in progress."""
    today = _today(client, month)
    records = read_records(client, today, month and month_of(month), branch)
    figures, branch_name = Figures.of(records, client.display_name), None
    if branch is not None:
        branch_name = _branch_name(client, figures, branch)
        figures = replace(figures.where("id_filial", branch), branch=branch, shows_counts=False)
    summary, warnings = sentences(figures), list[str]()
    html = render(
        "isp.html", f=figures, branch=branch_name, sentences=summary, **_signature(client, warnings)
    )
    return MonthReport(summary, html, warnings)


def write_report(
    config: Config,
    path: Path,
    warn: Callable[[str], None],
    month: date | None = None,
    branch: int | None = None,
) -> list[IxcAssetsError]:
    """Returns the errors of the clients that a comparison leaves out."""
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
    errors: list[IxcAssetsError] = [*config.broken.values()]
    if len(clients) + len(config.broken) == 1:
        report = month_report(clients[0], month, branch)
    elif branch is not None:
        raise ConfigError(
            "--branch works on one client, because each ISP has its own branches.",
            f"Name one with --client: {', '.join(client.name for client in clients)}.",
        )
    else:
        report = _comparison(clients, [*config.broken], month, errors)
    for warning in report.warnings:
        warn(warning)
    try:
        content = report.pdf() if path.suffix.lower() == ".pdf" else report.html.encode()
        if path.exists() and not path.is_file():  # Such as /dev/stdout, which must not be replaced.
            path.write_bytes(content)
        else:
            write_whole(path, content)
    except OSError as error:
        raise ConfigError(
            f"Cannot write the report to {path}: {error.strerror}.",
            "Choose a file in a folder that exists, that has space, and that you can write to.",
        ) from None
    return errors


def _today(client: ClientConfig, month: date | None) -> date:
    today = datetime.now(client.timezone).date()
    if month and month_of(month) > today:
        raise ConfigError(
            f"The month {month:%Y-%m} has not begun.",
            f"Choose {today:%Y-%m} or an earlier month.",
        )
    return today


def _branch_name(client: ClientConfig, figures: Figures, branch: int) -> str:
    rows = (row for rows in figures.rows.values() for row in rows if "filial" in row)
    names = {row["id_filial"]: row["filial"] for row in rows if row["id_filial"]}
    if branch not in names:
        known = (f"{key} ({name})" if name else str(key) for key, name in sorted(names.items()))
        raise ConfigError(
            f"The metrics of {client.name} have no branch {branch}.",
            f"Its branches are: {', '.join(known)}." if names else "No row has a branch.",
        )
    return str(names[branch] or f"nº {branch}")


def _signature(client: ClientConfig, warnings: list[str]) -> dict[str, str | None]:
    """A logo that cannot be used does not keep an owner from getting the report."""
    if client.report.mistake:
        warnings.append(client.report.mistake)
    try:
        logo = logo_url(client.report.logo) if client.report.logo else None
    except ConfigError as error:
        logo = None
        warnings.append(f"{error} The report was made without it.")
    return {"logo": logo, "prepared_by": client.report.prepared_by}


def _comparison(
    clients: list[ClientConfig], unread: list[str], month: date | None, errors: list[IxcAssetsError]
) -> MonthReport:
    today, warnings = _today(clients[0], month), list[str]()

    def read() -> Iterator[Figures]:
        for client in clients:
            try:
                records = read_records(
                    client, today, month_of(month or today), None, comparison.QUERIES
                )
                yield replace(Figures.of(records, client.display_name), shows_counts=False)
            except IxcAssetsError as error:
                error.subject = client.name
                errors.append(error)
                unread.append(client.display_name)

    if not (isps := sorted(read(), key=lambda isp: isp.name.casefold())):
        raise errors[-1]
    html = render(
        "comparison.html",
        f=isps[0],
        isps=isps,
        unread=unread,
        rankings=comparison.rankings(isps),
        **_signature(clients[0], warnings),
    )
    return MonthReport([], html, warnings)
