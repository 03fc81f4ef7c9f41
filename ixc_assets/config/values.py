"""Single values as people type them. A ValueError here never repeats the value: it may be secret."""

import base64
import binascii
import re
from datetime import timedelta
from urllib.parse import quote, unquote, urlsplit
from zoneinfo import ZoneInfo, available_timezones

import psycopg2
from psycopg2.extensions import parse_dsn

from ixc_assets.errors import suggestion

_RAW_TOKEN = re.compile(rb"\d+:[!-~]+")
# The password runs to the last @, so that it may hold any character.
_DATABASE_URL = re.compile(
    r"postgres(?:ql)?(?:\+\w+)?://(?:([^:/]*)(?::(.*))?@)?([^@]*)", re.DOTALL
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


def token(text: str) -> str:
    """The token in base64, from any of the forms that people hold it in."""
    bare = re.sub(r"(?i)^basic\s+", "", text.strip().strip("<>")).strip("<> ").encode()
    if not _RAW_TOKEN.fullmatch(bare):
        try:
            bare = base64.b64decode(b"".join(bare.split()) + b"==").strip()
        except binascii.Error:
            bare = b""
    if not _RAW_TOKEN.fullmatch(bare):
        raise ValueError(
            "not an IXC token. Copy it whole from the API user's page in IXC: it is a number, "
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
        raise ValueError("not a web address. Write it as https://host/path.")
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
        user, password, place = match.groups(default="")
        login = ":".join(quote(unquote(part), safe="") for part in (user, password))
        text = f"postgresql://{login}@{place}"
    try:
        parameters: dict[str, str] = parse_dsn(text)
    except (psycopg2.ProgrammingError, ValueError):
        parameters = {}
    if not parameters or not re.fullmatch(r"[\d,]*", parameters.get("port", "")):
        raise ValueError(
            "not a PostgreSQL address. Write it as postgresql://user:password@host:5432/database, "
            "in quotes if the password has a space or a #."
        )
    return parameters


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
        raise ValueError(f"not a known time zone.{hint}") from None


def column_type(text: str) -> str:
    for name, other_names in COLUMN_TYPES.items():
        if text.lower() in (name, *other_names):
            return name
    hint = suggestion(text, COLUMN_TYPES)
    raise ValueError(f"unknown type.{hint} The types are: {', '.join(COLUMN_TYPES)}.")
