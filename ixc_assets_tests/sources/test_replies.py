import json

import httpx
import pytest

from ixc_assets.catalog import entry_for
from ixc_assets.errors import (
    AccessError,
    HeavyQueryError,
    SourceError,
    TransientError,
    UnreachableError,
)
from ixc_assets.sources.api.http import replies
from ixc_assets.sources.api.http.network_errors import is_shareable
from ixc_assets.sources.api.http.replies import ReplyReader

ROWS = b'{"total":"1","registros":[{"id":"1","nome":"Notice: Maria da Silva"}]}'


def listing(*rows):
    return b'{"page":"1","total":%d,"registros":[%b]}' % (len(rows), b",".join(rows))


def read(*bodies, status=200):
    """The last body's rows, read after the others."""
    reader = ReplyReader(entry_for("cliente"))
    return [reader.read(status, httpx.Headers(), body) for body in bodies][-1].rows


def error_of(body, status=200):
    with pytest.raises(SourceError) as raised:
        read(body, status=status)
    return raised.value


@pytest.mark.parametrize("times", [1, 2], ids=["new columns", "known columns"])
@pytest.mark.parametrize(
    ("sent", "value"),
    [
        (rb'"S\u00e3o \/ \ud83d\ude00"', "São / 😀"),
        (b'"Jo\xe3"', "Jo\ufffd"),
        (rb'"half \ud83d"', "half \ufffd"),
        (b"null", None),
        (b'"null"', "null"),
        (b"12345678901234567890.10", "12345678901234567890.10"),
        (b"true", "true"),
        (
            b'{"parcelas":3,"n":"3","v":[0.10,1e400,null]}',
            '{"parcelas": 3, "n": "3", "v": [0.10, 1e400, null]}',
        ),
        (rb'["\u00e3\"",NaN]', r'["ã\"", "NaN"]'),
        (b'{"a":1,"foto_cartao":"x"}', '{"a": 1}'),
        (rb'"{\"a\":1,\"senha\":\"x\"}"', '{"a":1}'),
        (b"[" * 200 + b'{"cvv":1}' + b"]" * 200, "[" * 200 + "{}" + "]" * 200),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_value_is_read_exactly(sent, value, times):
    rows = read(*[listing(b'{"id":"1","x":"a"}', b'{"id":"2","x":%b}' % sent)] * times)
    assert [rows.record(0), rows.record(1)] == [{"id": "1", "x": "a"}, {"id": "2", "x": value}]
    assert rows.column("x") == ["a", value or ""]


def test_nulls_in_known_columns_are_not_read_the_slow_way(monkeypatch):
    reader = ReplyReader(entry_for("cliente"))
    sent = [{"a": a, "b": b} for a in ("1", None, "") for b in (None, "2", None)]
    body = listing(*(json.dumps(row).encode() for row in sent))
    reader.read(200, httpx.Headers(), body)
    monkeypatch.delattr(replies, "_read_irregular")
    rows = reader.read(200, httpx.Headers(), body).rows
    assert list(map(rows.record, range(9))) == sent
    assert list(rows) == [(row["a"] or "", row["b"] or "") for row in sent]


def test_a_column_that_comes_or_goes_is_seen():
    known = listing(b'{"id":"1","a":"x"}')
    assert read(known, listing(b'{"id":"1","a":null,"b":"y"}')).names == ("id", "a", "b")
    assert read(known, listing(b'{"id":"1"}')).names == ("id",)


def test_a_byte_order_mark_is_ignored():
    assert len(read(b"\xef\xbb\xbf" + ROWS)) == 1


@pytest.mark.parametrize(
    ("body", "quote"),
    [
        (
            b"<br />\n<b>Notice</b>:  Undefined index: Maria in <b>/var/www/a.php</b> on line "
            b"<b>12</b><br />\n" + ROWS,
            "'Notice: Undefined index: *** in a.php on line 12'",
        ),
        (
            ROWS + b"\nWarning: date(): Bad time (Maria) in /b.php on line 3",
            "Bad time (***) in b.php",
        ),
        (
            b"Deprecated: key &quot;Maria&quot; of 123.456.789-00" + ROWS,
            "'Deprecated: key *** of ***'",
        ),
    ],
)
def test_a_php_notice_is_quoted_without_any_value(body, quote):
    error = error_of(body)
    assert quote in error.cause
    assert "Maria" not in str(error)
    assert "base_url" not in str(error)
    assert error.can_retry
    assert not is_shareable(error)


@pytest.mark.parametrize(
    "body", [ROWS[:-6], ROWS[:-1], b"Maria;1", b"<html>Maria</html>", b"x" + ROWS]
)
def test_no_other_unreadable_reply_is_quoted(body):
    assert "is not a listing" in str(error_of(body))
    assert "Maria" not in str(error_of(body))


@pytest.mark.parametrize(
    "value",
    [
        "123.456.789-00",
        "12345678900",
        "123 456 789 00",
        "12.345.678/0001-95",
        "12.ABC.345/01DE-35",
        "maria.silva@example.com",
        "+55 (11) 9 8765-4321",
        "01001-000",
        "192.0.2.7",
        "AA:BB:CC:00:1D:EE",
        "'Maria da Silva'",
    ],
)
def test_an_unknown_refusal_is_masked(value):
    def refusal(message):
        return error_of(json.dumps({"type": "error", "message": message}).encode())

    assert "saying 'Erro 42: cliente *** bloqueado'" in str(
        refusal(f"Erro 42: cliente {value} bloqueado")
    )
    assert "saying '***'" in str(refusal(f"{'a' * 995} {value}"))
    assert not is_shareable(refusal(value))


@pytest.mark.parametrize(
    ("status", "body", "kind"),
    [
        (502, b"", UnreachableError),
        (503, b"", UnreachableError),
        (500, b"", TransientError),
        (504, b"", HeavyQueryError),
        (200, b"Fatal error: Allowed memory size of 1 bytes exhausted", HeavyQueryError),
        (401, b"", AccessError),
    ],
)
def test_the_class_of_an_error_says_whether_it_affects_one_stream_or_all(status, body, kind):
    assert type(error_of(body, status)) is kind
