"""A client's `report` block. A mistake in it stops only the report's mail."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ixc_assets.config.addresses import Mailbox, SmtpServer, addresses_in
from ixc_assets.config.document import Document, SettingError, expand
from ixc_assets.config.settings import ReportSettings, parse
from ixc_assets.config.values import file_in


@dataclass(frozen=True)
class ReportConfig:
    logo: Path | None = None
    prepared_by: str | None = None
    to: tuple[Mailbox, ...] | None = None
    """None turns the mail off. If it is empty, only the copies are sent."""
    copy_to: tuple[Mailbox, ...] = ()
    sender: Mailbox | None = None
    server: SmtpServer | None = None
    day: int = 3
    mistake: str | None = None
    """The settings that have a mistake keep their defaults."""
    other_owners: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The key of each address under the `to` of another client, with that client."""

    @property
    def recipients(self) -> dict[str, Mailbox]:
        """By their keys."""
        return {} if self.to is None else {each.key: each for each in (*self.copy_to, *self.to)}

    @property
    def has_health(self) -> bool:
        return bool(self.recipients or self.mistake)

    def place_of(self, key: str) -> str:
        """Names a recipient without the address, which alerts and readers must not get."""
        return next(
            f"address {number} of `{setting}`"
            for setting, given in (("to", self.to or ()), ("copy_to", self.copy_to))
            for number, each in enumerate(given, start=1)
            if each.key == key
        )


def resolve_reports(
    document: Document, blocks: Mapping[str, Any], variables: Mapping[str, str]
) -> dict[str, ReportConfig]:
    """`blocks` has every client, since one that is paused or broken still has an owner."""
    given = {c: block.get("report") for c, block in blocks.items() if isinstance(block, dict)}
    owners = [
        (address, client)
        for client, report in given.items()
        if isinstance(report, dict)
        for address in _addresses(report.get("to"), variables)
    ]
    reports = {}
    for client, report in given.items():
        settings, mistake = _parse(report or {}, client, variables)
        reports[client] = ReportConfig(
            file_in(document.path.parent, settings.logo) if settings.logo else None,
            settings.prepared_by or None,
            settings.to,
            settings.copy_to,
            settings.sender,
            settings.smtp_url,
            settings.day,
            str(document.error(mistake.location, mistake.problem)) if mistake else None,
            {address: owner for address, owner in owners if owner != client} if report else {},
        )
    return reports


def _parse(
    given: Any, client: str, variables: Mapping[str, str]
) -> tuple[ReportSettings, SettingError | None]:
    at = (client, "report")
    try:
        settings = parse(ReportSettings, expand(given, variables, at), at)
    except SettingError as error:
        wrong = error.location[len(at) :][:1] if isinstance(given, dict) else ()
        rest = {key: given[key] for key in given if key not in wrong} if wrong else {}
        return _parse(rest, client, variables)[0], error
    for name, value in (("from", settings.sender), ("smtp_url", settings.smtp_url)):
        if settings.to is not None and not value:
            return settings, SettingError((*at, name), "this setting is required with `to`.")
    return settings, None


def _addresses(value: Any, variables: Mapping[str, str]) -> Iterator[str]:
    if isinstance(value, str):
        with suppress(SettingError):
            value = expand(value, variables, ())
        yield from addresses_in(value)
    elif value:
        for each in value.items() if isinstance(value, dict) else value:
            yield from _addresses(each, variables)
