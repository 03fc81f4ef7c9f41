import uuid
from datetime import timedelta

import pytest

from ixc_assets.config import load_config
from ixc_assets.defs.config.last_loaded import placeholder_client

SHARED = """\
x-shared: &shared
  hash_key: a key that is long enough
  lookback: 5m
  endpoints:
    - {name: clientes, hash: [cnpj_cpf], exclude: "rg, obs", types: {peso: numeric}}
    - {api_endpoint: fn_areceber, indexes: [id_cliente], where: [status = A]}
    - conexoes
other:
  <<: *shared
  api: {base_url: ixc.example.com, token: "1:a"}
isp:
  <<: *shared
  api: {base_url: ixc.example.com, token: "1:a"}
  overrides:
"""


@pytest.fixture
def load(tmp_path):

    def load(*overrides, shared=SHARED):
        path = tmp_path / "clients.yml"
        path.write_text(shared + "".join(f"    {line}\n" for line in overrides))
        return load_config(path)

    return load


def streams(config, client="isp"):
    return {stream.name: stream for stream in config.clients[client].streams}


def test_an_override_changes_only_its_client(load):
    config = load("titulos: {indexes: [status], lookback: 1h}", "conexoes: {enabled: false}")
    ours, theirs = streams(config), streams(config, "other")
    assert (ours["titulos"].indexes, ours["conexoes"].enabled) == ({"id_cliente", "status"}, False)
    assert (theirs["titulos"].indexes, theirs["conexoes"].enabled) == ({"id_cliente"}, True)
    assert [s.lookback // timedelta(minutes=1) for s in ours.values()] == [5, 60, 5]


def test_private_columns_and_types_are_added_and_other_settings_replaced(load):
    found = streams(
        load(
            "clientes: {hash: Email, exclude: [fax], types: {altura: int}}",
            "titulos: {where: [status = R]}",
        )
    )
    clientes = found["clientes"]
    assert (clientes.hash, clientes.exclude) == ({"cnpj_cpf", "email"}, {"rg", "obs", "fax"})
    assert clientes.types == {"peso": "numeric", "altura": "bigint"}
    assert [condition.values for condition in found["titulos"].where] == [("R",)]


def test_another_stream_class_keeps_what_the_shared_one_made_private(load, tmp_path):
    module = f"streams_{uuid.uuid4().hex}"
    (tmp_path / f"{module}.py").write_text(
        "from ixc_assets import Stream\n"
        "class Shared(Stream):\n    name = 'logins'\n    hash = {'login'}\n    fields = ['login']\n"
        "class Own(Stream):\n    name = 'outro'\n    hash = ['mac']\n    page_size = 7\n"
    )
    shared = SHARED.replace("- conexoes", f"- stream: {module}:Shared")
    logins = streams(load(f"logins: {{stream: '{module}:Own', hash: [ip]}}", shared=shared))[
        "logins"
    ]
    assert (logins.hash, logins.fields, logins.page_size) == ({"login", "mac", "ip"}, {"login"}, 7)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["titulo: {enabled: false}"], "15: isp.overrides.titulo: this is not one of the client's"),
        (["titulo: {enabled: false}"], "Did you mean `titulos`?"),
        (["fn_areceber: {enabled: false}"], "Did you mean `titulos`?"),
        (["vendas: {enabled: false}"], "Its streams are: clientes, titulos, conexoes."),
        (["titulos:", "indexes: [status]"], "16: isp.overrides.indexes: this must be a stream's name"),
        (["- titulos"], "14: isp.overrides: this must be a block"),
        (["titulos:", "  history: true", "  indexs: [a]"], "17: isp.overrides.titulos.indexs: this is an"),
        (["titulos:", "  name: faturas"], "16: isp.overrides.titulos.name: an override cannot rename"),
        (["clientes:", "  hash: []"], "16: isp.overrides.clientes.hash: an override can only add"),
        (["clientes:", "  hash: [id]"], "16: isp.overrides.clientes.hash: the sync needs"),
        (["clientes:", "  pk_column: rg"], "15: isp.overrides.clientes: the sync needs"),
        (["titulos:", "  source: mariadb"], "16: isp.overrides.titulos.source: this client has no"),
        (["titulos:", "  stream: absent:Class"], "16: isp.overrides.titulos.stream: importing"),
    ],
)  # fmt: skip
def test_a_mistake_names_the_overrides_line_and_breaks_only_its_client(load, lines, message):
    config = load(*lines)
    assert message in str(config.broken["isp"])
    assert list(config.clients) == ["other"]
    names = [stream.name for stream in placeholder_client(config, "isp").streams]
    assert names == ["clientes", "titulos", "conexoes"]


def test_a_mistake_in_the_shared_list_names_its_own_line(load):
    config = load("clientes: {hash: [email]}", shared=SHARED.replace("[cnpj_cpf]", "[id]"))
    assert "line 5: isp.endpoints[0].hash" in str(config.broken["isp"])


def test_a_clients_own_overrides_cannot_drop_a_shared_hash(load):
    shared = SHARED.replace("  lookback: 5m", "  overrides: {clientes: {hash: [email]}}")
    for own in ("titulos: {indexes: [status]}", "clientes: {hash: [fax]}"):
        error = str(load(own, shared=shared).broken["isp"])
        assert "line 14: isp.overrides: this replaces the shared `hash` of `clientes`" in error
    config = load("clientes: {hash: [fax, email]}", shared=shared)
    assert streams(config)["clientes"].hash == {"cnpj_cpf", "email", "fax"}


def test_a_client_can_pause_or_reroute_a_shared_stream_that_it_cannot_read(load):
    shared = SHARED.replace("- conexoes", "- {name: conexoes, source: mariadb}")
    config = load("conexoes: {source: api}", shared=shared)
    assert ([*config.broken], streams(config)["conexoes"].source) == (["other"], "api")
    assert not streams(load("conexoes: {enabled: false}", shared=shared))["conexoes"].enabled
