import socket

import pytest
import trustme

from ixc_assets.config.addresses import smtp_url
from ixc_assets.mail.smtp import MailError, logged_in
from ixc_assets_tests.mail_server import AUTHORITY, LOGIN, PASSWORD, mail_server

SCHEMES = {"starttls": "smtp", "smtps": "smtps", None: "smtp"}


@pytest.fixture(autouse=True)
def remote_name(monkeypatch, tmp_path):
    """`mail.test` is not loopback by its name, and leads to the test's server."""
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: look_up("127.0.0.1", *a, **k))
    AUTHORITY.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))


def send(server, tls, host="mail.test", login=LOGIN):
    with logged_in(smtp_url(f"{SCHEMES[tls]}://{login}@{host}:{server.port}")) as connection:
        assert connection.offer("a@example.com", ["b@example.com"]) == {}
        connection.write(b"Subject: x\r\n\r\n.\r\n.dot\r\n")
        connection.commit()


@pytest.mark.parametrize("tls", ["starttls", "smtps"])
def test_the_login_and_the_whole_message_go_through_tls(tls):
    with mail_server(tls) as server:
        send(server, tls)
    assert server.logins == ["TLS"]
    assert server.received[0].content == b"Subject: x\r\n\r\n.\r\n.dot\r\n"


@pytest.mark.parametrize(
    ("tls", "certificate", "message"),
    [
        ("starttls", {"name": "other.test"}, "certificate"),
        ("starttls", {"authority": trustme.CA()}, "certificate"),
        ("smtps", {"name": "other.test"}, "certificate"),
        ("smtps", {"authority": trustme.CA()}, "certificate"),
        (None, {}, "does not offer TLS"),
    ],
)
def test_only_loopback_gets_the_password_without_verified_tls(tls, certificate, message):
    with mail_server(tls, **certificate) as server:
        with pytest.raises(MailError, match=message):
            send(server, tls)
        assert server.logins == server.received == []
        send(server, tls, host="localhost")
    assert server.logins == ["TLS" if tls else "plain"]


def test_a_wrong_password_or_scheme_is_explained_and_not_shown():
    with mail_server("starttls") as server:
        with pytest.raises(MailError, match=r"refused the login \(535\)") as wrong:
            send(server, "starttls", login=f"{LOGIN}!")
        with pytest.raises(MailError, match="smtps:// for 465"):
            send(server, "smtps")
    assert PASSWORD not in repr(wrong.value)
    assert server.received == []
