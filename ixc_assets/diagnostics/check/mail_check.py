"""Who gets a client's report, and whether the mail server accepts the login. It sends nothing."""

from collections.abc import Iterator, Sequence

from ixc_assets.config import ClientConfig
from ixc_assets.config.addresses import Mailbox, SmtpServer
from ixc_assets.diagnostics.check.results import CheckResult
from ixc_assets.errors import ConfigError
from ixc_assets.mail.smtp import MailError, logged_in
from ixc_assets.metrics.report.logo import logo_url
from ixc_assets.monitoring.mail_rules import config_fault


def check_mail(
    client: ClientConfig, logins: dict[SmtpServer, CheckResult]
) -> Iterator[CheckResult]:
    """`logins` keeps the results, so that a server which clients share is asked once."""
    report = client.report
    if not any(stream.enabled for stream in client.streams):
        return
    try:
        if report.logo:
            logo_url(report.logo)
    except ConfigError as error:
        yield CheckResult(None, "report", "failed", str(error), shareable=False)
    if report.has_health and (fault := config_fault(client)):
        shared = tuple(
            f"{each.address} is under the `to` of {report.other_owners[key]}."
            for key, each in report.recipients.items()
            if key in report.other_owners
        )
        yield CheckResult(None, "report", "failed", fault, shareable=False, lines=shared)
    elif report.to is not None and report.recipients:
        copies = f" Copies: {_listed(report.copy_to)}." if report.copy_to else ""
        detail = (
            f"The report of {client.display_name} is mailed on day {report.day}. "
            f"To: {_listed(report.to) or 'nobody'}.{copies}"
        )
        yield CheckResult(None, "report", "ok", detail, shareable=False)
    if server := report.server:
        if server not in logins:
            logins[server] = _log_in(server)
        yield logins[server]


def _listed(mailboxes: Sequence[Mailbox]) -> str:
    return ", ".join(each.address for each in mailboxes)


def _log_in(server: SmtpServer) -> CheckResult:
    try:
        with logged_in(server):
            accepted = "the login" if server.user else "a connection"
            return CheckResult(
                None, "mail server", "ok", f"It accepts {accepted}. Nothing was sent."
            )
    except MailError as error:
        return CheckResult(None, "mail server", "failed", str(error), shareable=False)
