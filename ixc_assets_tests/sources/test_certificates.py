import hashlib
import ssl
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

import pytest
import trustme
import yaml
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from ixc_assets.errors import ConfigError
from ixc_assets.sources.api.http.client import IxcClient
from ixc_assets.sources.api.http.transport import fetch_certificate
from ixc_assets.sources.tls import CertificateError, PinMismatch, tls_context
from ixc_assets_tests.ixc_clients import LISTING, ONE_ROW, ask, configured, failure, lists
from ixc_assets_tests.stand_ins import closed_port, only_loopback, stand_in, tls_of  # noqa: F401

pytestmark = pytest.mark.usefixtures("only_loopback")

ROOT = trustme.CA()
NOW = datetime.now(UTC)


def self_signed(name):
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    builder = x509.CertificateBuilder(
        subject, subject, key.public_key(), 1, datetime(2020, 1, 1), NOW + timedelta(days=9)
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return trustme.LeafCert(private, builder.sign(key, hashes.SHA256()).public_bytes(pem), [])


def without_chain(name):
    issued = ROOT.create_child_ca().issue_cert(name)
    return trustme.LeafCert(issued.private_key_pem.bytes(), issued.cert_chain_pems[0].bytes(), [])


def fingerprint(certificate):
    der = ssl.PEM_cert_to_DER_cert(certificate.cert_chain_pems[0].bytes().decode())
    return hashlib.sha256(der).hexdigest()


FAULTS = {
    "is self-signed": self_signed("ixc.invalid"),
    "is not valid for the host name": ROOT.issue_cert("other.invalid"),
    "has expired": ROOT.issue_cert("127.0.0.1", not_after=NOW - timedelta(days=1)),
    "is not valid yet": ROOT.issue_cert("127.0.0.1", not_before=NOW + timedelta(days=1)),
    "without its chain": without_chain("127.0.0.1"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_named_and_the_printed_pin_fixes_it(tmp_path, fault):
    ROOT.cert_pem.write_to_path(tmp_path / "root.pem")
    with stand_in(lists, tls=tls_of(FAULTS[fault])) as ixc:
        client = configured(tmp_path, ixc.address, ca_bundle="root.pem")
        error = failure(client)
        assert isinstance(error, CertificateError)
        assert fault in error.cause
        line = yaml.safe_load(fetch_certificate(client.api).pin)
        assert not ixc.received
        pinned = configured(tmp_path, ixc.address, **line)
        assert pinned.api.tls_fingerprint == fingerprint(FAULTS[fault])
        assert ask(pinned).total == 1


def test_a_certificate_served_without_its_chain_is_trusted_from_ca_bundle(tmp_path):
    certificate = without_chain("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "ixc.pem")
    with stand_in(lists, tls=tls_of(certificate)) as ixc:
        assert ask(configured(tmp_path, ixc.address, ca_bundle="ixc.pem")).total == 1
    with stand_in(lists, tls=tls_of(without_chain("127.0.0.1"))) as other:
        error = failure(configured(tmp_path, other.address, ca_bundle="ixc.pem"))
        assert isinstance(error, CertificateError)


def test_the_pin_is_checked_on_every_connection_and_overrides_an_authority(tmp_path):
    first, second = ROOT.issue_cert("127.0.0.1"), ROOT.issue_cert("127.0.0.1")
    ROOT.cert_pem.write_to_path(tmp_path / "root.pem")
    with stand_in(lambda _: (200, {"Connection": "close"}, LISTING), tls=tls_of(first)) as ixc:
        settings = {"tls_fingerprint": fingerprint(first), "ca_bundle": "root.pem"}
        client = configured(tmp_path, ixc.address, **settings)
        with closing(IxcClient(client.api, client.streams[0])) as connection:
            connection.list(ONE_ROW)
            ixc.tls = tls_of(second)
            with pytest.raises(CertificateError, match="not the one that `tls_fingerprint` pins"):
                connection.list(ONE_ROW)
    assert len(ixc.received) == 1


def test_the_pin_holds_through_a_proxy(tmp_path, monkeypatch):
    certificate = self_signed("other.invalid")
    with stand_in(lists, tls=tls_of(certificate), tunnels=200) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://{proxy.address}")
        wrong = configured(tmp_path, "ixc.invalid", tls_fingerprint="a" * 64)
        assert isinstance(failure(wrong), CertificateError)
        assert fetch_certificate(wrong.api).description[0] == "Subject: CN=other.invalid"
        assert not proxy.received
        assert ask(configured(tmp_path, "ixc.invalid", tls_fingerprint=fingerprint(certificate)))


def test_the_pin_holds_for_tls_inside_another_tunnel():
    """As with a proxy that is itself reached by https://."""
    context = tls_context(None, "a" * 64)
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = context.wrap_bio(down, up)
    server = tls_of(self_signed("ixc.invalid")).wrap_bio(up, down, server_side=True)
    with pytest.raises(PinMismatch):
        for side in (client, server) * 3:
            with suppress(ssl.SSLWantReadError):
                side.do_handshake()


def test_a_certificate_is_described_in_plain_text(tmp_path):
    with stand_in(lists, tls=tls_of(self_signed("\x1b[2J\n[red]ação"))) as ixc:
        subject, issuer, names, dates = fetch_certificate(
            configured(tmp_path, ixc.address).api
        ).description
        ixc.tls = tls_of(ROOT.issue_cert("a.invalid", "192.0.2.7"))
        issued = fetch_certificate(configured(tmp_path, ixc.address).api)
    assert (subject, issuer) == (
        r"Subject: CN=\x1b[2J\n[red]ação",
        r"Issuer: CN=\x1b[2J\n[red]ação",
    )
    assert names == "Names: none"
    assert dates.startswith("Valid: 2020-01-01 00:00 to ")
    assert issued.description[2] == "Names: a.invalid, 192.0.2.7"


def test_without_tls_there_is_no_certificate_and_no_pin(tmp_path):
    with closed_port() as address:
        assert fetch_certificate(configured(tmp_path, address).api) is None
    with stand_in(lists) as ixc:
        plain = configured(tmp_path, f"http://{ixc.address}", tls_fingerprint="a" * 64)
        assert fetch_certificate(plain.api) is None
        assert isinstance(failure(plain), ConfigError)
        assert not ixc.received
