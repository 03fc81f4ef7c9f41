"""Mail addresses and the mail server's. A ValueError here never repeats the value."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

_HOST = r"[A-Za-z0-9_-]{1,63}(?:\.[A-Za-z0-9_-]{1,63})*"
_ADDRESS = rf"[A-Za-z0-9_][A-Za-z0-9_.'+=&%-]*@{_HOST}"
# The user is often an address, and the password runs to the last @.
_SMTP_URL = re.compile(
    rf"(?i:smtp(s?))://(?:([^:]+):(.+)@)?(\[[0-9a-fA-F:.]+\]|{_HOST})(?::([0-9]{{1,5}}))?/?"
)


@dataclass(frozen=True)
class Mailbox:
    address: str = field(repr=False)
    name: str = field(default="", repr=False)

    @property
    def key(self) -> str:
        return self.address.lower()


@dataclass(frozen=True)
class SmtpServer:
    host: str
    port: int
    starts_with_tls: bool
    user: str = field(repr=False)
    password: str = field(repr=False)


def one_line(text: str) -> str:
    return " ".join(text.split())


def mailbox(value: object) -> Mailbox:
    text = one_line(value) if isinstance(value, str) else ""
    if re.fullmatch(_ADDRESS, text):
        return Mailbox(text)
    if match := re.fullmatch(rf"([^<>@]*)<({_ADDRESS})>", text):
        return Mailbox(match[2], re.sub(r'^"(.*)"$', r"\1", match[1].strip()))
    raise ValueError(
        "this is not one mail address. Write it as name@example.com or as Name <name@example.com>, "
        "with no accent in the address. Write several as a list."
    )


def mailboxes(value: object) -> object:
    """One text may have several bare addresses, as a variable does."""
    if not isinstance(value, str):
        return value
    return [value] if "<" in value else value.split(",")


def addresses_in(text: str) -> list[str]:
    """As keys, also from a setting that has a mistake."""
    return re.findall(_ADDRESS, text.lower())


def smtp_url(value: object) -> SmtpServer:
    match = _SMTP_URL.fullmatch(str(value).strip())
    if not (match and 0 < int(match[5] or 1) < 65536):
        raise ValueError(
            "this is not a mail server's address. Write it as smtp://user:password@host:587 or "
            "smtps://user:password@host:465, in quotes if the password has a space or a #."
        )
    secure, user, password, host, port = match.groups(default="")
    user, password = unquote(user), unquote(password)
    if not (user + password).isascii():
        raise ValueError(
            "the login can have only ASCII characters. Choose a password with no accent, and write "
            "a % in it as %25."
        )
    default_port = 465 if secure else 587
    return SmtpServer(
        host.strip("[]").lower(), int(port or default_port), bool(secure), user, password
    )
