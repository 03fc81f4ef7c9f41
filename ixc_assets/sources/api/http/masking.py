"""Makes IXC's messages safe to log, by masking anything that looks like personal data or a secret."""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ixc_assets.errors import UnknownRefusalError

_MAX_QUOTE_LENGTH = 200
_PRIVATE = re.compile(
    r"""
      (?<!\w)'[^']*(?:'|$) | "[^"]*(?:"|$)     # A quoted value.
    | \S*(?:@|://)\S*                          # An e-mail, a login or an address.
    | [A-Za-z0-9+/=:]{24,}                     # A token.
    | [(+]*\d(?:[\s()./-]{0,3}\d){4,}\S*       # A CPF, phone, CEP or card, however it is spaced.
    | (?<!\S)(?=\S*\d)\S{6,}                   # A CNPJ with letters, an IP or a MAC address.
    """,
    re.VERBOSE,
)
_PHP_NOTICE = re.compile(
    r"\b(Notice|Warning|Deprecated|Strict Standards|(?:Fatal|Parse) error):\s+(.*)", re.IGNORECASE
)
_PHP_LOCATION = re.compile(r" in \S*?([\w.-]+\.php)(?: on line |:)(\d{1,6})\b")
# PHP puts the offending value in parentheses, or after a colon.
_PHP_VALUE = re.compile(r"(?<=\()[^)]+|(?<=[^)]: ).+")


def masked(text: str) -> str:
    if len(text) > 5 * _MAX_QUOTE_LENGTH:
        # Cut between values, because the patterns would not recognize half of one.
        text = text[: 5 * _MAX_QUOTE_LENGTH].rpartition(" ")[0].rstrip("0123456789 ()+./-")
    return _PRIVATE.sub("***", text)[:_MAX_QUOTE_LENGTH]


@contextmanager
def masking_values(values: Iterable[str]) -> Iterator[None]:
    """Masks these values in IXC's error messages.

    IXC may repeat a value from the request, such as a name, that no pattern can recognize.
    """
    try:
        yield
    except UnknownRefusalError as error:
        for text in {part for value in values for part in value.split(",") if len(part) > 2}:
            error.cause = re.sub(rf"(?i)(?<!\w){re.escape(text)}(?!\w)", "***", error.cause)
        raise


def php_notice(text: str) -> str | None:
    """The first PHP message in `text`, masked. Only the text before the JSON is searched."""
    before_json = re.split(r"\{|\[\s*\"", text[:4096])[0]
    notice = _PHP_NOTICE.search(html.unescape(re.sub(r"<[^<>]*>", "", before_json)))
    if not notice:
        return None
    message, *location = _PHP_LOCATION.split(notice[2], maxsplit=1)
    where = f" in {location[0][:60]} on line {location[1]}" if location else ""
    return f"{notice[1]}: {masked(_PHP_VALUE.sub('***', message.strip()))}{where}"
