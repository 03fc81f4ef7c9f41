"""Removes secrets from JSON that is embedded in a value.

It cuts the secrets out of the text instead of parsing and rewriting it. So the rest of the text is
unchanged, any nesting depth works, and it also handles JSON that is truncated or surrounded by
other text, as in a log.
"""

import json
import re
from collections.abc import Callable

from ixc_assets.rows import Rows

IsSecret = Callable[[str], bool]

MAX_QUOTINGS = 10
"""How many times JSON may be nested as a string inside JSON. A deeper string is emptied."""

_MAYBE_KEY = re.compile(r'"([^"]*+)(?="(?:\s|\\++[nrt])*+:)')
_START = re.compile(r'[\[{]|\A\s*+(?="[^"]*\\")')
_TOKEN = re.compile(r'"((?:[^"\\]++|\\.?)*+)(?:"(\s*+:)?|\Z)|[\[\]{}]|,\s*+', re.DOTALL)
_CUT_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{0,3})?\Z")


def drop_secrets(rows: Rows, is_secret: IsSecret) -> set[int]:
    """Changes the rows in place, and returns the numbers of those that had a secret."""
    changed = set()
    for number, (struct, values) in enumerate(zip(rows.structs, rows, strict=True)):
        if "{" in "".join(values):
            for field, value in zip(struct.__struct_fields__, values, strict=True):
                if "{" in value and (cleaned := without_secrets(value, is_secret)) is not value:
                    setattr(struct, field, cleaned)
                    changed.add(number)
    return changed


def without_secrets(text: str, is_secret: IsSecret, quotings: int = 0) -> str:
    """Returns the same `text` object if it contains no secret."""
    if "{" not in text or not _may_contain_secret(text, is_secret):
        return text
    if quotings > MAX_QUOTINGS:
        return ""
    kept: list[str] = []
    position = 0
    while start := _START.search(text, position):
        kept.append(text[position : start.start()])
        position = _keep_value(text, start.start(), kept, is_secret, quotings)
    cleaned = "".join([*kept, text[position:]])
    return text if cleaned == text else cleaned


def _may_contain_secret(text: str, is_secret: IsSecret) -> bool:
    keys = {key.rstrip("\\") for key in _MAYBE_KEY.findall(text)}
    return "u0022" in text or any("\\" in key or is_secret(key) for key in keys)


def _keep_value(
    text: str, position: int, kept: list[str], is_secret: IsSecret, quotings: int
) -> int:
    """Adds the JSON value that starts at `position` to `kept`, and returns where it ends."""
    brackets: list[str] = []
    while token := _TOKEN.search(text, position):
        word, content, is_key = token[0], token[1], token[2]
        if token.start() > position:
            kept.append(text[position : token.start()])
        position = token.end()
        if is_key and brackets[-1:] == ["{"] and is_secret(_unquoted(content)):
            position, was_last = _skip_value(text, position)
            if was_last and kept[-1].startswith(","):
                kept.pop()
            continue
        if word in ("{", "["):
            brackets.append(word)
        elif word in ("}", "]"):
            brackets.pop()
        elif content and not is_key and "{" in content:
            inner = _unquoted(content)
            if (cleaned := without_secrets(inner, is_secret, quotings + 1)) is not inner:
                word = json.dumps(cleaned)
        kept.append(word)
        if not brackets:
            break
    return position


def _skip_value(text: str, position: int) -> tuple[int, bool]:
    """Where the next member starts or the object closes, and whether it closes."""
    depth = 0
    for token in _TOKEN.finditer(text, position):
        symbol = token[0][0]
        if depth == 0 and symbol in ",]}":
            return (token.end(), False) if symbol == "," else (token.start(), True)
        depth += (symbol in "[{") - (symbol in "]}")
    return len(text), True


def _unquoted(content: str) -> str:
    for whole in (content, _CUT_ESCAPE.sub("", content)):
        try:
            return str(json.loads(f'"{whole}"', strict=False))
        except ValueError:
            continue
    return content.replace('\\"', '"')
