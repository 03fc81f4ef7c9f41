"""A condition means the same at IXC, on a listed row and on a stored one."""

from contextlib import closing

import pytest

from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.errors import ConfigError
from ixc_assets.keys import EVERY_KEY
from ixc_assets.records.matching import holds
from ixc_assets.sources.api.listing import Listing
from ixc_assets.sources.protocol import Filter
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.target.sql_conditions import Matcher
from ixc_assets_tests.harness import row, rows

COLUMNS = {
    "documento": ["Renegociação", "RENEGOCIACAO  ", "outro", "", "007", "7"],
    "liberado": ["S", "N", "s", "", "X", "N"],
    "id_carteira_cobranca": ["9", "10", "", "0", "9", "60"],
    "data_cancelamento": ["2026-03-31", "2026-04-01", "", "0000-00-00", "2026-03-30", "0026-03-31"],
    "baixa_data": [
        *("2026-03-31 00:00:00", "2026-03-31 23:59:59", "2026-04-01 00:00:00"),
        *("0000-00-00 00:00:00", "", "2026-03-30 23:59:59"),
    ],
}
MEANINGS = {
    "documento = renegociacao": [1, 2],
    "documento != Renegociação": [3, 4, 5, 6],
    "documento in OUTRO, 7": [3, 6],
    "documento != 7": [1, 2, 3, 4, 5],
    "documento >= 'p'": [1, 2],
    "documento <= '5'": [4, 5],
    "liberado = S": [1, 3],
    "liberado != N": [1, 3, 4, 5],
    "liberado in N, X": [2, 5, 6],
    "id_carteira_cobranca != 9": [2, 4, 6],
    "id_carteira_cobranca < 10": [1, 4, 5],
    "id_carteira_cobranca in 0, 60": [4, 6],
    "data_cancelamento <= 2026-03-31": [1, 5, 6],
    "data_cancelamento != 2026-03-31": [2, 5, 6],
    "data_cancelamento >= 2026-03-31 08:00": [2],
    "data_cancelamento < 2026-03-31 08:00": [1, 5, 6],
    "baixa_data <= 2026-03-31": [1, 2, 6],
    "baixa_data < 2026-03-31": [6],
    "baixa_data = 2026-03-31": [1, 2],
    "baixa_data != 2026-03-31": [3, 6],
    "baixa_data > 2026-03-31": [3],
    "baixa_data > 2026-03-31 00:00": [2, 3],
    "baixa_data in 2026-03-30, 2026-04-01, 2026-04-01 00:00": [3, 6],
}
RETYPED = {"liberado": "boolean", "id_carteira_cobranca": "text", "baixa_data": "text"}


@pytest.mark.parametrize("types", [{}, RETYPED], ids=["IXC's types", "other types"])
def test_ixc_a_listed_row_and_a_stored_row_agree(isp, types):
    isp.source.load(
        row(key, **{name: values[key - 1] for name, values in COLUMNS.items()})
        for key in range(1, 7)
    )
    isp.configure(types=types)
    isp.sync()
    isp.configure(recheck=list(MEANINGS))
    client = isp.client()
    [stream] = client.streams
    with closing(Listing(client.api, stream)) as listing, closing(connect(client)) as db:
        matcher = Matcher(
            {name: name for name in COLUMNS}, column_types(db, Table("ixc", "titulos"))
        )
        for condition, expected in zip(stream.recheck, MEANINGS.values(), strict=True):
            asked = Filter(conditions=(condition,))
            at_ixc = listing.page(EVERY_KEY, asked, None, keyless_too=False).keys
            values = enumerate(COLUMNS[condition.column], 1)
            listed = [key for key, value in values if holds(condition, value) is not False]
            stored = db.values(
                "SELECT id FROM ixc.titulos t WHERE {test} ORDER BY 1",
                test=matcher.all_of((condition,)),
            )
            assert [at_ixc, listed, stored] == [expected] * 3, str(condition)


def test_a_row_that_leaves_a_recheck_written_without_accents_is_updated(isp):
    isp.configure(recheck=["documento = Renegociacao"])
    isp.source.load(rows(3, documento="Renegociação"))
    isp.sync()
    isp.source.update(1, documento="Boleto")
    isp.pass_time(days=1)
    isp.sync()
    assert isp.column("documento")[0] == "Boleto"


def test_a_date_alone_is_the_whole_day(isp):
    opened = ["2026-03-31 18:00:00", "2026-04-01 00:00:00"]
    isp.ixc.add_table("su_oss_chamado", [row(k, data_abertura=v) for k, v in enumerate(opened, 1)])
    isp.configure(api_endpoint="su_oss_chamado", where=["data_abertura <= 2026-03-31"])
    isp.sync()
    assert isp.keys() == [1]


@pytest.mark.both_sources
def test_a_row_with_no_date_meets_no_comparison(isp):
    dates = ["2026-01-05", "0000-00-00", "", "2026-03-09"]
    isp.source.load(row(key, data_cancelamento=day) for key, day in enumerate(dates, 1))
    isp.configure(where=["data_cancelamento <= 30 days ago"])
    assert (isp.sync().mismatch, isp.keys()) == (None, [1])
    assert "no value in `data_cancelamento`: 2." in isp.told()


@pytest.mark.empty_database
def test_check_and_the_first_load_say_how_many_empty_values_are_left_out(isp):
    isp.source.load(row(k, id_carteira_cobranca=[None, "9", "1"][k % 3]) for k in range(1, 31))
    isp.configure(where=["id_carteira_cobranca != 9"])
    said = "no value in `id_carteira_cobranca`: 10."
    assert any(said in finding.detail for finding in check_client(isp.client()))
    assert (isp.sync().table_rows, said in isp.told()) == (10, True)
    isp.sync(full=True)
    assert said not in isp.told()


@pytest.mark.parametrize("setting", ["where", "recheck", "--where"])
def test_a_text_column_is_not_compared_with_a_number(isp, setting):
    isp.ixc.add_table("cliente", rows(3, numero="60"))
    isp.configure(api_endpoint="cliente", types={"numero": "bigint"})
    isp.sync()
    isp.configure(**({} if setting == "--where" else {setting: ["numero <= 500"]}))
    with pytest.raises(ConfigError, match="`numero` is a text column"):
        isp.sync(where=("numero <= 500",) if setting == "--where" else ())


@pytest.mark.parametrize("other", ["60", "1000"], ids=["is left out", "is let in"])
def test_a_text_column_outside_the_catalog_is_known_by_what_ixc_lists(isp, other):
    isp.source.load([row(1, andar="100"), row(2, andar=other)])
    isp.configure(where=["andar <= 500"])
    with pytest.raises(ConfigError, match="`andar` is a text column"):
        isp.sync()
    isp.source.types["andar"] = "bigint"
    assert isp.sync().table_rows == (2 if other == "60" else 1)


def test_a_reference_that_the_catalog_stores_as_text_is_compared_as_a_number(isp):
    loans = [row(key, filial_id=str(key)) for key in range(1, 13)]
    isp.ixc.add_table("cliente_contrato_comodato", loans).types["filial_id"] = "bigint"
    isp.more_endpoints = [{"name": "comodatos", "where": ["filial_id >= 2"]}]
    isp.configure()
    assert isp.sync(1).table_rows == 11


@pytest.mark.parametrize("kind", ["numeric", "text"])
def test_two_spellings_of_one_number_count_a_row_once(isp, kind):
    isp.source.types["peso"] = kind
    isp.source.load(row(key, peso=value) for key, value in enumerate(["1", "1.0", "2"], 1))
    isp.configure(where=["peso in 1, 1.0"])
    assert (isp.sync().mismatch, isp.keys()) == (None, [1, 2])
