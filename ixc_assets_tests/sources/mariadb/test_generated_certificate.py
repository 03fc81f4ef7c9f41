"""The certificate that MariaDB 11.4 and later generate, and its proof through the password."""

import hashlib
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec

from ixc_assets.errors import AccessError
from ixc_assets.sources.mariadb.certificate import fetch_certificate
from ixc_assets.sources.mariadb.password_proof import check_proof
from ixc_assets_tests.diagnostics.test_check_mariadb import check, use_mariadb
from ixc_assets_tests.mariadb_server import PASSWORD, MariaDb
from ixc_assets_tests.sources.mariadb.test_connecting import cipher

# Recorded from one login to MariaDB 11.8.9, with PASSWORD.
GREETING = (
    b"\n11.8.9-MariaDB-0+deb13u1 from Debian\0F\0\0\0SW;_OLoi\0\xfe\xff-\x02\0\xff\x81\x15"
    b"\0\0\0\0\0\0=\0\0\0AH')7voLjSA-\0mysql_native_password\0"
)
SALT = b"SW;_OLoiAH')7voLjSA-"
FINGERPRINT = bytes.fromhex("a264679c2010223919fd36ce17fc68a8d392d3d13306bc74eff81ab75cdb5780")
OK = b"\0\0\0\x02\0\0\0"
PROOF = b"A\x0185F8E2A788408D509ABC64398E8BD9977E406A6C43BDC6AE6EA08D54E12E0151"

ADVICE = "`tls_verify_by_password: true`"


def test_the_recorded_proof_holds_only_for_its_password_salt_and_certificate():
    recorded = {"password": PASSWORD.encode(), "salt": SALT, "fingerprint": FINGERPRINT}
    check_proof(PROOF, **recorded)
    for name, value in recorded.items():
        with pytest.raises(AccessError, match="not the one that MariaDB proved"):
            check_proof(PROOF, **recorded | {name: value[::-1]})
    with pytest.raises(AccessError, match="not the one that MariaDB proved"):
        check_proof(PROOF[:2], **recorded)


def test_a_hash_that_covers_a_longer_salt_is_no_proof():
    password, salt = PASSWORD.encode(), SALT + FINGERPRINT
    stored = hashlib.sha1(hashlib.sha1(password).digest()).digest()
    extended = hashlib.sha256(stored + salt + bytes(32)).hexdigest().encode()
    with pytest.raises(AccessError, match="not the one that MariaDB proved"):
        check_proof(PROOF[:2] + extended, password, salt, bytes(32))


def like_a_generated_one(path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=MariaDB Server")
    dates = datetime(2020, 1, 1), datetime(2060, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
    path.write_bytes(
        key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
        + builder.sign(key, hashes.SHA256()).public_bytes(pem.Encoding.PEM)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


@contextmanager
def other_server(isp, greeting=GREETING, replies=()):
    """It has its own certificate. Yields its `dsn`, and the packets that it got through TLS."""
    context, received = like_a_generated_one(isp.folder / "own.pem"), []

    def send(connection, number, body):
        connection.sendall(len(body).to_bytes(3, "little") + bytes([number]) + body)

    def serve(plain):
        send(plain, 0, greeting)
        plain.recv(36, socket.MSG_WAITALL)
        with context.wrap_socket(plain, server_side=True) as secure:
            answers = iter(replies)
            while packet := secure.recv(4096):
                received.append(packet)
                send(secure, packet[3] + 1, next(answers, b""))

    def accept():
        while True:
            with listener.accept()[0] as plain, suppress(OSError):
                serve(plain)

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        pool.submit(accept)
        try:
            yield f"mariadb://leitor:{PASSWORD}@127.0.0.1:{listener.getsockname()[1]}/ixc", received
        finally:
            listener.shutdown(socket.SHUT_RDWR)


def test_nothing_but_a_hashed_login_is_sent_before_the_proof(isp):
    def switch_to(method):
        return b"\xfe" + method + b"\0" + SALT + b"\0"

    native = b"mysql_native_password"
    for greeting, replies, refusal in [
        (GREETING, [OK + PROOF], "not the one that MariaDB proved"),
        (GREETING, [OK], "11.4 or later"),
        (GREETING, [switch_to(native), OK], "11.4 or later"),
        (GREETING, [switch_to(b"mysql_clear_password")], "another login method"),
        (GREETING, [switch_to(b"dialog")], "another login method"),
        (GREETING, [b"\x01\x04"], "another login method"),
        (GREETING.replace(native, b"sha256_password"), [], "another login method"),
        (GREETING, [b"\xff\x15\x04#28000canary"], "did not accept the user and password"),
    ]:
        with (
            other_server(isp, greeting, replies) as (dsn, received),
            pytest.raises(AccessError, match=refusal) as raised,
        ):
            cipher(isp, dsn=dsn, tls_verify_by_password=True)
        assert len(received) == len(replies)
        assert PASSWORD.encode() not in b"".join(received)
        assert "canary" not in str(raised.value)


def test_a_generated_certificate_is_refused_and_no_pin_is_advised(isp):
    with other_server(isp) as (dsn, received):
        for settings, advice in [
            ({"tls": True}, f"Set {ADVICE}"),
            ({"tls_fingerprint": "0" * 64}, f"replace `tls_fingerprint` with {ADVICE}"),
            ({"ca_bundle": "own.pem"}, f"replace `ca_bundle` with {ADVICE}"),
        ]:
            isp.settings["mariadb"] = {"dsn": dsn, **settings}
            found = check(isp)["MariaDB"]
            assert (found.status, advice in found.detail, found.lines) == ("failed", True, ())
            with pytest.raises(AccessError, match=advice) as raised:
                isp.sync()
            assert " pin" not in f"{raised.value} {found.detail}"
    assert received == []


def test_the_advice_survives_a_restart_and_a_pin_does_not(isp, mariadb):
    if mariadb.sql("SELECT version()")[0][0].startswith("10."):
        pytest.skip("`make test-new-servers` runs it")
    with closing(MariaDb()) as server:
        dsn = server.dsn(use_mariadb(isp, server))
        with pytest.raises(AccessError, match=f"Set {ADVICE}"):
            cipher(isp, dsn=dsn, tls=True)
        pin = fetch_certificate(isp.client().mariadb).pin.split('"')[1]
        assert cipher(isp, dsn=dsn, tls_fingerprint=pin)
        found = check(isp)["MariaDB TLS"]
        assert (found.status, ADVICE in found.detail) == ("note", True)
        assert cipher(isp, dsn=dsn, tls_verify_by_password=True)
        assert "the password verifies" in check(isp)["MariaDB TLS"].detail
        server.kill()
        server.start()
        assert isp.sync().verification.proof == "values"
        with pytest.raises(AccessError, match="replace `tls_fingerprint`"):
            cipher(isp, dsn=dsn, tls_fingerprint=pin)
        with pytest.raises(AccessError, match="did not accept the user and password"):
            cipher(isp, dsn=dsn.replace("@", "x@"), tls_verify_by_password=True)
