"""Reads what the rules of the mail need from the warehouse."""

from datetime import date, datetime

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.config import ClientConfig
from ixc_assets.metrics.table import find_table
from ixc_assets.monitoring.mail_health import MailState
from ixc_assets.monitoring.mail_rules import CLOSES, CloseState, due_month, first_months
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl.deliveries import read_deliveries, read_recipients, replace_recipients


def update_mail_state(
    db: Database, client: ClientConfig, now: datetime, *, removes: bool
) -> MailState:
    """Also records the config's recipients, because the config does not say when they were set.

    Only the watch `removes` one. A long run has an older config, which may lack a new recipient.
    """
    month, known = due_month(client, now), read_recipients(db)
    delivered = read_deliveries(db, month) if known or client.report.recipients else {}
    firsts = first_months(client, known, delivered, month)
    if not removes or client.report.mistake:
        firsts = known | firsts
    if firsts != known:
        replace_recipients(db, firsts)
    recipients = client.report.recipients
    unsent = [key for key in recipients if firsts[key] <= month and key not in delivered]
    unconfirmed = [key for key in recipients if delivered.get(key) is False]
    close = read_close(db, client, month) if unsent or unconfirmed else CloseState()
    return MailState(unsent, unconfirmed, close)


def read_close(db: Database, client: ClientConfig, month: date) -> CloseState:
    if not (table := find_table(db, client, METRICS[CLOSES])):
        return CloseState()
    query = """SELECT count(*) > 0 AS has_rows, max(fechado_em), count(valor_em_atraso) > 0 AS has_debt
               FROM {table} WHERE mes = {month}"""
    return CloseState(*db.row(query, table=table, month=month))
