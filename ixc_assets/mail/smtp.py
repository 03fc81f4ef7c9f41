"""The conversation with the mail server.

A server's own words may quote an address or a login, so an error has only the codes of a reply.
"""

import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from ixc_assets.config.addresses import SmtpServer
from ixc_assets.config.values import is_loopback
from ixc_assets.errors import ErrorCode, IxcAssetsError

_TIMEOUT_S = 60


class MailError(IxcAssetsError):
    error_code = ErrorCode.MAIL_REFUSED
    can_retry = True


class MailServerError(MailError):
    """It affects every client that uses the server."""

    error_code = ErrorCode.MAIL_SERVER


class SmtpConnection:
    """For one message. Its steps are apart, so that the caller can record the one that delivers."""

    def __init__(self, smtp: smtplib.SMTP) -> None:
        self._smtp = smtp

    def offer(self, sender: str, recipients: list[str]) -> dict[str, str]:
        """Returns the recipients that the server refused, each with its codes."""
        if refusal := _refusal(*self._smtp.mail(sender)):
            raise MailServerError(
                f"The mail server refused the sender ({refusal}).",
                "Set `from` to an address that the login in `smtp_url` may use.",
            )
        return {each: why for each in recipients if (why := _refusal(*self._smtp.rcpt(each)))}

    def write(self, message: bytes) -> None:
        """The server delivers nothing before `commit`."""
        _raise_if_refused(*self._smtp.docmd("DATA"))
        self._smtp.send(re.sub(rb"(?m)^\.", b"..", message.removesuffix(b"\r\n")) + b"\r\n")

    def commit(self) -> None:
        """Only a `MailError` shows that the message was not delivered."""
        self._smtp.send(b".\r\n")
        code, text = self._smtp.getreply()
        if code < 0:
            raise smtplib.SMTPServerDisconnected
        _raise_if_refused(code, text)


@contextmanager
def logged_in(server: SmtpServer) -> Iterator[SmtpConnection]:
    context, is_local = ssl.create_default_context(), is_loopback(server.host)
    if is_local:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        with closing(
            smtplib.SMTP_SSL(server.host, server.port, timeout=_TIMEOUT_S, context=context)
            if server.starts_with_tls
            else smtplib.SMTP(server.host, server.port, timeout=_TIMEOUT_S)
        ) as smtp:
            smtp.ehlo_or_helo_if_needed()
            if not server.starts_with_tls and smtp.has_extn("starttls"):
                smtp.starttls(context=context)
                smtp.ehlo_or_helo_if_needed()
            elif not (server.starts_with_tls or is_local):
                raise MailServerError(
                    "The mail server does not offer TLS, so nothing was sent to it.",
                    "In `smtp_url`, use its port for STARTTLS, usually 587, or smtps:// and 465.",
                )
            if server.user:
                smtp.login(server.user, server.password)
            yield SmtpConnection(smtp)
            with suppress(OSError):
                smtp.quit()
    except OSError as error:  # Those of smtplib and ssl are among them.
        raise _explained(error) from None


def _explained(error: OSError) -> MailServerError:
    if isinstance(error, ssl.SSLCertVerificationError):
        return MailServerError(
            "The mail server's TLS certificate has expired, is for another name or is not trusted.",
            "In `smtp_url`, use the name that is in the certificate. For a private authority, set "
            "SSL_CERT_FILE.",
        )
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return MailServerError(
            f"The mail server refused the login ({error.smtp_code}).",
            "Check the user and the password in `smtp_url`. Some services need an app password.",
        )
    if type(error) in (smtplib.SMTPException, smtplib.SMTPNotSupportedError):
        return MailServerError(
            "The mail server does not accept a login with a password.",
            "Allow that login on the server, or remove it from `smtp_url`.",
        )
    why = getattr(error, "smtp_code", None) or error.strerror or "it was closed, or got no answer"
    return MailServerError(
        f"The connection to the mail server failed ({why}).",
        "If this continues, check `smtp_url`: smtp:// is usually for port 587, and smtps:// for 465.",
    )


def _refusal(code: int, text: bytes) -> str | None:
    if 200 <= code < 400:
        return None
    detail = re.match(rb"[45]\.\d{1,3}\.\d{1,3}", text)
    return f"{code} {detail[0].decode()}" if detail else str(code)


def _raise_if_refused(code: int, text: bytes) -> None:
    if refusal := _refusal(code, text):
        raise MailError(
            f"The mail server refused the message ({refusal}).",
            "If this continues, ask its administrator about that code.",
        )
