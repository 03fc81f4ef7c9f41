"""A real SMTP server on loopback, which a test can make refuse or hang up."""

import email
import email.policy
import ssl
from contextlib import contextmanager

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from ixc_assets_tests.harness import free_port

USER, PASSWORD = "relatorios@example.com", "s3nha/@:%#x"
LOGIN = "relatorios%40example.com:s3nha%2F%40%3A%25%23x"
AUTHORITY = trustme.CA()


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://{LOGIN}@127.0.0.1:{self.port}"
        self.received, self.logins, self.refuses = [], [], set()
        self.hangs_up = None
        """`early`, before the message, or `late`, after keeping it and before the reply."""
        self.on_message = lambda: None
        """It may return a reply that refuses the message."""

    @property
    def recipients(self):
        return [sorted(each.rcpt_tos) for each in self.received]

    def message(self, index=-1):
        return email.message_from_bytes(self.received[index].content, policy=email.policy.default)

    def authenticate(self, server, session, envelope, mechanism, login):
        self.logins.append("TLS" if server.transport.get_extra_info("ssl_object") else "plain")
        given = login.login.decode(), login.password.decode()
        return AuthResult(success=given == (USER, PASSWORD), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.hangs_up == "early":
            server.transport.abort()
        if address in self.refuses:
            return f"550 5.1.1 <{address}> is unknown"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if refusal := self.on_message():
            return refusal
        self.received.append(envelope)
        if self.hangs_up == "late":
            server.transport.abort()
        return "250 OK"


@contextmanager
def mail_server(tls=None, name="mail.test", authority=AUTHORITY):
    """`tls` is `starttls` or `smtps`."""
    server, context = MailServer(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    controller = Controller(
        server,
        hostname="127.0.0.1",
        port=server.port,
        ssl_context=context if tls == "smtps" else None,
        tls_context=context if tls == "starttls" else None,
        authenticator=server.authenticate,
        auth_require_tls=False,
    )
    controller.start()
    try:
        yield server
    finally:
        controller.stop()
