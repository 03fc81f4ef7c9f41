"""The mail that carries a report, in Brazilian Portuguese.

It uses the older classes of `email`. When the newer ones fold a long name with an accent and a
comma, they can turn it into two addresses.
"""

import hashlib
import re
import unicodedata
import uuid
from collections.abc import Sequence
from datetime import UTC, date, datetime
from email.header import Header
from email.mime.application import MIMEApplication
from email.mime.base import MIMEBase
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.policy import compat32
from email.utils import format_datetime, formataddr

from ixc_assets.config import ClientConfig
from ixc_assets.config.addresses import Mailbox
from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.document import MonthReport, month_report
from ixc_assets.metrics.report.logo import logo_url
from ixc_assets.metrics.report.pdf import PdfUnavailableError


def compose(client: ClientConfig, month: date, sender: Mailbox, trial: Mailbox | None) -> bytes:
    if client.report.logo:
        logo_url(client.report.logo)  # The report would only warn, and a mail cannot be taken back.
    report, config, named = month_report(client, month), client.report, formats.month(month)
    message = MIMEMultipart()
    subject = f"{client.display_name}: relatório de {named}"
    message["Subject"] = Header(subject, "utf-8", header_name="Subject")  # type: ignore[assignment]
    message["From"] = _listed([sender])
    message["To"] = _listed([trial] if trial else config.to or config.copy_to)
    if config.to and config.copy_to and not trial:
        message["Cc"] = _listed(config.copy_to)
    message["Date"] = format_datetime(datetime.now(UTC).astimezone(client.timezone))
    # A mailbox that gets the same id twice usually shows one message.
    identity = uuid.uuid4().hex if trial else f"{client.name} {subject} {sender.key}"
    digest = hashlib.sha256(identity.encode()).hexdigest()[:32]
    message["Message-ID"] = f"<{digest}@{sender.key.partition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    paragraphs = [
        "Olá,",
        f"Este é o resumo de {named} de {client.display_name}.",
        *report.sentences,
        "O relatório completo está em anexo.",
        config.prepared_by,
    ]
    message.attach(MIMEText("\n\n".join(filter(None, paragraphs)) + "\n", "plain", "utf-8"))
    message.attach(_attachment(report, f"relatorio {client.display_name} {month:%Y-%m}"))
    return message.as_bytes(policy=compat32.clone(linesep="\r\n"))


def _listed(mailboxes: Sequence[Mailbox]) -> str:
    return ", ".join(formataddr((each.name, each.address)) for each in mailboxes)


def _attachment(report: MonthReport, title: str) -> MIMEBase:
    part: MIMEBase
    try:
        part, suffix = MIMEApplication(report.pdf(), "pdf"), "pdf"
    except PdfUnavailableError:
        part, suffix = MIMEText(report.html, "html", "utf-8"), "html"
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    name = "-".join(re.findall(r"[a-z0-9]+", plain.lower()))
    part.add_header("Content-Disposition", "attachment", filename=f"{name}.{suffix}")
    return part
