"""Sends a month's report, once to each recipient."""

import uuid
from collections.abc import Collection
from contextlib import closing
from datetime import UTC, date, datetime

from ixc_assets.config import ClientConfig
from ixc_assets.config.addresses import Mailbox, SmtpServer
from ixc_assets.config.endpoints import REPORT_MAIL
from ixc_assets.errors import ConfigError
from ixc_assets.mail.message import compose
from ixc_assets.mail.smtp import MailError, logged_in
from ixc_assets.mail.state import read_close
from ixc_assets.monitoring import mail_rules as rules
from ixc_assets.monitoring.mail_health import unconfirmed
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run, open_metric_session
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.etl import deliveries
from ixc_assets.warehouse.etl.activity import read_activity
from ixc_assets.warehouse.etl.run_log import SKIPPED
from ixc_assets.warehouse.etl.versioning import migrate_if_present


def send_by_hand(client: ClientConfig, month: date) -> list[str]:
    """Returns the recipients that got it now. Only a person repeats an unconfirmed delivery."""
    if fault := rules.config_fault(client):
        raise ConfigError(fault)
    if not client.report.recipients:
        raise ConfigError(
            f"The report of {client.name} has no recipient.",
            "Set `to` under `report`, or send a trial with --to.",
        )
    _refuse_unready(client, month)
    return deliver(client, month, client.report.recipients, uuid.uuid4().hex, repeats=True)


def send_trial(client: ClientConfig, month: date, recipient: Mailbox) -> None:
    sender, server = _route(client)
    if owner := client.report.other_owners.get(recipient.key):
        raise ConfigError(
            f"The address in --to is under the `to` of {owner}, so nothing was sent.",
            "An owner must not get another ISP's figures. Use another address.",
        )
    _refuse_unready(client, month)
    message = compose(client, month, sender, recipient)
    with logged_in(server) as connection:
        for why in connection.offer(sender.address, [recipient.address]).values():
            raise MailError(f"The mail server refused the address in --to ({why}).", "Check it.")
        connection.write(message)
        connection.commit()


def deliver(
    client: ClientConfig, month: date, keys: Collection[str], run_id: str, *, repeats: bool = False
) -> list[str]:
    """To those of `keys` that lack it. The session's lock lets one process send at a time."""
    run = Run(run_id, (), Options())
    with (
        open_metric_session(client, REPORT_MAIL, run, lambda event: None) as session,
        session.recording_failure(),
    ):
        sent = deliveries.read_deliveries(session.db, month)
        if lacking := [key for key in keys if key not in sent or (repeats and not sent[key])]:
            _send(session.db, client, month, lacking, sent)
        session.log.finish("success" if lacking else SKIPPED)
    return lacking


def _send(
    db: Database, client: ClientConfig, month: date, keys: list[str], in_doubt: Collection[str]
) -> None:
    (sender, server), report = _route(client), client.report
    message = compose(client, month, sender, None)
    with logged_in(server) as connection:
        answers = connection.offer(sender.address, [report.recipients[k].address for k in keys])
        refused = {address.lower(): why for address, why in answers.items()}
        if accepted := [key for key in keys if key not in refused]:
            connection.write(message)
            # Stored first, so that a process which dies now does not send it twice.
            deliveries.record_delivery(db, month, accepted, confirmed=False)
            try:
                connection.commit()
            except MailError:
                deliveries.delete_delivery(db, month, {*accepted} - {*in_doubt})
                raise
            except OSError:
                raise MailError(unconfirmed(client, month, accepted)) from None
            deliveries.record_delivery(db, month, accepted, confirmed=True)
    if refused:
        listed = " and ".join(f"{report.place_of(key)} ({why})" for key, why in refused.items())
        raise MailError(
            f"The mail server refused {listed}.",
            "Correct it, or remove it. Any other recipient has the report, and gets no second one.",
        )


def _route(client: ClientConfig) -> tuple[Mailbox, SmtpServer]:
    report = client.report
    if report.mistake or not (report.sender and report.server):
        raise ConfigError(
            report.mistake or "To mail a report, set `from` and `smtp_url` under `report`."
        )
    return report.sender, report.server


def _refuse_unready(client: ClientConfig, month: date) -> None:
    now, lead = datetime.now(UTC), f"The report of {month:%Y-%m} was not sent."
    if month >= now.astimezone(client.timezone).date().replace(day=1):
        raise ConfigError(f"{lead} The month has not ended.", "Choose an earlier --month.")
    if not client.metrics:
        raise ConfigError(
            f"{lead} Metrics are off.", "Set `metrics: true`, and run `ixc-assets sync`."
        )
    with closing(connect(client)) as db:
        if not migrate_if_present(db, client, client.config_file):
            raise ConfigError(f"{lead} Nothing has been synced.", "Run `ixc-assets sync`.")
        close, activity = read_close(db, client, month), read_activity(db, client)
    if rules.can_close(client, month, close, now) and (
        why := rules.why_not_ready(client, month, close, activity, now)
    ):
        raise ConfigError(lead, why)
