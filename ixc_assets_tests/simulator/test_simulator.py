import json
import random
import re
import ssl
import time
from base64 import b64encode
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import pairwise

import httpx
import pytest
import trustme

from ixc_assets import catalog
from ixc_assets.simulator import (
    Provider,
    Reply,
    Simulator,
    Term,
    Variant,
    faults,
    invoices,
    timestamp_index,
)
from ixc_assets.simulator.invented import pricing

UPDATE_COLUMN = "ultima_atualizacao"
ROWS = [
    {"id": "1", "valor": "9.90", "obs": "São João", UPDATE_COLUMN: "2024-01-02 00:00:00"},
    {"id": "2", "valor": "100.00", "obs": "joão", UPDATE_COLUMN: ""},
    {"id": "3", "valor": "", "obs": None, UPDATE_COLUMN: None},
    {"id": "10", "valor": "20.00", "obs": "", UPDATE_COLUMN: "0000-00-00 00:00:00"},
    {"id": "3000000000", "valor": "20", "obs": "x", UPDATE_COLUMN: "2024-01-01 10:00:00"},
]
BIG = 3_000_000_000


class Caller:
    def __init__(self, simulator, http):
        self.simulator, self.http = simulator, http

    def send(self, *terms, method="GET", endpoint="fn_areceber", headers=None, **body):
        token = b64encode(self.simulator.token.encode()).decode()
        grid = [dict(zip(("TB", "OP", "P", "P2"), term, strict=False)) for term in terms]
        return self.http.request(
            method,
            f"{self.simulator.base_url}/{endpoint}",
            headers={"Authorization": f"Basic {token}", "ixcsoft": "listar", **(headers or {})},
            json={"rp": "1000", "grid_param": json.dumps(grid), **body},
        )

    def ids(self, *terms, **body):
        return [int(row["id"]) for row in self.send(*terms, **body).json().get("registros", [])]


@pytest.fixture
def simulator():
    with Simulator() as simulator:
        simulator.add_table("fn_areceber", ROWS)
        yield simulator


@pytest.fixture
def table(simulator):
    return simulator.tables["fn_areceber"]


@pytest.fixture
def ixc(simulator):
    # An empty context spares each test the loading of the system's certificates.
    with httpx.Client(verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), trust_env=False) as http:
        yield Caller(simulator, http)


def test_lists_rows_and_records_the_request(simulator, ixc):
    reply = ixc.send(
        ("fn_areceber.id", "BE", "0", "2"),
        qtype="fn_areceber.id",
        oper=">",
        query="0",
        sortname="fn_areceber.id",
        sortorder="desc",
    )
    assert reply.json() == {"page": "1", "total": "2", "registros": [ROWS[1], ROWS[0]]}
    assert reply.headers["Content-Type"].startswith("text/x-json")
    [request] = simulator.requests
    assert request.terms == (Term("id", ">", "0"), Term("id", "BE", "0", "2"))
    assert (request.sort, request.descending, simulator.rows_served) == ("id", True, 2)
    assert ixc.send(("id", "=", "4")).json() == {"page": "1", "total": 0}


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (("id", ">", "3"), [10, BIG]),
        (("id", "<", "3"), [1, 2]),
        (("id", "!=", "3"), [1, 2, 10, BIG]),
        (("id", "IN", "10,2,77"), [2, 10]),
        (("id", "NI", "10,2"), [1, 3, BIG]),
        (("id", "NBE", "2", "10"), [1, BIG]),
        (("valor", ">=", "20"), [2, 10, BIG]),
        (("obs", "=", "JOÃO"), [2]),
        (("obs", "=", "sao joao "), [1]),
        (("obs", "IN", "X,joão"), [2, BIG]),
        (("obs", "!=", "X"), [1, 2, 10]),
        (("obs", "L", "João"), [1, 2]),
        (("obs", "NL", "João"), [10, BIG]),
        ((UPDATE_COLUMN, ">=", "2024-01-01 10:00:00"), [1, BIG]),
        ((UPDATE_COLUMN, "<=", "2024-01-01 10:00:00"), [10, BIG]),
        ((UPDATE_COLUMN, "=", "2024-01-02"), [1]),
        ((UPDATE_COLUMN, ">=", "2030-01-01T00:00:00"), [1, 2, 3, 10, BIG]),
    ],
)
def test_filters_compare_as_the_database_does(simulator, ixc, term, expected):
    simulator.variant.takes_text_lists = True
    assert ixc.ids(term) == expected


def test_rows_can_come_as_an_object_and_dates_day_first(simulator, ixc):
    simulator.variant = Variant(rows_as_object=True, day_first_replies={"timestamp"})
    listed = ixc.send().json()["registros"]
    assert list(listed) == ["0", "1", "2", "3", "4"]
    timestamps = [row[UPDATE_COLUMN] for row in listed.values()]
    assert timestamps[:4] == ["02/01/2024 00:00:00", "", None, "00/00/0000 00:00:00"]


@pytest.mark.parametrize(("wrong_format", "listed"), [("ignored", 5), ("matches nothing", 0)])
def test_filters_can_need_dates_day_first(simulator, ixc, wrong_format, listed):
    simulator.variant = Variant(day_first_filters={"timestamp"}, wrong_date_format=wrong_format)
    assert ixc.ids((UPDATE_COLUMN, ">=", "02/01/2024")) == [1]
    assert len(ixc.ids((UPDATE_COLUMN, ">=", "2024-01-02"))) == listed


def test_sorts_and_pages_by_offset(simulator, ixc):
    assert ixc.ids(sortname=UPDATE_COLUMN, sortorder="desc", rp="3") == [1, BIG, 10]
    assert ixc.ids(sortname="valor") == [3, 1, 10, BIG, 2]
    assert ixc.send(page="9").json() == {"page": "9", "total": "5"}
    simulator.page_cap = 2
    assert ixc.ids(page="2") == [3, 10]


def test_indexes_agree_with_a_scan_while_rows_change(monkeypatch, simulator, table, ixc):
    simulator.variant.takes_text_lists = True
    monkeypatch.setattr(timestamp_index, "_BLOCK_SIZE", 4)
    draw = random.Random(0)
    timestamps = [f"2024-01-0{day} 00:00:00" for day in range(1, 6)]
    operators = ["=", ">", ">=", "<", "<=", "BE"]
    for _ in range(120):
        rows = [
            {"id": str(draw.randrange(-5, 80)), UPDATE_COLUMN: draw.choice([*timestamps, "", None])}
            | {"status": draw.choice(["A", "a", "P", "R", None])}
            for _ in range(4)
        ]
        table.load(rows) if draw.random() < 0.05 else table.put(*rows)
        table.delete(draw.randrange(80), draw.randrange(80))
        terms = draw.sample(
            [
                ("id", draw.choice(operators), str(draw.randrange(80)), "60"),
                (UPDATE_COLUMN, draw.choice(operators), *draw.choices(timestamps, k=2)),
                (UPDATE_COLUMN, "<=", draw.choice(timestamps)),
                ("status", *draw.choice([("IN", "A,P"), ("!=", "R")])),
                ("id", draw.choice(["IN", "NI"]), ",".join(map(str, draw.sample(range(80), 40)))),
            ],
            draw.randrange(4),
        )
        body = {
            "sortname": draw.choice(["id", UPDATE_COLUMN, "status"]),
            "sortorder": draw.choice(["asc", "desc"]),
            "page": draw.choice("12"),
            "rp": "9",
        }
        table.add_unkeyed({})  # Forces a scan, and meets no filter on the key.
        scanned = ixc.send(*terms, ("id", "!=", "999"), **body)
        table.clear_unkeyed()
        assert ixc.send(*terms, **body).json() == scanned.json()


def test_a_dropped_or_renamed_column_is_unknown_to_filters(table, ixc):
    assert ixc.ids(("valor", ">", "20")) == [2]
    table.rename_column("valor", "preco")
    table.drop_column(UPDATE_COLUMN)
    assert table.get(1) == {"id": "1", "preco": "9.90", "obs": "São João"}
    assert ixc.ids(("preco", ">", "20")) == [2]
    for gone in ("valor", UPDATE_COLUMN):
        assert ixc.send((gone, ">", "2024-01-01")).content == faults.too_heavy().body


def test_the_load_on_the_erp_is_added_up(simulator, ixc):
    ixc.send(rp="2")
    ixc.send(("id", ">", "2"), page="9")
    assert (simulator.rows_counted, simulator.erp_seconds) == (8, pytest.approx(2.808))
    simulator.reset_counters()
    assert (simulator.rows_counted, simulator.erp_seconds) == (0, 0)


def test_filters_can_be_off_or_ignored(simulator, ixc):
    assert len(ixc.ids(qtype="id", oper="=", query="")) == 5
    for ignored in (UPDATE_COLUMN, "grid_param"):
        simulator.ignored_filters = {ignored}
        assert ixc.ids((UPDATE_COLUMN, ">", "2030-01-01"), qtype="id", oper="<", query="3") == [
            1,
            2,
        ]


@pytest.mark.parametrize(
    "body",
    [
        {"qtype": "nope", "query": "1"},
        {"qtype": "cliente.id", "query": "1"},
        {"qtype": "id", "oper": "~", "query": "1"},
        {"qtype": "id", "oper": "IN", "query": ",".join(map(str, range(401)))},
        {"qtype": "status", "oper": "IN", "query": "A,P"},
        {"sortname": "nope"},
        {"grid_param": []},
        {"rp": "0"},
    ],
)
def test_a_bad_query_gets_the_html_error_with_status_200(ixc, body):
    reply = ixc.send(**body)
    assert (reply.status_code, reply.content) == (200, faults.too_heavy().body)


def test_refuses_wrong_tokens_resources_and_methods(simulator, ixc):
    assert ixc.send(headers={"Authorization": "Basic bm8="}).status_code == 401
    assert ixc.send(headers={"ixcsoft": ""}).status_code == 404
    unknown = ixc.send(endpoint="nope")
    assert (unknown.status_code, unknown.headers["Content-Type"][:9]) == (200, "text/html")
    assert unknown.json()["message"].startswith("Recurso nope nÃ£o")
    simulator.post_only = True
    assert ixc.send().status_code == 405
    assert len(ixc.ids(method="POST")) == 5
    assert simulator.writes == []
    ixc.send(method="POST", headers={"ixcsoft": ""})
    assert simulator.writes == simulator.requests[-1:]


@pytest.mark.parametrize("text", ["a\0b", "x\ud83d", "São/João €", "ã 😀", 'ã \\xe3 "'])
def test_text_is_escaped_as_php_does(table, ixc, text):
    table.update(1, obs=text)
    assert json.dumps(text).replace("/", "\\/").encode() in ixc.send().content
    assert table.get(1) == ROWS[0] | {"obs": text}


def test_unkeyed_rows_act_as_null_and_repeats_follow_their_key(table, ixc):
    table.delete(3, 10, BIG)
    table.add_unkeyed({"id": "junk", "obs": "unkeyed"})
    table.add_repeat({"id": "1", "obs": "repeat"})

    def listed(*terms, **body):
        reply = ixc.send(*terms, **body).json()
        assert int(reply["total"]) == len(reply["registros"])
        return [row["obs"] for row in reply["registros"]]

    assert listed() == ["unkeyed", "São João", "repeat", "joão"]
    assert listed(sortorder="desc") == ["joão", "São João", "repeat", "unkeyed"]
    assert listed(("id", "!=", "2")) == ["São João", "repeat"]
    table.clear_unkeyed()
    table.delete(1)
    assert listed() == ["joão"]


def test_the_date_header_follows_the_clock(simulator, ixc):
    simulator.clock = datetime(2026, 1, 31, 22, 30)
    assert simulator.now_as_text() == "2026-01-31 22:30:00"
    assert ixc.send().headers["Date"] == "Sun, 01 Feb 2026 01:30:00 GMT"


def test_an_interceptor_can_change_rows_or_the_reply(simulator, table, ixc):
    simulator.intercept = lambda request: table.delete(1, 2, 3)
    assert ixc.ids() == [10, BIG]
    simulator.intercept = lambda request: Reply.of(simulator.answer(request).json() | {"total": 7})
    assert ixc.send().json()["total"] == 7
    assert simulator.rows_served == 4
    simulator.intercept = lambda request: faults.rate_limited(2)
    assert ixc.send().headers["Retry-After"] == "2"


def test_an_interceptor_that_raises_fails_the_test(simulator, ixc):
    simulator.intercept = lambda request: 1 / 0
    assert ixc.send().status_code == 500
    with pytest.raises(ZeroDivisionError):
        simulator.stop()


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (lambda reply: faults.cut_connection(), httpx.RemoteProtocolError),
        (faults.truncated, httpx.RemoteProtocolError),
        (faults.garbled, json.JSONDecodeError),
    ],
)
def test_transport_can_break(simulator, ixc, fault, error):
    simulator.intercept = lambda request: fault(simulator.answer(request))
    with pytest.raises(error):
        ixc.ids()


def test_slow_replies_overlap_and_the_peak_never_overshoots(simulator, ixc):
    simulator.latency = (0.03, 0.004)
    started = time.monotonic()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: ixc.ids(), range(9)))
    assert time.monotonic() - started >= 3 * 0.05
    assert simulator.peak_concurrency == 3


def test_stopping_interrupts_replies_logs_nothing_and_keeps_the_port(simulator, ixc, capfd):
    simulator.latency = (60, 0)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(ixc.ids)
        while not simulator.requests:
            time.sleep(0.001)
        url = simulator.base_url
        simulator.stop()
        assert isinstance(waiting.exception(timeout=2), httpx.RemoteProtocolError)
    simulator.latency = (0, 0)
    assert simulator.start().base_url == url
    assert len(ixc.ids()) == 5
    assert capfd.readouterr() == ("", "")


def test_serves_tls_and_survives_a_client_that_rejects_the_certificate():
    authority = trustme.CA()
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(serving)
    trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with Simulator(tls=serving) as simulator, httpx.Client(verify=trust, trust_env=False) as http:
        simulator.add_table("fn_areceber", ROWS)
        with pytest.raises(httpx.ConnectError):
            Caller(simulator, http).ids()
        authority.configure_trust(trust)
        assert len(Caller(simulator, http).ids()) == 5


NOON = datetime(2026, 3, 10, 12)
A_DAY_EARLIER = "2026-03-09 12:00:00"
SPELLINGS = {
    "bigint": r"\d{1,18}",
    "numeric": r"\d+\.\d{1,4}",
    "date": r"\d{4}-\d\d-\d\d",
    "timestamp": r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d",
    "text": r"(?s).*",
}


def snapshot(simulator):
    return {
        endpoint: {row["id"]: row for row in table.rows()}
        for endpoint, table in simulator.tables.items()
    }


def invent_two_days(customers, seed=0):
    simulator = Simulator()
    simulator.clock = NOON
    provider = Provider(simulator, customers, seed)
    before = snapshot(simulator)
    provider.work_a_day()
    return before, snapshot(simulator)


@pytest.fixture(scope="module")
def two_days():
    return invent_two_days(100)


def assert_fit_the_catalog(endpoint, rows):
    columns = catalog.entry_for(endpoint).columns
    types = {name: sql_type for sql_type, names in columns.items() for name in names}
    # IXC's tables have these, and some of IXC's documented forms do not.
    types |= {"considerar_churn": "text", UPDATE_COLUMN: "timestamp"}
    assert len({tuple(row) for row in rows}) == 1
    for name, value in {item for row in rows for item in row.items()}:
        assert re.fullmatch(f"{SPELLINGS[types[name]]}|", value), (endpoint, name, value)


def test_invoices_are_varied_old_and_repeatable():
    rows = list(invoices(500, now=NOON))
    assert rows == list(invoices(500, now=NOON)) != list(invoices(500, seed=1, now=NOON))
    assert_fit_the_catalog("fn_areceber", rows)
    assert {(len(row), len(row["linha_digitavel"])) for row in rows} == {(72, 47)}
    for column in ("id", "linha_digitavel", "nn_boleto", "documento", "gateway_link", "pix_txid"):
        assert len({row[column] for row in rows}) == 500
    assert max(row[UPDATE_COLUMN] for row in rows) < A_DAY_EARLIER


def test_the_provider_is_repeatable_and_fits_the_catalog(two_days):
    assert invent_two_days(5) == invent_two_days(5) != invent_two_days(5, seed=1)
    before, after = two_days
    assert len(after) == 20
    for endpoint, rows in after.items():
        assert_fit_the_catalog(endpoint, rows.values())
        assert max(row.get(UPDATE_COLUMN, "") for row in before[endpoint].values()) < A_DAY_EARLIER


def live_months(count):
    simulator = Simulator()
    simulator.clock = NOON
    provider = Provider(simulator, 100)
    months = [snapshot(simulator)]
    for _ in range(count):
        simulator.clock += timedelta(days=30)
        provider.live_until_today()
        months.append(snapshot(simulator))
    return months


@pytest.fixture(scope="module")
def months():
    return live_months(2)


def test_months_are_repeatable_and_their_changes_are_stamped_within_them(months):
    assert live_months(1) == months[:2]
    for number, (before, after) in enumerate(pairwise(months)):
        start, end = (str(NOON + timedelta(days=30 * each)) for each in (number, number + 1))
        for endpoint, rows in after.items():
            changed = [row for key, row in rows.items() if row != before[endpoint].get(key)]
            assert all(start <= row.get(UPDATE_COLUMN, start) < end for row in changed), endpoint
    billed = Counter(
        (row["id_contrato"], row["data_vencimento"][:7])
        for row in months[-1]["fn_areceber"].values()
    )
    assert set(billed.values()) == {1}


@pytest.mark.parametrize("lived", ["two_days", "months"])
def test_the_provider_has_consistent_rows(lived, request):
    tables = request.getfixturevalue(lived)[-1]
    contracts = tables["cliente_contrato"]
    assert {row["status_internet"] for row in contracts.values()} == {"A", "CM", "CA", "FA", "D"}
    for contract in contracts.values():
        assert contract["id_cliente"] in tables["cliente"]
        assert contract["id_vd_contrato"] in tables["vd_contratos"]
        cancelled = contract["data_cancelamento"] >= contract["data_ativacao"]
        assert cancelled == (contract["status"] in "IN")
    for endpoint in ("fn_areceber", "radusuarios", "su_ticket"):
        for row in tables[endpoint].values():
            assert contracts[row["id_contrato"]]["id_cliente"] == row["id_cliente"]
    assert {row["status"] for row in tables["fn_areceber"].values()} == set("ARPC")
    receipts = {row["id_receber"]: row for row in tables["fn_areceber_baixas"].values()}
    assert len(receipts) == len(tables["fn_areceber_baixas"])
    assert receipts.keys() == {
        k for k, row in tables["fn_areceber"].items() if row["status"] in "RP"
    }
    for key, invoice in tables["fn_areceber"].items():
        settled, interest, discount, cash = (
            Decimal(receipts.get(key, {}).get(column, 0))
            for column in ("credito", "vacrescimo", "vdesconto", "valor_liquido_recebido")
        )
        rest = sum(Decimal(invoice[f"valor_{part}"] or 0) for part in ("aberto", "cancelado"))
        assert settled + rest == Decimal(invoice["valor"])
        assert settled + interest - discount == cash == Decimal(invoice["valor_recebido"])
        assert invoice["filial_id"] == contracts[invoice["id_contrato"]]["id_filial"]
    for order in tables["su_oss_chamado"].values():
        assert order["id_assunto"] in tables["su_oss_assunto"]
        assert len(order["protocolo"]) == 20
        assert (order["data_fechamento"] >= order["data_abertura"]) == (order["status"] == "F")


def test_the_providers_references_exist_and_plan_prices_match_their_products(two_days):
    before, tables = two_days
    for endpoint, rows in tables.items():
        for column, stream in catalog.entry_for(endpoint).references.items():
            if target := tables.get(catalog.entries()[stream].api_endpoint):
                held = {row.get(column, "0") for row in rows.values()}
                assert held <= {"0", *target}, (endpoint, column)
    for key, plan in tables["vd_contratos"].items():
        products = [
            r for r in tables["vd_contratos_produtos"].values() if r["id_vd_contrato"] == key
        ]
        assert sum(Decimal(row["valor_unit"]) for row in products) == Decimal(
            plan["valor_contrato"]
        )
    for contract in tables["cliente_contrato"].values():
        assert (contract["motivo_cancelamento"] != "0") == (contract["status"] in "IN")
    assert {row["liberado"] for row in tables["fn_areceber"].values()} == {"S", "N"}
    assert all(before[endpoint] != tables[endpoint] for endpoint in pricing.ENDPOINTS)


def test_cpfs_have_valid_check_digits(two_days):
    for customer in two_days[1]["cliente"].values():
        digits = [int(digit) for digit in re.sub(r"\D", "", customer["cnpj_cpf"])]
        for length in (9, 10):
            rest = sum(digits[at] * (length + 1 - at) for at in range(length)) % 11
            assert digits[length] == (0 if rest < 2 else 11 - rest)


def test_a_day_of_work_sets_timestamps_deletes_rows_and_fixes_and_breaks_an_email(two_days):
    before, after = two_days
    deleted = {name: len(before[name].keys() - after[name].keys()) for name in before}
    assert deleted == dict.fromkeys(before, 0) | {
        "fn_areceber": 3,
        "su_oss_chamado": 1,
        "cliente_contrato_descontos": 1,
    }
    timestamps = {
        row[UPDATE_COLUMN]
        for endpoint, rows in after.items()
        for key, row in rows.items()
        if UPDATE_COLUMN in row and row != before[endpoint].get(key)
    }
    assert timestamps == {str(NOON)}
    was_bad, is_bad = (
        {key for key, row in tables["cliente"].items() if not row["email"]} for tables in two_days
    )
    assert (len(was_bad), len(was_bad - is_bad), len(is_bad - was_bad)) == (2, 1, 1)
