"""Verifies a certificate through the password, which MariaDB calls zero-configuration SSL.

From 11.4, the reply to a login has a hash of the user's stored password, the login's salt and the
server's certificate. A relay with another certificate cannot calculate it.
"""

import hmac
import ssl
from hashlib import sha1, sha256
from typing import Any

import pymysql
from pymysql.protocol import MysqlPacket, OKPacketWrapper

from ixc_assets.errors import AccessError

_METHOD = "mysql_native_password"
_SALT_BYTES = 20
_SETTING = "`tls_verify_by_password`"


def check_proof(reply: bytes, password: bytes, salt: bytes, fingerprint: bytes) -> None:
    """`reply` is the text of the OK packet, which starts with its length."""
    if reply[1:2] != b"\x01":
        raise AccessError(
            "MariaDB did not prove its TLS certificate through the password.",
            f"{_SETTING} needs MariaDB 11.4 or later, with no proxy that ends TLS. For another "
            "server, replace it with `tls: true`, and run `ixc-assets check`.",
        )
    stored = sha1(sha1(password).digest()).digest()
    # With a longer salt, a relay could extend the real server's hash to cover its own certificate.
    expected = sha256(stored + salt[:_SALT_BYTES] + fingerprint)
    if not hmac.compare_digest(reply[2:].lower(), expected.hexdigest().encode()):
        raise AccessError(
            "The TLS certificate is not the one that MariaDB proved through the password.",
            "Something between this machine and MariaDB may be reading the connection. Tell the "
            "database's administrator, and change the password.",
        )


def unverified_context() -> ssl.SSLContext:
    """Only for a `ProvedConnection`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


class ProvedConnection(pymysql.Connection):
    """It sends only the login before the proof. The driver has no public hook for that."""

    _sock: ssl.SSLSocket
    _auth_plugin_name: str
    password: bytes
    salt: bytes
    is_proved = False
    _is_logging_in = False

    def _request_authentication(self) -> None:
        _require_hashed_login(self._auth_plugin_name)
        self._is_logging_in = True
        super()._request_authentication()  # type: ignore[misc]

    def _read_packet(self, *arguments: Any) -> MysqlPacket:
        packet: MysqlPacket = super()._read_packet(*arguments)  # type: ignore[no-untyped-call]
        if self.is_proved or not self._is_logging_in:
            return packet
        data = packet.get_all_data()  # type: ignore[no-untyped-call]
        if packet.is_ok_packet():
            reply = OKPacketWrapper(MysqlPacket(data, self.encoding)).message
            certificate = self._sock.getpeercert(binary_form=True) or b""
            check_proof(reply, self.password, self.salt, sha256(certificate).digest())
            self.is_proved = True
        else:
            method = data[1:].partition(b"\0")[0] if packet.is_auth_switch_request() else b""
            _require_hashed_login(method.decode(errors="replace"))
        return packet


def _require_hashed_login(method: str) -> None:
    """With some other methods, the driver would send the password itself."""
    if method != _METHOD:
        raise AccessError(
            "The server asked for another login method before it proved its TLS certificate.",
            f"{_SETTING} needs a user with the default method, {_METHOD}. Ask the database's "
            "administrator for one.",
        )
