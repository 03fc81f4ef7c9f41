"""Logging in to MariaDB, with and without TLS."""

import hashlib
import socket
import ssl
from contextlib import closing

import pytest
import trustme

from ixc_assets.errors import AccessError, UnreachableError
from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sources.tls import CertificateError
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets_tests.harness import rows, sync_stream
from ixc_assets_tests.mariadb_server import SMALL, MariaDb

ROOT = trustme.CA()
CERTIFICATE = ROOT.issue_cert("127.0.0.1")
PIN = hashlib.sha256(
    ssl.PEM_cert_to_DER_cert(CERTIFICATE.cert_chain_pems[0].bytes().decode())
).hexdigest()


def cipher(isp, **settings):
    isp.settings["mariadb"] = {"max_retries": 0, **settings}
    isp.configure()
    with closing(Server(isp.client().mariadb)) as server:
        return server.rows("SHOW STATUS LIKE 'Ssl_cipher'")[0][1]


def test_tls_is_verified_by_an_authority_or_a_pin_before_the_login(isp):
    own = isp.folder / "server.pem"
    CERTIFICATE.private_key_and_cert_chain_pem.write_to_path(own)
    ROOT.cert_pem.write_to_path(isp.folder / "root.pem")
    trustme.CA().cert_pem.write_to_path(isp.folder / "other.pem")
    options = (f"--ssl-cert={own}", f"--ssl-key={own}", "--require-secure-transport")
    with closing(MariaDb(*SMALL, *options, "--userstat")) as server:
        dsn = server.dsn(user := server.create_database())
        by_name = dsn.replace("127.0.0.1", "localhost")
        for fault, settings in [
            ("unknown authority", {"dsn": dsn, "tls": True}),
            ("unknown authority", {"dsn": dsn, "ca_bundle": "other.pem"}),
            ("not valid for the host name", {"dsn": by_name, "ca_bundle": "root.pem"}),
            ("not the one that `tls_fingerprint` pins", {"dsn": dsn, "tls_fingerprint": "0" * 64}),
        ]:
            with pytest.raises(CertificateError, match=fault):
                cipher(isp, **settings)
        assert user not in str(server.sql("SHOW USER_STATISTICS"))
        with pytest.raises(AccessError, match="`tls: true`"):
            cipher(isp, dsn=dsn)
        assert cipher(isp, dsn=dsn, ca_bundle="root.pem")
        assert cipher(isp, dsn=by_name, tls_fingerprint=PIN)
        if server.sql("SELECT version()")[0][0].startswith("10."):
            with pytest.raises(AccessError, match="11.4 or later"):
                cipher(isp, dsn=dsn, tls_verify_by_password=True)
        else:
            assert cipher(isp, dsn=dsn, tls_verify_by_password=True)
        assert user in str(server.sql("SHOW USER_STATISTICS"))


def test_a_server_without_tls_is_sent_nothing(isp, erp):
    for settings in ({"tls": True}, {"tls_fingerprint": PIN}, {"tls_verify_by_password": True}):
        with pytest.raises(AccessError, match="does not offer TLS"):
            cipher(isp, dsn=erp.dsn, **settings)
    assert erp.proxy.received
    assert not erp.proxy.sent


def test_each_refused_login_names_its_cause(isp, erp):
    def refusal(dsn=erp.dsn):
        with pytest.raises(AccessError) as raised:
            cipher(isp, dsn=dsn)
        assert not raised.value.can_retry
        return str(raised.value)

    assert "did not accept the user and password" in refusal(erp.dsn.replace("@", "x@"))
    assert "The database in `dsn` does not exist" in refusal(f"{erp.dsn}x")
    erp.sql("SET GLOBAL max_password_errors = 1")
    try:
        refusal(erp.dsn.replace("@", "x@"))
        assert "too many wrong passwords" in refusal()
        erp.sql("FLUSH PRIVILEGES")
        cipher(isp, dsn=erp.dsn)
    finally:
        erp.sql("SET GLOBAL max_password_errors = DEFAULT")
    erp.sql(f"ALTER USER {erp.name} ACCOUNT LOCK")
    assert "user is locked" in refusal()
    erp.sql(f"ALTER USER {erp.name} ACCOUNT UNLOCK")
    erp.sql(f"ALTER USER {erp.name} PASSWORD EXPIRE")
    assert "password has expired" in refusal()
    erp.sql("INSTALL PLUGIN IF NOT EXISTS ed25519 SONAME 'auth_ed25519'")
    erp.sql(f"ALTER USER {erp.name} IDENTIFIED VIA ed25519 USING PASSWORD('another')")
    assert "mysql_native_password" in refusal()


def test_a_server_that_is_down_can_be_tried_again(isp, erp):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        dsn = erp.dsn.replace(f":{erp.proxy.port}/", f":{not_listening.getsockname()[1]}/")
        with pytest.raises(UnreachableError, match="did not answer at the address") as raised:
            cipher(isp, dsn=dsn)
    assert raised.value.can_retry


@pytest.mark.parametrize("down", ["mariadb", "api"])
def test_a_source_that_refuses_stops_only_its_own_streams(isp, erp, down):
    for table in ("fn_areceber", "cliente"):
        erp.fill(3, table)
    isp.ixc.add_table("vd_saida", rows(3))
    isp.more_endpoints = ["vendas", "clientes"]
    if down == "api":
        isp.api["token"] = "1:wrong"
    erp.configure(dsn=erp.dsn.replace("@", "x@" if down == "mariadb" else "@"))
    client = isp.client()
    run = Run("one run", tuple(stream.name for stream in client.streams), Options())
    for number, stream in enumerate(client.streams):
        if stream.source != down:
            assert sync_stream(client, stream, run).table_rows == 3
            continue
        erp.proxy.forget()
        with pytest.raises(AccessError):
            sync_stream(client, stream, run)
        assert bool(erp.proxy.sent) == (number == 0)
    assert [stream.source for stream in client.streams] == ["mariadb", "api", "mariadb"]
