"""Removes secrets from JSON that is embedded in a value.

It cuts the secrets out of the text instead of parsing and rewriting it. So the rest of the text is
unchanged, any nesting depth works, and it also handles JSON that is truncated or surrounded by
other text, as in a log.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ixc_assets.catalog.personal import snake_case
from ixc_assets.rows import Rows

IsSecret = Callable[[str], bool]

MAX_QUOTINGS = 10
"""How many times JSON may be nested as a string inside JSON. A deeper string is emptied."""

_MAYBE_KEY = re.compile(r'"([^"]*+)(?="(?:\s|\\++[nrt])*+:)')
_START = re.compile(r'[\[{]|\A\s*+(?="[^"]*\\")')
_TOKEN = re.compile(r'"((?:[^"\\]++|\\.?)*+)(?:"(\s*+:)?|\Z)|[\[\]{}]|,\s*+', re.DOTALL)
_CUT_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{0,3})?\Z")
_STRING = re.compile(r'\s*+"((?:[^"\\]++|\\.)*+)', re.DOTALL)
# In `{"name": "senha", "value": "x"}`, one member is a label: it says what another member holds.
_LABEL = re.compile(
    r"key|chave|field|campo|attribute|atributo|param(eter|etro)?|property|propriedade|variable"
    r"|variavel|column|coluna|setting|header|k"
)
# These also hold free text, such as "Maria Chaves", so they are labels only without spaces.
_LABEL_OR_TEXT = re.compile(r"name|nome|label|rotulo|option|opcao|path|type|tipo|id")
_VALUE = re.compile(
    r"values?|valor(es)?|val|v|content|conteudo|old|new|before|after|antigo|anterior|novo|atual"
    r"|antes|depois"
)
_ONLY_WORDS = re.compile(r"[^\W\d]{1,30}([ .-][^\W\d]{1,30}){0,5}")


class _Edit(NamedTuple):
    start: int
    end: int
    replacement: str = ""


class _Member(NamedTuple):
    name: str
    key: re.Match[str]
    commas_before: int


@dataclass
class _Brackets:
    is_object: bool
    members: list[_Member] = field(default_factory=list)
    commas: list[re.Match[str]] = field(default_factory=list)


def drop_secrets(rows: Rows, is_secret: IsSecret) -> set[int]:
    """Changes the rows in place, and returns the numbers of those that had a secret."""
    changed = set()
    for number, (struct, values) in enumerate(zip(rows.structs, rows, strict=True)):
        if "{" in "".join(values):
            for name, value in zip(struct.__struct_fields__, values, strict=True):
                if "{" in value and (cleaned := without_secrets(value, is_secret)) is not value:
                    setattr(struct, name, cleaned)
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
    for edit in sorted(_edits(text, is_secret, quotings)):
        if edit.start >= position:  # Otherwise it is inside a member that was cut out.
            kept += text[position : edit.start], edit.replacement
            position = edit.end
    return "".join([*kept, text[position:]]) if kept else text


def _may_contain_secret(text: str, is_secret: IsSecret) -> bool:
    keys = {key.rstrip("\\") for key in _MAYBE_KEY.findall(text)}
    return (
        "u0022" in text
        or any("\\" in key or is_secret(key) for key in keys)
        or (
            any(_ends_with(key, _VALUE) for key in keys)
            and any(_ends_with(key, _LABEL) or _ends_with(key, _LABEL_OR_TEXT) for key in keys)
        )
    )


def _edits(text: str, is_secret: IsSecret, quotings: int) -> Iterator[_Edit]:
    """An object is judged when it closes, because a label may come after its value."""
    unclosed: list[_Brackets] = []
    position = 0
    while start := _START.search(text, position):
        position = len(text)
        for token in _TOKEN.finditer(text, start.start()):
            symbol, content, is_key = token[0][0], token[1], token[2]
            if symbol in "[{":
                unclosed.append(_Brackets(is_object=symbol == "{"))
            elif symbol in "]}":
                yield from _cuts(unclosed.pop(), token.start(), is_secret)
            elif symbol == ",":
                unclosed[-1].commas.append(token)
            elif is_key and unclosed and (inside := unclosed[-1]).is_object:
                inside.members.append(_Member(_unquoted(content), token, len(inside.commas)))
            elif not is_key and "{" in content:
                inner = _unquoted(content)
                if (cleaned := without_secrets(inner, is_secret, quotings + 1)) is not inner:
                    yield _Edit(*token.span(), json.dumps(cleaned))
            if not unclosed:
                position = token.end()
                break
    for brackets in unclosed:
        yield from _cuts(brackets, len(text), is_secret)


def _cuts(brackets: _Brackets, end: int, is_secret: IsSecret) -> Iterator[_Edit]:
    """Each secret member goes with the comma after it, and the last one with the comma before it."""
    ends = [*(comma.end() for comma in brackets.commas), end]
    for member in reversed(_secret_members(brackets.members, is_secret)):
        cut = _Edit(member.key.start(), ends[member.commas_before])
        yield cut
        if cut.end >= end:
            end = cut.start
    if end < ends[-1]:
        yield from (_Edit(*comma.span()) for comma in brackets.commas if comma.end() == end)


def _secret_members(members: list[_Member], is_secret: IsSecret) -> list[_Member]:
    labels = {member: label for member in members if (label := _label_in(member))}
    labels_a_secret = any(is_secret(re.sub(r"\W+", "_", label)) for label in labels.values())
    # Only words beside the plainest value show that `key` holds a label, and not a key.
    is_pair = any(member.name.lower() in ("value", "valor") for member in members)
    kept = {
        member
        for member, label in labels.items()
        if is_pair and member.name.lower() in ("key", "chave") and _ONLY_WORDS.fullmatch(label)
    }
    return [
        member
        for member in members
        if (is_secret(member.name) and member not in kept)
        or (labels_a_secret and _ends_with(member.name, _VALUE))
    ]


def _label_in(member: _Member) -> str:
    may_be_text = _ends_with(member.name, _LABEL_OR_TEXT)
    if not (may_be_text or _ends_with(member.name, _LABEL)):
        return ""
    string = _STRING.match(member.key.string, member.key.end())
    label = _unquoted(string[1]) if string else ""
    return "" if may_be_text and " " in label else label


@lru_cache(maxsize=4096)
def _ends_with(name: str, words: re.Pattern[str]) -> bool:
    return any(map(words.fullmatch, re.findall("[a-z]+", snake_case(name))[-1:]))


def _unquoted(content: str) -> str:
    for whole in (content, _CUT_ESCAPE.sub("", content)):
        try:
            return str(json.loads(f'"{whole}"', strict=False))
        except ValueError:
            continue
    return content.replace('\\"', '"')
