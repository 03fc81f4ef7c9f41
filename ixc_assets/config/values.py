"""Single values as people type them. A ValueError here never repeats the value: it may be secret."""

import base64
import binascii
import re
from dataclasses import dataclass, field
from datetime import time, timedelta
from ipaddress import ip_address
from os.path import expanduser
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from zoneinfo import ZoneInfo, available_timezones

import psycopg2
from psycopg2.extensions import parse_dsn

from ixc_assets.config.allowed_hours import AllowedHours
from ixc_assets.errors import suggestion

_RAW_TOKEN = re.compile(rb"\d+:[!-~]+")
# The password runs to the last @, so that it may hold any character.
_DATABASE_URL = re.compile(
    r"(?i:postgres(?:ql)?(?:\+\w+)?)://(?:([^:/]*)(?::(.*))?@)?([^@]*)", re.DOTALL
)
_MARIADB_URL = re.compile(
    r"(?i:(?:mariadb|mysql)(?:\+\w+)?)://([^:/]+?)(?::(.*))?@"
    r"(\[[0-9a-fA-F:.]+\]|[\w.-]+)(?::(\d{1,5}))?(?:/([^/?@]*)/?)?(\?[^@]*)?",
    re.DOTALL,
)
_DURATION = re.compile(
    r"(\d{1,6}) *(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?)", re.IGNORECASE
)
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
COLUMN_TYPES = {
    "text": ("str", "string", "varchar"),
    "bigint": ("int",),
    "integer": (),
    "smallint": (),
    "numeric": ("decimal",),
    "double precision": ("float",),
    "boolean": ("bool",),
    "date": (),
    "timestamp": ("datetime",),
    "time": (),
    "jsonb": ("json",),
}


@dataclass(frozen=True)
class Quota:
    """A number of rows, or a share of a table."""

    rows: int = 0
    percent: float = 0

    def of(self, table_rows: int) -> int:
        return max(self.rows, int(table_rows * self.percent / 100))


@dataclass(frozen=True)
class MariaDbLogin:
    user: str
    password: str = field(repr=False)
    host: str
    port: int
    database: str

    @property
    def address(self) -> str:
        """Without the user and the password."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"mariadb://{host}:{self.port}/{self.database}"

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.host)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def quota(value: object) -> Quota:
    text = str(value).replace(" ", "")
    if re.fullmatch(r"[0-9]{1,18}", text):
        return Quota(rows=int(text))
    if (match := re.fullmatch(r"([0-9]{1,3}(\.[0-9]{1,2})?)%", text)) and float(match[1]) <= 100:
        return Quota(percent=float(match[1]))
    raise ValueError(
        "write a number of rows, such as 5000, or a percentage of the table, such as 20%."
    )


def hours(value: object) -> AllowedHours:
    """In UTC, until the client's time zone is known."""
    clock = r"\s*([01]?[0-9]|2[0-3]|24(?=:00))[:hH]([0-5][0-9])\s*"
    if match := re.fullmatch(f"{clock}[-\u2013]{clock}", str(value)):
        start, end = (time(int(match[n]) % 24, int(match[n + 1])) for n in (1, 3))
        return AllowedHours(start, end, "UTC")
    raise ValueError('write a start time and an end time, such as "08:00-20:00".')


def fingerprint(text: str) -> str:
    """Bare lower-case hex, also from the line that `openssl x509 -fingerprint -sha256` prints."""
    digits = re.sub(r"^sha-?256( fingerprint)?[=:]|[:\s]", "", text.lower())
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise ValueError(
            "this is not a SHA-256 fingerprint. Run `ixc-assets check` to get the line to paste."
        )
    return digits


def token(text: str) -> str:
    """The token in base64, from any of the forms in which people paste it."""
    bare = re.sub(r"(?i)^basic\s+", "", text.strip().strip("<>")).strip("<> ").encode()
    if not _RAW_TOKEN.fullmatch(bare):
        try:
            bare = base64.b64decode(b"".join(bare.split()) + b"==").strip()
        except binascii.Error:
            bare = b""
    if not _RAW_TOKEN.fullmatch(bare):
        raise ValueError(
            "this is not an IXC token. Copy all of it from the API user's page in IXC: it is a number, "
            "a colon and 64 letters and digits. Its base64 form works too."
        )
    return base64.b64encode(bare).decode()


def http_url(text: str) -> str:
    try:
        parts = urlsplit(text)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not text.isprintable() or " " in text:
        raise ValueError("this is not a web address. Write it as https://host/path.")
    return text


def base_url(text: str) -> str:
    parts = urlsplit(http_url(text if "://" in text else f"https://{text}"))
    if parts.username is not None or parts.query:
        raise ValueError("write only the server's address, as https://host/webservice/v1.")
    prefix = re.sub(r"/(webservice(/.*)?|(adm|login)\.php)$", "", parts.path.rstrip("/"))
    host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{host}{prefix}/webservice/v1"


def dsn(text: str) -> dict[str, str]:
    """libpq parameters from a URL or from `host=... dbname=...`."""
    if match := _DATABASE_URL.fullmatch(text):
        user, password, address = match.groups(default="")
        login = ":".join(quote(unquote(part), safe="") for part in (user, password))
        text = f"postgresql://{login}@{address}"
    try:
        parameters: dict[str, str] = parse_dsn(text)
    except (psycopg2.ProgrammingError, ValueError):
        parameters = {}
    if not parameters or not re.fullmatch(r"[\d,]*", parameters.get("port", "")):
        raise ValueError(
            "this is not a PostgreSQL address. Write it as postgresql://user:password@host:5432/database, "
            "in quotes if the password has a space or a #."
        )
    return parameters


def mariadb_dsn(value: object) -> MariaDbLogin:
    match = _MARIADB_URL.fullmatch(str(value).strip().strip("<>"))
    if not (match and 0 < int(match[4] or 1) < 65536):
        raise ValueError(
            "this is not a MariaDB address. Write it as mariadb://user:password@host:3306/ixcprovedor, "
            "in quotes if the password has a space or a #."
        )
    user, password, host, port, database, options = match.groups(default="")
    if options.lower() not in ("", "?charset=utf8mb4", "?charset=utf8"):
        raise ValueError(
            "remove the options after the `?`. For encryption, use the settings `tls`, `ca_bundle` "
            "and `tls_fingerprint`."
        )
    return MariaDbLogin(
        unquote(user),
        unquote(password),
        host.strip("[]").lower(),
        int(port or 3306),
        unquote(database) or "ixcprovedor",
    )


def duration(value: object) -> timedelta:
    if isinstance(value, timedelta) and value >= timedelta():
        return value
    if str(value) == "0":
        return timedelta()
    if match := _DURATION.fullmatch(str(value).strip()):
        return timedelta(seconds=int(match[1]) * _UNIT_SECONDS[match[2][0].lower()])
    raise ValueError("write a number with its unit, such as 90s, 15m or 2h.")


def timezone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        hint = suggestion(name, available_timezones()) or " Use a name such as America/Sao_Paulo."
        raise ValueError(f"this is not a known time zone.{hint}") from None


def column_type(text: str) -> str:
    for name, other_names in COLUMN_TYPES.items():
        if text.lower() in (name, *other_names):
            return name
    hint = suggestion(text, COLUMN_TYPES)
    raise ValueError(f"this is an unknown type.{hint} The types are: {', '.join(COLUMN_TYPES)}.")


def file_in(folder: Path, name: str) -> Path:
    return folder / expanduser(name)  # noqa: PTH111  # Path's own fails for an unknown ~user.
