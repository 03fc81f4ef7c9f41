"""Strings that 0.2.0 stored. Several hold Python names, so a rename must not change them."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import msgspec
import pytest

from ixc_assets.config import load_config, values
from ixc_assets.defs.internals.storage import read_value, write_value
from ixc_assets.defs.watch.memory import keep, recall
from ixc_assets.keys import Span
from ixc_assets.monitoring.alert_state import AlertState
from ixc_assets.records.privacy import digest, key_fingerprint
from ixc_assets.records.schema import schema_fingerprint
from ixc_assets.sync.planning import fingerprints
from ixc_assets.warehouse.etl.checkpoints import SourcePosition
from ixc_assets.warehouse.etl.load_progress import Progress, name_prefix
from ixc_assets.warehouse.etl.migrations.staging_fingerprints import released_fingerprints
from ixc_assets.warehouse.etl.stored_names import from_stored
from ixc_assets.warehouse.target.layout import Layout, marker, parse_layout
from ixc_assets_tests.harness import CLIENT, HASH_KEY
from ixc_assets_tests.released.pinning import lost
from ixc_assets_tests.released.v0002 import source

MOMENT = datetime(2026, 3, 10, 15, tzinfo=UTC)
EVERY_KIND_OF_CONDITION = """
minha-empresa:
  api: {base_url: ixc.example.com, token: "1:token"}
  endpoints:
    - name: titulos
      fields: [valor, status, data_vencimento, filial_id, obs]
      types: {obs: bigint}
      lookback: 2h
      where: ["data_vencimento >= 730 days ago", "filial_id in 3, 1", "valor <> 10.5",
              "data_vencimento <= 2026-03-31", "status in P, A, a"]
"""


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("WAREHOUSE_DSN", "postgresql://user:password@127.0.0.1/warehouse")
    monkeypatch.setenv("IXC_TOKEN", "1:token")
    monkeypatch.syspath_prepend(tmp_path)
    source.write_config(tmp_path)
    return load_config(tmp_path / "clients.yml").clients[CLIENT]


def as_json(value):
    return json.loads(msgspec.json.encode(value))


@pytest.mark.parametrize(
    ("name", "shape", "staging"),
    [
        ("clientes", "a2a12fcb5a438150", "f284049e1cb8ecf7"),
        ("contratos", "75d2bc6b2c34e928", "9340e3fcd316b061"),
        ("conexoes", "8a0f4b2c20f08715", "85348a1a94a89fed"),
        ("cidades", "f8b74b474071c80f", "dbe828ec9b4b27ae"),
    ],
)
def test_the_fingerprints_of_a_streams_settings(client, name, shape, staging):
    [stream] = [each for each in client.streams if each.name == name]
    assert fingerprints.settings_fingerprint(client, stream) == shape
    assert next(released_fingerprints(client, stream)) == staging


@pytest.mark.parametrize("base_url", ["http://127.0.0.1:18473", "https://ixc.example.com"])
def test_the_fingerprint_of_a_staged_load_has_no_token_and_no_address(client, base_url):
    api = replace(client.api, base_url=values.base_url(base_url), token="2:another")
    assert (
        fingerprints.staging_fingerprint(replace(client, api=api), client.streams[0])
        == "4dd7ba1a85edc43a"
    )


def test_the_text_and_the_fingerprints_of_conditions(tmp_path):
    (tmp_path / "clients.yml").write_text(EVERY_KIND_OF_CONDITION)
    client = load_config(tmp_path / "clients.yml").clients[CLIENT]
    [stream] = client.streams
    assert sorted(map(str, stream.where)) == [
        "data_vencimento <= 2026-03-31",
        "data_vencimento >= 730 days ago",
        "filial_id in 1, 3",
        "status in A, P, a",
        "valor != 10.5",
    ]
    assert fingerprints.settings_fingerprint(client, stream) == "024682355ba77d8c"
    assert next(released_fingerprints(client, stream)) == "9af751a402ffb5fa"


def test_the_fingerprints_of_a_schema_and_of_a_hash_key(client):
    assert schema_fingerprint(client.streams[0].model) == "afefa3e1c4928c35"
    assert key_fingerprint(client.hash_key) == "08f8dcb050f03ded"


def test_the_hash_of_a_value():
    assert [digest(HASH_KEY.encode(), value) for value in ("001.456.789-00", "João")] == [
        "daccc5caf69132ec8ac16af8c94ab371eb21571778a7af15566b51169c9500f4",
        "f508e82363b4660a407a5ce130e69cf90864e57f5bb65508284b5796e877d142",
    ]


def test_max_deletes_as_a_standing_refusal_keeps_it():
    assert [str(values.quota(text)) for text in ("100", "2.5%", "20%")] == [
        "Quota(rows=100, percent=0)",
        "Quota(rows=0, percent=2.5)",
        "Quota(rows=0, percent=20.0)",
    ]


def test_the_names_of_the_marker_and_of_staging(client):
    assert marker(CLIENT, "clientes") == "ixc_assets_9fbce7e39e5d1f36"
    assert name_prefix(client, "movimentos_financeiros") == "_ixc_staging_1c8383f0e0b5477c"


def test_a_tables_layout():
    released = """{"key":"id","names":{"id":"id","CPF":"cpf"},"stored":["cpf","id"],"hashed":["cpf"],
        "hash_key":"08f8dcb050f03ded","schema":"afefa3e1c4928c35","validated":["id"],
        "settled":["id","cpf"],"tracked":["cpf","obs"],"listed":["CPF","id","senha"],
        "unlisted":["CPF"]}"""
    layout = Layout(
        key="id",
        names={"id": "id", "CPF": "cpf"},
        stored=["cpf", "id"],
        hashed=["cpf"],
        hash_key="08f8dcb050f03ded",
        schema="afefa3e1c4928c35",
        validated=["id"],
        settled=["id", "cpf"],
        tracked=["cpf", "obs"],
        listed=["CPF", "id", "senha"],
        unlisted=["CPF"],
    )
    assert parse_layout(released) == layout
    assert lost(json.loads(released), as_json(layout)) == []


def test_the_progress_of_an_unfinished_load():
    released = json.loads("""{"done": [[-1, 10]], "mark": {"at": "2026-03-10T15:00:00Z",
        "clock": "2026-03-10T12:00:00", "latest": {"20": "2026-01-21T00:00:00"},
        "newest": "2026-01-21T00:00:00"}, "names": {"id": "id"}, "listed": ["credito", "id"],
        "ceiling": "2026-01-20T00:00:00", "lacking": ["obs"], "repeated": 1, "extracted": 10}""")
    newest = datetime(2026, 1, 21)
    progress = Progress(
        next_cursor=datetime(2026, 1, 20),
        names={"id": "id"},
        position=SourcePosition(datetime(2026, 3, 10, 12), MOMENT, newest, {20: newest}),
        done=[Span(-1, 10)],
        extracted=10,
        repeated=1,
        listed=["credito", "id"],
        lacking=["obs"],
    )
    assert msgspec.convert(from_stored(released), Progress, str_keys=True) == progress
    assert lost(released, as_json(progress.as_json)) == []


def test_a_webhooks_incidents():
    released = """{"incidents":[{"event":"stream_failed","scope":"a","heals":true,
        "opened_at":"2026-03-10T15:00:00Z","told_at":"2026-03-11T15:00:00Z","members":[{"client":"a",
        "stream":"titulos","since":"2026-03-10T15:00:00Z","needs_a_success":true}],
        "labels":["a/titulos","a/vendas"]}],"outbox":[["2026-03-10T15:00:00Z",{"event":"mismatch"}]],
        "changed_at":{"a":"2026-03-10T15:00:00Z"},"failed_tries":2,
        "next_try_at":"2026-03-10T15:04:00Z","leased_until":1.5}"""
    state = msgspec.json.decode(released, type=AlertState)
    [incident] = state.incidents
    assert (incident.opened_at, incident.affected[0].stream) == (MOMENT, "titulos")
    assert (state.outbox, state.failed_tries) == ([(MOMENT, {"event": "mismatch"})], 2)
    assert lost(json.loads(released), as_json(state)) == [".leased_until"]


def test_what_the_watch_remembers(instance):
    released = """{"first_seen":{"a/titulos":"2026-03-10T15:00:00Z"},
        "tries":{"a_sync_schedule/vendas":{"count":2,"last_at":"2026-03-10T15:00:00Z"}},
        "unseen_since":{"b":"2026-03-10T14:00:00Z"},"pruned_at":"2026-03-10T13:00:00Z",
        "pruned_up_to":"a run"}"""
    write_value(instance, "ixc_watch", released)
    memory = recall(instance, "ixc_watch")
    assert (memory.first_seen, memory.pruned_up_to) == ({"a/titulos": MOMENT}, "a run")
    keep(instance, "another", memory)
    assert lost(json.loads(released), json.loads(read_value(instance, "another"))) == []
