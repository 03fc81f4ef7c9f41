import os
from datetime import date
from decimal import Decimal

import pytest

from ixc_assets.errors import ConfigError
from ixc_assets_tests.harness import NEEDS_EMAIL, build_metrics, row
from ixc_assets_tests.lifecycle import add_client, run, sync
from ixc_assets_tests.metrics.business import Business

EXACT = "12345678901234567890.123456789"


@pytest.fixture
def invoices(isp):
    common = {"valor": EXACT, "obs": 'João "J"\nsecond line', "senha": "zsecret", "pwd": "zsecret"}
    isp.source.load(
        row(key, id_cliente=customer, email=email, **common)
        for key, customer, email in [(1, "1", "a@x"), (2, "1", ""), (3, "2", "zbia"), (4, "2", "")]
    )
    isp.source.add_unkeyed(row(0, id="x", id_cliente="1", email="keyless", **common))
    isp.configure(fields=list(isp.source.get(1)), types={"pwd": "bigint"})
    isp.use_schema(NEEDS_EMAIL)
    isp.sync()
    return isp


def test_the_file_is_private_exact_and_has_no_secret_or_other_customer(invoices, office):
    file = invoices.folder / "1.json"
    file.touch(0o666)
    before = set(invoices.folder.iterdir())
    exported = office.export()
    assert file.stat().st_mode & 0o777 == 0o600
    assert set(invoices.folder.iterdir()) == before
    [current], letters = exported["streams"]["titulos"].values()
    assert (current["valor"], current["obs"]) == (Decimal(EXACT), 'João "J"\nsecond line')
    assert [each["record"]["id"] for each in letters] == ["2", "x"]
    assert ("zsecret" in file.read_text(), "zbia" in file.read_text()) == (False, False)


def test_no_file_is_written_for_an_unknown_id_or_to_a_wrong_place(invoices, office):
    assert office.export(404) is None
    assert "No row of customer 404 was found" in office.said
    os.mkfifo(pipe := invoices.folder / "pipe")
    for output, message in (
        (pipe, "not a regular file"),
        (invoices.folder / "no/x", "Cannot write"),
        (invoices.folder / ("x" * 300), "Cannot write"),
    ):
        with pytest.raises(ConfigError, match=message):
            run(invoices, "customer", "export", "1", "--output", str(output))


def test_the_same_id_of_another_client_is_another_person(invoices, office):
    add_client(invoices, "outra")
    sync(invoices, "outra")
    with pytest.raises(ConfigError, match="Name one with --client"):
        office.export()
    said = office.erase("--client", "outra")
    assert "outra.titulos: 2 rows" in said
    assert "the dead letters of titulos: 1 row" in said
    assert "ixc.titulos" not in said


def test_the_metrics_rows_are_exported_without_an_earlier_holders_months(isp, office):
    business = Business(isp)
    for customer in (1, 2, 2):
        business.invoice(id_cliente=customer, id_contrato=business.contract(id_cliente=customer))
    business.use("titulos", contratos={"history": True})
    business.sync()
    business.tables["contratos"].update(3, id_cliente="1")
    business.sync()
    build_metrics(isp.client())
    exported = office.export()["streams"]
    keys = {
        name: [row["id"] for row in exported[name]["current"]]
        for name in ("fato_titulos", "fato_contratos")
    }
    assert keys == {"fato_titulos": [1], "fato_contratos": [1, 3]}
    months = [(row["id_contrato"], row["mes"]) for row in exported["fato_contratos_mes"]["current"]]
    assert (1, str(date(2025, 1, 1))) in months
    assert len([month for contract, month in months if contract == 3]) <= 1
    assert not any(name.startswith("kpi_") for name in exported)
