import json
import re

import pytest
from typer.testing import CliRunner

from ixc_assets import catalog
from ixc_assets.cli.app import app
from ixc_assets.config import load_config
from ixc_assets.errors import ConfigError


def spelled(entry):
    return {name for of in (*entry.columns.values(), *entry.table_columns.values()) for name in of}


@pytest.fixture
def streams(tmp_path):
    path = tmp_path / "clients.yml"
    path.write_text(
        f"isp:\n  api: {{base_url: ixc.example.com, token: '6:{'ab12' * 16}'}}\n"
        f"  endpoints: [{', '.join(catalog.entries())}]\n"
    )
    return load_config(path).clients["isp"].streams


def test_every_catalog_name_is_a_whole_entry_with_a_safe_default(streams):
    assert len(streams) == 42
    assert not [
        stream.name for stream in streams if stream.entry.large and stream.strategy == "full"
    ]
    assert [stream.name for stream in streams if not stream.full_schedule] == ["conexoes"]
    for stream in streams:
        known = spelled(stream.entry)
        assert {stream.pk_column, *stream.entry.personal, *(stream.fields or ())} <= known
        assert {condition.column for condition in stream.recheck} <= known
        assert not catalog.is_action(stream.api_endpoint)


def test_what_the_catalog_says_of_columns_names_real_ones():
    entries = catalog.entries()
    for entry in entries.values():
        known = spelled(entry)
        marked = {*entry.branches, *entry.indexed, *entry.references, *entry.codes}
        marked |= {*entry.enums, *entry.yes_or_no}
        assert marked <= set(map(str.lower, entry.fields or known))
        assert all(entries[stream].pk_column == "id" for stream in entry.references.values())
        assert all(type(code) is str for codes in entry.codes.values() for code in codes)
        assert all(type(code) is str for codes in entry.enums.values() for code in codes)
        assert not {*entry.codes, *entry.enums} & set(entry.yes_or_no)
        for column, labels in entry.portuguese_labels.items():
            assert labels.keys() <= entry.codes[column].keys()
        assert not entry.references.keys() & entry.codes.keys()
        described = (
            entry.references,
            entry.codes,
            entry.enums,
            entry.yes_or_no,
            entry.table_columns,
        )
        assert bool(entry.credit) == any(described)


def test_references_and_codes_read_as_comments():
    invoices = catalog.entries()["titulos"]
    assert invoices.comment_on("id_cliente") == "Refers to clientes.id. An absent reference is 0."
    assert invoices.comment_on("status").startswith(
        "Codes: A = A receber (open); R = Recebido (received);"
    )
    assert invoices.comment_on("liberado").startswith("Codes: S = released;")
    assert invoices.comment_on("estornado") == "Codes: S = yes; N = no."
    assert invoices.comment_on("pix_status") == "Codes: A, C (meaning not known)."
    contracts = catalog.entries()["contratos"]
    assert contracts.comment_on("status_internet").endswith("signature); CE (meaning not known).")
    assert invoices.comment_on("valor") is None
    assert "(classified by an AI model), from: IXC's Postman collection" in invoices.table_comment


@pytest.mark.parametrize(
    "action",
    [
        *("faturar_pedido_os", "validar_finalizar_saida", "renegociar_selecionados"),
        *(
            "adicionar_titulo_renegociacao",
            "reenviar_link_assinatura_digital",
            "fn_areceber_altera",
        ),
    ],
)
def test_an_action_is_not_mistaken_for_a_listing(action):
    assert catalog.is_action(action)


def test_streams_lists_the_catalog_or_explains_one_stream():
    def streams(*arguments):
        return CliRunner().invoke(app, ["streams", *arguments], catch_exceptions=False).stdout

    assert re.search("ordens_servico +su_oss_chamado +delta", streams())
    assert [entry["name"] for entry in json.loads(streams("--json"))] == list(catalog.entries())
    assert re.search(r"id_cliente +bigint +Refers to clientes\.id", streams("contratos"))
    assert "CA = Bloqueio Automático (blocked automatically)" in streams("contratos")
    assert re.search(r"xml_nf +text \* +Personal data", streams("vendas"))
    assert re.search(r"chave_recebimento +text \* +This is a secret", streams("recebimentos"))
    assert json.loads(streams("fn_areceber", "--json"))["codes"]["status"]["A"] == "open"
    with pytest.raises(ConfigError, match="Did you mean `titulos`"):
        streams("titulo")
