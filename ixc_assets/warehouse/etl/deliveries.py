"""`etl.report_recipients` and `etl.report_deliveries`: who gets the report, and who got which month."""

from collections.abc import Collection, Mapping
from datetime import date

from ixc_assets.warehouse.db.connection import Database


def read_recipients(db: Database) -> dict[str, date]:
    """Each with the first month that is due to it."""
    query = "SELECT address, first_month FROM {etl}.report_recipients WHERE client = {client}"
    return dict(db.rows(query))


def replace_recipients(db: Database, first_months: Mapping[str, date]) -> None:
    """A client that has no run gets none, so that nothing of a forgotten client comes back."""
    db.run(
        """DELETE FROM {etl}.report_recipients WHERE client = {client};
           INSERT INTO {etl}.report_recipients
           SELECT {client}, * FROM unnest({addresses}::text[], {months}::date[])
           WHERE EXISTS (SELECT FROM {etl}.pipeline_runs WHERE client = {client})""",
        addresses=[*first_months],
        months=[*first_months.values()],
    )


def read_deliveries(db: Database, month: date) -> dict[str, bool]:
    """Each address that the month was sent to, and whether the mail server confirmed it."""
    query = """SELECT address, confirmed FROM {etl}.report_deliveries
               WHERE client = {client} AND month = {month}"""
    return dict(db.rows(query, month=month))


def record_delivery(
    db: Database, month: date, addresses: Collection[str], *, confirmed: bool
) -> None:
    db.run(
        """INSERT INTO {etl}.report_deliveries
           SELECT {client}, {month}, unnest({addresses}::text[]), now(), {confirmed}
           ON CONFLICT (client, month, address)
           DO UPDATE SET sent_at = now(), confirmed = excluded.confirmed""",
        month=month,
        addresses=[*addresses],
        confirmed=confirmed,
    )


def delete_delivery(db: Database, month: date, addresses: Collection[str]) -> None:
    db.run(
        """DELETE FROM {etl}.report_deliveries
           WHERE client = {client} AND month = {month} AND address = ANY({addresses}::text[])""",
        month=month,
        addresses=[*addresses],
    )
