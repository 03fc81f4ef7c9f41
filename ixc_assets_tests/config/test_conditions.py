"""Conditions, limits and hours as people type them."""

import uuid
from datetime import UTC, datetime

import pytest

from ixc_assets.config import conditions, load_config, values
from ixc_assets.errors import ConfigError

CONFIG = f"""\
isp:
  api:
    base_url: https://ixc.example.com
    token: "6:{"ab12" * 16}"
  endpoints:
    - name: titulos
"""


@pytest.fixture
def stream(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    def load(setting):
        (tmp_path / "clients.yml").write_text(f"{CONFIG}      {setting}\n")
        config = load_config(tmp_path / "clients.yml")
        for error in config.broken.values():
            raise error
        return config.clients["isp"].streams[0]

    return load


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    [
        ("status in A, P", ["status in A,P", " STATUS  IN  P , A, P", "status\u00a0in\tA, P"]),
        ("status in A, P", ["status in (A, P)", "status in('A','P')", 'status in ["A", "P"]']),
        ("status in A, P", ["status in \u2018A\u2019, \u201cP\u201d"]),
        ("status = A", ["status=A", "Status == 'A'"]),
        ("status != F", ["status<>F", 'status != "F"']),
        ("valor >= 10.50", ["valor>=10.50", "valor >= '10.50'"]),
        ("valor < -0.125", ["valor<-0.125"]),
        ("data >= 730 days ago", ["data>=730  Days Ago"]),
        ("data >= 1 days ago", ["data >= 1 day ago"]),
        ("data >= 2026-01-31", ["data >= '2026-01-31'"]),
        ("data < 2026-01-31 08:00:00", ["data < 2026-01-31 08:00", "data < 2026-01-31T08:00:00"]),
        ("fim is empty", ["fim IS NULL", "fim  is  Empty"]),
        ("cidade in Rio, São Paulo", ["cidade in São Paulo, Rio"]),
        ("nome = Silva e Filhos, Ltda", ["nome = 'Silva e Filhos, Ltda'"]),
        ("ip = 192.168.100.200", ["ip = 192.168.100.200"]),
        ("nome >= M", ["nome >= 'M'"]),
    ],
)
def test_spellings_of_one_condition(meaning, spellings):
    assert {str(condition) for condition in conditions.parse(spellings)} == {meaning}


@pytest.mark.parametrize(
    ("words", "texts"),
    [
        (
            "as 2026-01-31",
            ["d >= 31/01/2026", "d >= '01/02/26'", "d = 31-01-2026", "d = 31.01.2026"],
        ),
        (
            "as 2026-01-31",
            ["d >= 2026-1-5", "d >= 2 years ago", "d >= há 30 dias", "d > 2026/01/31"],
        ),
        ("does not exist", ["d >= 2026-02-30", "d >= 2026-31-01"]),
        ("compare with a number", ["d >= hoje", "d >= now()", "d >= 30 days", "d >= 2026-01"]),
        ("a dot in a number", ["valor >= 10,50", "valor >= 1.000,00", "status = A, P"]),
        ("between thousands", ["valor >= 1.000", "valor = R$ 10", "valor < 1.000.000"]),
        (
            "separate item",
            ["status = A and valor > 0", "status = A, valor > 0", "a = 1 OR b = 2"],
        ),
        ("separate item", ["status in A, P e tipo in X", "a = 1; b = 2", "a in 1, b is empty"]),
        ("`in` and commas", ["status in A P", "status in A; P", "status = A ou P", "status = [A]"]),
        ("is empty", ["fim = NULL"]),
        ("cannot be empty", ["status = ''", "status in A, P,", "nome = D'Ávila", "status in ()"]),
        ("write a condition as", ["status", "status not in A", "fim is not empty", "nome like A%"]),
        ("write a condition as", ["", "(status = A)", "fn_areceber.status = A", {"status": "A"}]),
        ("limit of 350", ["id in " + ",".join(map(str, range(351)))]),
    ],
)
def test_a_mistake_is_refused_with_its_cause(words, texts):
    for text in texts:
        with pytest.raises(ValueError, match=words):
            conditions.parse([text])


@pytest.mark.parametrize(
    "typed",
    ["status in A, P", '"status in A, P"', '["status in A, P"]', "\n        - status in A, P"],
)
def test_one_condition_needs_no_list(stream, typed):
    assert stream(f"where: {typed}").where == conditions.parse(["status in A, P"])


@pytest.mark.parametrize(
    "typed",
    [
        "[status in A, P]",
        "[valor > 0, status in (A, P)]",
        "[valor >= 10,50]",
        "[c in Rio, São Paulo]",
    ],
)
def test_a_condition_that_yaml_split_at_its_comma_is_explained(stream, typed):
    with pytest.raises(ConfigError) as refusal:
        stream(f"recheck: {typed}")
    assert "line 7: isp.endpoints[0].recheck: YAML splits" in refusal.value.cause
    assert refusal.value.fix.startswith("Put it in quotes")


def test_only_recheck_can_ask_for_an_empty_column(stream):
    assert stream("recheck: [fim is empty]").recheck[0].operator == conditions.EMPTY
    with pytest.raises(ConfigError, match="only in `recheck`"):
        stream("where: [fim is empty]")


@pytest.mark.parametrize(
    ("typed", "of_a_thousand"),
    [("5000", 5000), ("5 000", 5000), ("0", 0), ("20%", 200), ("'2.5 %'", 25), ("100%", 1000)],
)
def test_max_deletes_is_rows_or_a_share(stream, typed, of_a_thousand):
    assert stream(f"max_deletes: {typed}").max_deletes.of(1000) == of_a_thousand


@pytest.mark.parametrize(
    "typed", ["5.000", "5,000", "0.2", "2,5%", "101%", "-1", "5k", "off", "[5]"]
)
def test_max_deletes_that_could_mean_two_things_is_refused(stream, typed):
    with pytest.raises(ConfigError, match="max_deletes: write a number of rows"):
        stream(f"max_deletes: {typed}")


@pytest.mark.parametrize(
    ("typed", "busy"),
    [
        ("08:00-20:00", range(8, 20)),
        (" 8:00 \u2013 20:00 ", range(8, 20)),
        ("8h00-20h00", range(8, 20)),
        ("18:00-24:00", range(18, 24)),
        ("22:00-02:00", [0, 1, 22, 23]),
        ("00:00-24:00", range(24)),
    ],
)
def test_busy_hours(typed, busy):
    moments = [datetime(2026, 1, 5, hour, tzinfo=UTC) for hour in range(24)]
    assert [each.hour for each in filter(values.hours(typed).is_open, moments)] == list(busy)


@pytest.mark.parametrize(
    "typed", ["8-20", "8am-8pm", "08:00", "08:00-24:30", "8:00-9:00, 14:00-18:00"]
)
def test_busy_hours_in_another_form_are_refused(typed):
    with pytest.raises(ValueError, match="08:00-20:00"):
        values.hours(typed)


def declare(folder, body):
    module = f"streams_{uuid.uuid4().hex}"
    source = (
        f"from ixc_assets import Stream\nclass Base(Stream):\n    {body}\nclass Rows(Base): pass\n"
    )
    (folder / f"{module}.py").write_text(source)
    return f"stream: {module}:Rows"


@pytest.mark.parametrize(
    ("attribute", "meant"),
    [("excludes", "exclude"), ("hashed", "hash"), ("hash_columns", "hash"), ("EXCLUDE", "exclude")],
)
def test_a_misspelt_attribute_of_a_stream_is_refused(stream, tmp_path, attribute, meant):
    with pytest.raises(
        ConfigError, match=f"Rows.{attribute}` is not a setting. Did you mean `{meant}`"
    ):
        stream(declare(tmp_path, f"{attribute} = ['cpf']"))


def test_a_stream_may_have_helpers_of_its_own(stream, tmp_path):
    body = "_private = LIMIT = ['cpf']; exclude = _private\n    def helper(self): pass"
    assert stream(declare(tmp_path, body)).exclude == {"cpf"}
