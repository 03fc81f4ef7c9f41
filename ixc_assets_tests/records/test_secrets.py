import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ixc_assets.catalog import entry_for
from ixc_assets.records.embedded import MAX_QUOTINGS, without_secrets
from ixc_assets.records.privacy import is_secret

UNKNOWN = entry_for("nova_tabela")
SECRET = """privatekey privateKey accesskey AccessKeyId secretkey sshkey wpa2key api-key cvv cartao_cvc
cvv2 codigo_seguranca snmp_community snmpCommunity comunidade_snmp passphrase Authorization jwt
credentials pin sim_pin puk otp"""
HARMLESS = """id comunidade secretaria chave_pix keywords monkey passo passaporte ping cor_do_pino
seguranca id_autorizacao hotpoint"""


def scrub(text):
    return without_secrets(text, lambda name: is_secret(name, UNKNOWN))


def test_a_secret_is_known_by_its_name():
    assert [name for name in SECRET.split() if not is_secret(name, UNKNOWN)] == []
    assert [name for name in HARMLESS.split() if is_secret(name, UNKNOWN)] == []


def test_the_fields_in_ixcs_log_are_a_secret():
    assert is_secret("campos", entry_for("ixc_logs"))
    assert is_secret("Campos", entry_for("IXC_logs"))
    assert not is_secret("campos", UNKNOWN)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ('{"senha":"x"}', "{}"),
        (
            '{ "a" : 1.10, "senha" : {"b": ["}"]}, "c": "\\u00e3" }',
            '{ "a" : 1.10, "c": "\\u00e3" }',
        ),
        ('{"a":1,"cvv":1,"token":2}', '{"a":1}'),
        ('{"\\u0073enha":"x"}', "{}"),
        ('cabo 5" [ok] {"token":"x"} e {"pwd":"y","a":1}.', 'cabo 5" [ok] {} e {"a":1}.'),
        ('{"a":1,"senha":"cut sho', '{"a":1'),
        ('{"a":"{\\"senha\\":\\"x\\",\\"b\\":\\"\\u00', '{"a":"{\\"b\\":\\""'),
        ('"{\\"senha\\":\\"x\\"}"', '"{}"'),
        ('["{\\u0022senha\\u0022:1}"]', '["{}"]'),
        ('{"a":' * 50_000 + '{"senha":1}', '{"a":' * 50_000 + "{}"),
    ],
    ids=lambda text: text[:20],
)
def test_a_secret_is_cut_out_and_the_rest_keeps_its_spelling(text, kept):
    assert scrub(text) == kept


@pytest.mark.parametrize(
    "text",
    [
        '{"campo": "senha"}',
        'Olá {nome}, a "senha": mudou',
        '["senha", {"a\\\\": 1}]',
        '}{"' * 50_000,
        '[{"key": "cor", "value": "azul"}, {"Chave": "tipo de conexão", "VALOR": null}]',
        '[{"name": "senha"}, {"value": "x"}]',
        '{"name": "senha", "b": {"value": "x"}}',
        '{"nome": "Chave Pix", "descricao": "Troca de senha", "valor": 10}',
        '{"nome": "Maria Chaves", "valor": "10"}',
        '{"tipo": "certificado", "valor_total": 9, "valor_desconto": 1}',
        '{"path": "/api/token", "content_type": "json"}',
    ],
    ids=lambda text: text[:20],
)
def test_text_with_no_secret_is_untouched(text):
    assert scrub(text) is text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            '[{"key": "cor", "value": "azul"}, {"key": "senha", "value": "x"}]',
            '[{"key": "cor", "value": "azul"}, {"key": "senha"}]',
        ),
        ('{"Value": ["x"], "KEY": "Senha"}', '{"KEY": "Senha"}'),
        ('{"chave": "token", "valor": "x", "a": 1}', '{"chave": "token", "a": 1}'),
        ('{"campo": "API Key", "valor": "x"}', '{"campo": "API Key"}'),
        ('{"chave": "sk_live_ABC123", "valor": "99.90"}', '{"valor": "99.90"}'),
        ('{"key": 123456, "value": 10}', '{"value": 10}'),
        ('{"name": "\\u0073enha", "value": "x"}', '{"name": "\\u0073enha"}'),
        ('{"campo": "senha", "valor_antigo": "x", "newValue": "y"}', '{"campo": "senha"}'),
        ('{"attribute": "User-Password", "value": "x"}', '{"attribute": "User-Password"}'),
        (
            '{"ParameterName": "WLAN.1.PSK", "ParameterValue": "x"}',
            '{"ParameterName": "WLAN.1.PSK"}',
        ),
        (
            '{"key": "a", "value": {"key": "pin", "value": 1}}',
            '{"key": "a", "value": {"key": "pin"}}',
        ),
        (json.dumps(['{"name": "senha", "value": "x"}']), json.dumps(['{"name": "senha"}'])),
        ('[{"key": "senha", "value": "cut sho', '[{"key": "senha"'),
        ('{"key": "x"}', "{}"),
        ('{"key": "x", "a": {"value": 1}}', '{"a": {"value": 1}}'),
        ('{"key": {"d": "x"}, "value": 1}', '{"value": 1}'),
        ('{"chave": "x", "valor_total": 1}', '{"valor_total": 1}'),
        ('{"api_key": "x", "value": 1}', '{"value": 1}'),
    ],
)
def test_a_label_stays_beside_its_value_and_the_value_of_a_secret_goes(text, kept):
    assert scrub(text) == kept


def test_a_secret_nested_deeper_than_the_limit_is_removed_too():
    text = '{"senha": "canary"}'
    for _ in range(MAX_QUOTINGS + 2):
        text = json.dumps({"a": text})
        assert "canary" not in scrub(text)


class Quoted(list):
    """Its one item is JSON that sits in a string."""


def written(value, drop, indent):
    if isinstance(value, Quoted):
        return json.dumps(written(value[0], drop, indent), indent=indent)
    if isinstance(value, list):
        return [written(item, drop, indent) for item in value]
    if isinstance(value, dict):
        return {k: written(v, drop, indent) for k, v in value.items() if k not in drop}
    return value


def parsed(value):
    if isinstance(value, list):
        return list(map(parsed, value))
    if isinstance(value, dict):
        return {key: parsed(item) for key, item in value.items()}
    try:
        return ("quoted", parsed(json.loads(value)))
    except (TypeError, ValueError):
        return value


NOISE = st.text('{}[]",:\\ã\n', max_size=5)
KEYS = st.sampled_from(["senha", "apiKey", "a", "b"]) | NOISE
VALUES = st.recursive(
    st.none() | st.integers() | NOISE,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(KEYS, inner, max_size=4)
        | inner.map(lambda value: Quoted([value]))
    ),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.dictionaries(KEYS, VALUES, max_size=4), st.sampled_from([None, 1]))
def test_what_is_left_is_the_same_json_without_its_secrets(value, indent):
    sent = json.dumps(written(value, (), indent), indent=indent)
    assert parsed(json.loads(scrub(sent))) == parsed(written(value, ("senha", "apiKey"), indent))
