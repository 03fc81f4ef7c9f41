"""`report --send` and `--to`."""

from datetime import date

from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import print_error, say
from ixc_assets.config.addresses import mailbox
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.errors import ConfigError
from ixc_assets.mail.delivery import send_by_hand, send_trial
from ixc_assets.mail.smtp import MailError


def mail_report(
    selection: Selection,
    month: date | None,
    send: bool,
    to: str | None,
    branch: object,
    output: object,
) -> int:
    """Returns the exit code."""
    if not send:
        raise ConfigError("--to works only with --send.", "Add --send to mail a trial.")
    if branch is not None or output:
        raise ConfigError(
            "--send cannot be used with --branch or --output.",
            "It mails the report of the whole ISP, and writes no file.",
        )
    if not month:
        raise ConfigError("--send needs --month.", "Name a month that has ended, such as 2026-11.")
    client, lead = selection.only_client(), f"The report of {month:%Y-%m}"
    try:
        trial = None if to is None else mailbox(to)
    except ValueError as error:
        raise ConfigError(f"--to: {error}") from None
    try:
        if trial:
            send_trial(client, month, trial)
            say(f"{lead} was mailed to {trial.address}, as a trial. It is not recorded.")
            return 0
        sent = send_by_hand(client, month)
    except MailError as error:
        print_error(error)
        return 1
    take_report(client)  # So that `etl.stream_health` is current without the watch.
    if sent:
        say(f"{lead} was mailed to {', '.join(sent)}.")
    if earlier := [key for key in client.report.recipients if key not in sent]:
        say(f"{lead} had already been mailed to {', '.join(earlier)}. To repeat it, use --to.")
    return 0
