"""The manual's queries give the right answers."""

from datetime import date, datetime
from decimal import Decimal

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.metrics.notes import NoteCode
from ixc_assets_tests.metrics.test_contracts import DECEMBER, NOVEMBER, cancelled
from ixc_assets_tests.project.manual import PAGES
from ixc_assets_tests.project.test_docs import blocks


def test_each_query_of_the_manual_answers_its_question(business):
    business.add_lookups()
    business.edit("planos_produtos", 1, valor_unit="85.10")
    business.use(*business.tables)
    for customer in (1, 1, 2, 2, 2, 3):
        business.contract(id_cliente=customer)
    business.contract(id_cliente=3, isentar_contrato="S", data_ativacao="2025-02-01")
    for contract, amount in ((1, 100), (2, 100), (6, 90)):
        business.paid_invoice("2025-11-10", "2025-11-20", amount, id_contrato=contract)
    for contract, amount in ((1, 20), (3, 500), (6, 40)):
        business.invoice(data_vencimento="2025-11-25", valor_aberto=amount, id_contrato=contract)
    for invoice in (1, 2, 2):
        business.add("recebimentos", id_receber=invoice)
    business.add("ordens_servico")
    business.add("ordens_servico", status="A", data_abertura="2025-02-10 09:00:00")
    business.run(date(2025, 11, 30), "kpi_movimento_mrr")
    business.edit("contratos", 2, 3, 4, **cancelled("2025-12-01"))
    business.edit("contratos", 5, **cancelled("2025-12-01", reason=2))
    business.run(DECEMBER, "kpi_movimento_mrr")
    business.add("contratos_acrescimos", id_contrato=6, valor=30)
    business.run(date(2025, 12, 5), *METRICS)

    queries = (each.replace("minha_empresa.", "ixc.") for each in blocks("sql", "metrics.md"))
    assert [[tuple(row.values()) for row in business.isp.sql(each)] for each in queries] == [
        [("Bom Jesus", "SC", 2), ("Bom Jesus", "RS", 1)],
        [(Decimal("76.67"),)],
        [(6, 2)],
        [(850, 290)],
        [(DECEMBER, 600, 0, 0, 30, 0, 400, 230), (NOVEMBER, *[None] * 6, 600)],
        [(3, 6, 40, 10), (1, 1, 20, 10)],
        [(1, "Instalação", datetime(2025, 2, 10, 9))],
        [(1, "Fibra 300", 100, 120)],
        [(2, 100, 200)],
    ]


def test_the_manual_names_every_table_and_every_note():
    manual = PAGES["metrics.md"].read_text()
    assert [name for name in (*METRICS, *NoteCode) if f"`{name}`" not in manual] == []
