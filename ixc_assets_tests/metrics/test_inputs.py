"""A config may change what a stream's columns mean. That gives null, and never another figure."""

from datetime import date

import pytest

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.common import PRICE_STREAMS
from ixc_assets.errors import IxcAssetsError
from ixc_assets.simulator import faults
from ixc_assets_tests.metrics.answers import pick
from ixc_assets_tests.metrics.test_contracts import cancelled

TODAY = date(2025, 2, 28)
SUMMARIES = [name for name in METRICS if name.startswith("kpi_")]
ADJUSTMENT = "id_contrato id_vd_contrato_produtos valor percentual data_validade"
READ_BY_0_3_0 = {
    "contratos": "status status_internet id_vd_contrato data_ativacao data_acesso_desativado "
    "data_cancelamento data_negativacao motivo_cancelamento",
    "motivos_cancelamento": "motivo considerar_churn",
    "planos": "nome",
    "planos_produtos": "id_vd_contrato id_contrato qtde valor_unit",
    "contratos_descontos": ADJUSTMENT,
    "contratos_acrescimos": ADJUSTMENT,
    "titulos": "status valor_aberto data_vencimento liberado estornado titulo_renegociado id_contrato",
    "recebimentos": "data tipo_lanc tipo_recebimento credito valor_liquido_recebido",
    "ordens_servico": "status data_fechamento data_abertura id_assunto id_tecnico",
    "assuntos": "assunto",
    "funcionarios": "funcionario",
}
NAMES_AND_PLACES = {
    "planos": ["plano"],
    "filiais": ["filial"],
    "vendedores": ["vendedor"],
    "estados": ["uf"],
    "cidades": ["cidade", "uf"],
    "clientes": ["id_cidade", "cidade", "uf"],
    "assuntos": ["assunto", "no_prazo"],
    "funcionarios": ["tecnico"],
}
PLACES = ["clientes", "cidades", "estados"]


@pytest.fixture(autouse=True)
def small_isp(business):
    business.add_lookups()
    business.contract(id_vendedor=1, status_internet="CA")
    business.contract(isentar_contrato="S")
    business.contract(**cancelled("2025-02-03"))
    business.contract(**cancelled("2025-02-03", reason=2))
    business.add("contratos_descontos", id_contrato=1, valor="4.70")
    business.add("contratos_acrescimos", id_contrato=1, percentual="10.00")
    business.invoice(data_vencimento="2025-02-10", valor_aberto="33.10")
    business.invoice(data_vencimento="2025-02-10", estornado="S")
    business.add("recebimentos", id_receber=business.paid_invoice("2025-02-03"))
    business.add("ordens_servico")


def schema(business, columns):
    """The settings of a stream whose validation schema changes only these columns."""
    business.isp.use_schema(
        "from typing import Annotated\nclass Schema(BaseModel):\n"
        "    model_config = ConfigDict(extra='allow')\n    id: int\n"
        + "".join(f"    {name}: {kind}\n" for name, kind in columns.items())
    )
    return {"stream": business.isp.endpoint["stream"]}


def changed(expression, kind="str"):
    return f"Annotated[{kind}, BeforeValidator(lambda v: {expression})]"


def figures(business, *names):
    business.run(TODAY, *names, accept_erasure=True)
    return {
        name: sorted(business.table(name, ", ".join(METRICS[name].own_columns)), key=str)
        for name in names
    }


def test_a_change_of_type_changes_no_figure(business):
    streams = ["contratos", "planos_produtos", "titulos", "recebimentos", "ordens_servico"]
    business.use(*READ_BY_0_3_0)
    expected = figures(business, *SUMMARIES)
    flag, moment = changed("v == 'S'", "bool"), "datetime | None"
    retyped = {
        "contratos": {"isentar_contrato": flag, "data_ativacao": moment, "id_vd_contrato": "str"},
        "planos_produtos": {"valor_unit": "float", "qtde": "float", "id_contrato": "float"},
        "titulos": {"valor_aberto": "float", "valor": "str", "estornado": flag, "liberado": flag}
        | {"data_vencimento": moment},
    }
    business.use(
        **{name: schema(business, columns) for name, columns in retyped.items()},
        recebimentos={"types": {"credito": "text", "data": "timestamp", "cancelamento": "boolean"}},
        ordens_servico={"types": {"data_abertura": "text", "id_assunto": "numeric"}},
    )
    business.sync(*streams, accept_erasure=True)
    assert business.isp.types()["estornado"] == "bool"
    assert figures(business, *SUMMARIES) == expected


def test_a_schema_that_changes_a_meaning_gives_null(business):
    translated = changed("{'A': 'Ativo', 'I': 'Inativo'}.get(v, v)")
    zero = changed("0", "Decimal")
    business.use(
        "contratos_descontos",
        "contratos_acrescimos",
        contratos=schema(business, {"status": translated}),
        planos_produtos=schema(business, {"valor_unit": zero}),
        titulos=schema(business, {"valor_aberto": zero}),
        recebimentos=schema(business, {"tipo_lanc": changed("v.lower()")}),
        ordens_servico=schema(business, {"status": changed("v.lower()")}),
    )
    for name, built in business.run(TODAY, *set(SUMMARIES) - {"kpi_churn"}).items():
        if name in SUMMARIES:
            known = {
                f
                for row in business.table(name)
                for f in METRICS[name].figures
                if row[f] is not None
            }
            assert known == ({"faturado"} if name == "kpi_faturamento" else set()), name
            assert any(note.makes_null for note in built.notes), name


@pytest.mark.parametrize(
    ("stream", "change", "table", "figure"),
    [
        ("planos_produtos", {"valor_unit": changed("0", "Decimal")}, "kpi_mrr", "mrr"),
        ("contratos_descontos", {"valor": changed("0", "Decimal")}, "kpi_mrr", "mrr"),
        ("contratos_servicos", {"valor_total": changed("0", "Decimal")}, "kpi_mrr", "mrr"),
        ("contratos_servicos", {"status": changed("v.lower()")}, "kpi_mrr", "mrr"),
        ("contratos", {"isentar_contrato": changed("v.lower()")}, "kpi_mrr", "mrr"),
        ("contratos", {"status_internet": changed("v.lower()")}, "kpi_mrr", "mrr_bloqueado"),
        ("contratos", {"status": changed("v.replace('I', 'Inativo')")}, "kpi_contratos", None),
        ("contratos", "data_acesso_desativado data_cancelamento", "kpi_contratos", "cancelamentos"),
        ("titulos", {"estornado": changed("v.lower()")}, "kpi_inadimplencia", "valor"),
        ("titulos", "valor_aberto", "kpi_inadimplencia", "valor"),
        ("recebimentos", {"credito": changed("0", "Decimal")}, "kpi_recebimentos", "valor"),
        ("recebimentos", {"id_receber": changed("0", "int")}, "kpi_recebimentos", "valor"),
    ],
)
def test_one_column_without_its_meaning_gives_null_or_a_note(
    business, stream, change, table, figure
):
    business.add("contratos_servicos", id_contrato=1, valor_total=5)
    if table == "kpi_mrr":
        business.use("contratos", *PRICE_STREAMS)
    settings = {"exclude": change.split()} if isinstance(change, str) else schema(business, change)
    business.use(**{stream: settings})
    notes = business.run(TODAY, table)[table].notes
    assert stream in {note.stream for note in notes}
    if figure:
        assert set(business.table(table, figure)) == {(None,)}


def remove(business, name):
    del business.endpoints[name]
    business.use()


def pause(business, name):
    business.use(**{name: {"enabled": False}})


def fail(business, name):
    business.isp.ixc.intercept = lambda request: faults.server_error()
    with pytest.raises(IxcAssetsError):
        business.sync(name)
    business.isp.ixc.intercept = None


def leave_overdue(business, name):
    statement = (
        "UPDATE etl.stream_runs SET finished_at = now() - interval '9 days' WHERE stream = %s"
    )
    business.isp.sql(statement, name)


MISHAPS = [remove, pause, fail, leave_overdue]


@pytest.mark.parametrize("stream", NAMES_AND_PLACES)
def test_a_stream_of_names_or_places_gives_null_only_in_its_own_columns(business, stream):
    def first_row():
        business.build(f"fato_{counted}", today=TODAY)
        return business.table(f"fato_{counted}")[0] | {"_synced_at": None}

    counted = "ordens_servico" if stream in ("assuntos", "funcionarios") else "contratos"
    business.isp.api["max_retries"] = 0
    business.edit("ordens_servico", 1, id_assunto=2)
    business.use(counted, stream, *(PLACES if stream in PLACES else ()))
    business.sync()
    usual, own = first_row(), NAMES_AND_PLACES[stream]
    assert all(usual[name] for name in own)
    for mishap in MISHAPS:
        mishap(business, stream)
        assert first_row() == usual | dict.fromkeys(own), mishap
        business.use(stream)
        business.sync(stream)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_streams_that_only_name_place_or_check_mrr_do_not_stop_it(business, mishap):
    optional = ["titulos", "planos", "clientes", "motivos_cancelamento"]
    business.isp.api["max_retries"] = 0
    business.use("contratos", *PRICE_STREAMS, "contratos_servicos", *optional)
    business.sync()
    for name in optional:
        mishap(business, name)
    built = business.build("kpi_mrr", today=TODAY)
    assert business.table("kpi_mrr", "plano, contratos, mrr::text") == [(None, 2, "99.58")]
    assert [note.figures for note in built.notes] == [("plano",)]


@pytest.mark.parametrize("has_fields", [False, True])
def test_a_config_of_0_3_0_still_gives_its_metrics(business, has_fields):
    fields = {name: {"fields": ["id", *each.split()]} for name, each in READ_BY_0_3_0.items()}
    of_init = [*READ_BY_0_3_0, *PLACES, "filiais"]
    business.use(*of_init, **fields if has_fields else pick(fields, "funcionarios"))
    business.run(TODAY, *METRICS)
    for name, columns, expected in (
        ("kpi_contratos", "ativacoes, cancelamentos, churn, negativados, ativos", (0, 2, 1, 0, 2)),
        ("kpi_churn", "motivo, cancelamentos, churn", ("Preço", 1, 1)),
        ("kpi_mrr", "plano, contratos, mrr_bloqueado::text", ("Fibra 300", 2, "99.58")),
        ("kpi_inadimplencia", "titulos, valor_contratos_ativos::text", (1, "33.10")),
        ("kpi_recebimentos", "forma, valor, valor_liquido", ("Boleto", 100, 100)),
        ("kpi_ordens_servico", "tecnico, ordens, mediana_horas", ("Ana Lima", 1, 2)),
    ):
        assert expected in business.table(name, columns), name
    assert ("column_ignored" in business.notes("kpi_mrr")) == has_fields
