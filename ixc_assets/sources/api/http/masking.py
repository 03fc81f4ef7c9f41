"""IXC's own words, made fit for a log: whatever has the shape of a personal value or a key goes."""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ixc_assets.errors import UnknownRefusalError

_LONGEST_QUOTE = 200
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
_PHP_PLACE = re.compile(r" in \S*?([\w.-]+\.php)(?: on line |:)(\d{1,6})\b")
# PHP puts the value at fault in brackets, or after a colon.
_PHP_VALUE = re.compile(r"(?<=\()[^)]+|(?<=[^)]: ).+")


def masked(words: str) -> str:
    if len(words) > 5 * _LONGEST_QUOTE:
        # Half a value no longer has its shape.
        words = words[: 5 * _LONGEST_QUOTE].rpartition(" ")[0].rstrip("0123456789 ()+./-")
    return _PRIVATE.sub("***", words)[:_LONGEST_QUOTE]


@contextmanager
def withholding(values: Iterable[str]) -> Iterator[None]:
    """IXC may repeat a value that it was sent, such as a name, which has no shape to know it by."""
    try:
        yield
    except UnknownRefusalError as error:
        for text in {part for value in values for part in value.split(",") if len(part) > 2}:
            error.cause = re.sub(rf"(?i)(?<!\w){re.escape(text)}(?!\w)", "***", error.cause)
        raise


def php_notice(text: str) -> str | None:
    """The first message of PHP's in `text`, masked. Nothing from where JSON starts is looked at."""
    before_json = re.split(r"\{|\[\s*\"", text[:4096])[0]
    notice = _PHP_NOTICE.search(html.unescape(re.sub(r"<[^<>]*>", "", before_json)))
    if not notice:
        return None
    message, *place = _PHP_PLACE.split(notice[2], maxsplit=1)
    where = f" in {place[0][:60]} on line {place[1]}" if place else ""
    return f"{notice[1]}: {masked(_PHP_VALUE.sub('***', message.strip()))}{where}"
