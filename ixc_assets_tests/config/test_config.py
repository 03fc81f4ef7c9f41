import base64
import codecs
import json
import sys
from datetime import timedelta
from importlib.util import find_spec

import pytest

from ixc_assets.config import load_config
from ixc_assets.errors import ConfigError

TOKEN = "6:" + "ab12" * 16
ENCODED = base64.b64encode(TOKEN.encode()).decode()
CONFIG = f"""\
isp:
  api:
    base_url: https://ixc.example.com/webservice/v1
    token: {TOKEN}
  endpoints:
    - name: titulos
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "clients.yml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        config = load_config(path)
        if "isp" in config.broken:
            raise config.broken["isp"]
        return config

    return load


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(
            (TOKEN, form)
            for form in (ENCODED, f"Basic {ENCODED}", f"<{TOKEN}>", f"Basic <{ENCODED}>")
        ),
        *(
            (TOKEN, form)
            for form in (f"<Basic {ENCODED}>", f"'basic  {TOKEN} '", ENCODED.rstrip("="))
        ),
        *(
            ("/webservice/v1", form)
            for form in ("", "/", "/webservice/v1/", "/webservice", "/adm.php")
        ),
        ("https://ixc.example.com", "IXC.example.com:443"),
        ("- name: titulos", "- titulos"),
        ("- name: titulos", "- api_endpoint: fn_areceber"),
        ("  api:", "  postgres_dsn:\n  api:"),
        ("\n", "\r\n"),
        ("isp:", "\ufeff---\n# São Paulo\nisp:"),
    ],
)
def test_a_config_as_people_type_it_means_the_same(load, clean, typed):
    assert load(CONFIG.replace(clean, typed)) == load(CONFIG)


def test_a_config_saved_as_utf16_means_the_same(load):
    assert load(codecs.BOM_UTF16_LE + CONFIG.encode("utf-16-le")) == load(CONFIG)


@pytest.mark.parametrize("word", ["delta", "Delta", "incremental", "INCREMENTAL"])
def test_delta_has_other_spellings(load, word):
    assert load(f"{CONFIG}      strategy: {word}").clients["isp"].streams[0].strategy == "delta"


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ("      stratgy: full", r"line 7: isp.endpoints\[0\].stratgy: .*Did you mean `strategy`"),
        ("      name: clientes", "line 7: .*repeated"),
        ("isp: {}", "line 7: isp: this key is repeated"),
        ("  max_concurrency: 2", "belongs under `api`"),
        ("      page_size: mil", "page_size: the value should be a valid integer"),
        ("      strategy: daily", "'full', 'delta' or 'append'"),
        ("      lookback: 15", "with its unit"),
        ("      types: {valor: numerc}", "Did you mean `numeric`"),
        ("      types: {id: text}", "always a bigint"),
        ("      hash: [id]", "original values of `id`"),
        ("      history: {column: [a]}", "true, false or"),
        ("      stream: nowhere:Thing", "importing `nowhere` failed"),
        ("      stream: json:Thing", "no Stream named `Thing`"),
        ("      description: ${NOT_SET}", "NOT_SET is not set"),
        ("  schedule: 0 2 * *", "five cron fields"),
        ("  schedule: 0 2 30 2 *", "five cron fields"),
        ("  schedule: */30 * * * *", "line 7: this is not valid YAML.*quotes"),
        ("\tschedule: x", "not valid YAML.*spaces"),
        ("  timezone: America/Sao Paulo", "Did you mean `America/Sao_Paulo`"),
        ("  postgres_dsn: mysql://a:b@c/d", "not a PostgreSQL address"),
        ("  schema_name: etl", "different from `etl_schema`"),
        ("    - name: titulo", "not in the catalog. Did you mean `titulos`"),
        ("    - name: Clientes", "Did you mean `clientes`"),
        ("    - name: titulos", "already loads the table isp.titulos"),
        ("      history: true\n    - {name: titulos_history, api_endpoint: x}", "already loads"),
        ("    - {name: cidades, strategy: delta}", "has no update timestamp"),
        ("    - {name: x, api_endpoint: cliente/../get_boleto}", "only letters, digits"),
        ("ISP: {}", "too similar to `isp`"),
        *(
            (f"    - {{name: x, api_endpoint: {action}}}", "is an action")
            for action in ("desbloqueio_confianca", "GET_boleto", "cliente_contrato_15464")
        ),
        ("    - gerar_protocolo_atendimento", "is an action"),
    ],
)
def test_an_error_names_the_file_the_setting_and_the_fix(load, added, message):
    with pytest.raises(ConfigError, match=f"clients.yml.*{message}"):
        load(CONFIG + added)


def anchor_bomb():
    levels = (f"x-{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12))
    return "\n".join(["x-0: &a0 x", *levels])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no clients"),
        ("#" * 1_000_001, "limit of 1 MB"),
        ("a: " + "[" * 30 + "]" * 30, "limit of 20 levels"),
        ("a: " + "[" * 500_000, "nest"),
        ("a: &a [*a]", "limit of"),
        (anchor_bomb(), "limit of 200,000 values"),
        ("# São Paulo\n".encode("cp1252") + CONFIG.encode(), "as UTF-8"),
        ("api: {}\nendpoints: []", "under a client's name"),
    ],
    ids=["empty", "large", "deep", "deeper", "cyclic", "bomb", "cp1252", "no client"],
)
def test_an_unusable_file_is_refused(load, content, message):
    with pytest.raises(ConfigError, match=message):
        load(content)


def test_variables_come_from_the_environment_then_from_dotenv_untouched(
    load, tmp_path, monkeypatch
):
    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbfSIZE=5\r\nPASSWORD='p@$x${y}:/#'\r\nDB=file\r\n")
    monkeypatch.setenv("DB", "process")
    added = "      page_size: ${SIZE}\n  postgres_dsn: postgres://u:${PASSWORD}@h/${DB}"
    client = load(CONFIG + added).clients["isp"]
    assert client.dsn == {"user": "u", "password": "p@$x${y}:/#", "host": "h", "dbname": "process"}
    assert client.streams[0].page_size == 5
    assert "p@" not in repr(client)
    assert ENCODED not in repr(client)


def test_a_setting_comes_from_the_yaml_else_the_stream_else_the_catalog(load, tmp_path):
    (tmp_path / "declared.py").write_text(
        "from ixc_assets import Stream\n"
        "class S(Stream):\n    name = 'baixas'\n    api_endpoint = 'fn_areceber_baixas'\n"
        "    page_size = 7\n    exclude = ['obs']\n    lookback = '1h'\n"
    )
    added = "    - {stream: 'declared:S', page_size: 9}\n  max_dead_letters: 3"
    stream = load(CONFIG + added).clients["isp"].streams[1]
    assert (stream.name, stream.page_size, stream.exclude) == ("baixas", 9, {"obs"})
    assert (stream.lookback, stream.max_dead_letters) == (timedelta(hours=1), 3)
    assert stream.filter_prefix == "fn_movim_finan"


def test_clients_share_anchors_start_at_different_times_and_fail_alone(load, tmp_path):
    (tmp_path / "faulty.py").write_text("def (")
    others = "".join(f"isp-{n}: {{<<: *all}}\n" for n in range(20))
    others += "no-secret: {<<: *all, webhook_url: '${NOT_SET}'}\n"
    others += "no-module: {<<: *all, endpoints: [{stream: 'faulty:S'}]}\n"
    others += "same-table: {<<: *all, schema_name: isp_3}\n"
    config = load(CONFIG.replace("isp:", "x-all: &all") + others)
    assert config.broken.keys() == {"no-secret", "no-module", "same-table"}
    assert len({client.schedule for client in config.clients.values()}) >= 18


@pytest.mark.parametrize("setting", ["webhook_url", "heartbeat_url"])
def test_an_address_that_is_called_is_a_secret(load, setting):
    url = "https://example.invalid/canary?status=up"
    config = load(
        CONFIG.replace("isp:", "x-all: &all")
        + f"good: {{<<: *all, {setting}: '{url}'}}\n"
        + f"bad: {{<<: *all, {setting}: example.invalid/canary}}\n"
        + f"unset: {{<<: *all, {setting}: '${{NOT_SET}}'}}\n"
    )
    assert getattr(config.clients["good"], setting) == url
    assert "canary" not in repr(config)
    assert f"{setting}: this is not a web address" in str(config.broken["bad"])
    assert "NOT_SET is not set" in str(config.broken["unset"])
    assert getattr(config.without_secrets["unset"].client, setting) is None


@pytest.mark.parametrize("spell", [str.upper, str.title])
@pytest.mark.parametrize("strategy", ["full", "append", "incremental"])
def test_fixed_words_are_read_in_any_letter_case(load, tmp_path, spell, strategy):
    def client(spell):
        module = f"words_{spell.__name__}"
        (tmp_path / f"{module}.py").write_text(
            "from ixc_assets import Stream\n"
            f"class S(Stream):\n    personal = {spell('exclude')!r}\n    source = {spell('api')!r}\n"
        )
        api = {"base_url": "ixc.example.com", "token": "1:a", "method": spell("post")}
        api["busy_hours"] = spell("8h00-20h00")
        words = {"personal": "keep", "source": "api", "strategy": strategy, "history": "true"}
        words |= {"schedule": "off", "full_schedule": "@weekly", "lookback": "2 hours"}
        entry = {setting: spell(word) for setting, word in words.items()}
        entry |= {"name": "titulos", "types": {"obs": spell("double precision")}}
        entry["exclude"] = ["ultima_atualizacao"] if strategy == "full" else []
        block = {"api": api, "endpoints": [entry, {"name": "clientes", "stream": f"{module}:S"}]}
        block["postgres_dsn"] = f"{spell('postgresql')}://ana@db.invalid/dw"
        other = block | {"personal": spell("exclude"), "endpoints": ["logins"]}
        clients = load(json.dumps({"isp": block, "other": other})).clients
        streams = [*clients["isp"].streams, *clients["other"].streams]
        return clients["isp"].api, [dict(stream) | {"stream": None} for stream in streams]

    api, streams = client(spell)
    assert (api, streams) == client(str.lower)
    assert [stream["personal"] for stream in streams] == ["keep", "exclude", "exclude"]


@pytest.mark.parametrize("module", ["beside", "beside_folder.streams", "beside_package.streams"])
def test_a_stream_imports_the_modules_beside_it_and_they_hide_no_other(load, tmp_path, module):
    files = {
        f"{module.replace('.', '/')}.py": (
            "from ixc_assets import Stream\nfrom sibling import SIZE\n"
            "class S(Stream):\n    name = 'clientes'\n    page_size = SIZE\n"
        ),
        "beside_package/__init__.py": "",
        "sibling.py": "SIZE = 7",
        "imported_by_a_validator.py": "",
        "colorsys.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    before = sys.path.copy()
    assert load(f"{CONFIG}    - stream: {module}:S").clients["isp"].streams[1].page_size == 7
    assert sys.path == before
    assert find_spec("imported_by_a_validator").origin.startswith(str(tmp_path))
    assert not find_spec("colorsys").origin.startswith(str(tmp_path))
