"""Months of random events. Set `METRIC_SEEDS=15` for a longer test with other seeds."""

import os
from collections import Counter, defaultdict
from datetime import date
from itertools import pairwise
from random import Random

import pytest

from ixc_assets.catalog.metrics import METRICS
from ixc_assets_tests.metrics.answers import Ixc, grouped, month_of, total
from ixc_assets_tests.metrics.business import STREAMS
from ixc_assets_tests.metrics.events import ORDINARY, RESTATING, WAYS_TO_RETURN, Events

SEEDS = range(int(os.environ.get("METRIC_SEEDS", "1")))
TABLES = [name for name, metric in METRICS.items() if not metric.is_memory]
ROW_FOR_ROW = ["contratos", "titulos", "recebimentos", "ordens_servico"]


def nights(rng):
    """All others are missed. February closes late, and no run sees April, so March cannot close."""
    yield date(2023, 12, rng.randint(20, 31))
    yield from (date(2024, 1, 1), date(2024, 1, rng.randint(10, 31)), date(2024, 2, 1))
    yield date(2024, 3, rng.randint(6, 20))
    yield from (date(2024, 5, rng.randint(1, 20)), date(2024, 6, 1))


@pytest.mark.both_sources
@pytest.mark.parametrize("seed", SEEDS)
def test_every_table_agrees_with_python_and_keeps_the_rules(business, source_name, seed):
    rng = Random(f"{source_name} {seed}")
    settings = {"max_deletes": "100%", "keep_deleted": source_name == "api"}
    business.use(*STREAMS, **dict.fromkeys(ROW_FOR_ROW, settings))
    if source_name == "mariadb":
        business.use(recebimentos=settings | {"table": "fn_areceber_baixas"})
    events, earlier, values = Events(business, rng, date(2023, 11, 20)), None, defaultdict(set)
    for number, today in enumerate(nights(rng)):
        events.bill(Ixc(business, last_run := events.day))
        events.live_until(today, ORDINARY + (RESTATING if number not in (3, 5) else []))
        business.run(today, *METRICS)
        found = {name: business.table(name) for name in TABLES}
        expected = events.ledger.run(Ixc(business, today))
        for name in TABLES:
            wrong = differences(name, found[name], expected[name])
            assert not wrong, f"{name} on {today}: {wrong}"
            for row in found[name]:
                for figure in METRICS[name].figures:
                    values[name, figure].add(row[figure])
        check_every_row_is_accounted_for(business, found)
        check_every_month_adds_up(found)
        check_all_count_the_same_contracts(found, today)
        if earlier:
            check_the_past_stays(earlier, found, month_of(last_run), events.restated)
        earlier = found

    kinds = [*ORDINARY, *RESTATING, *WAYS_TO_RETURN, "cancel_again"]
    assert [kind for kind in kinds if not events.happened[kind]] == []
    assert [key for key, seen in values.items() if len(seen - {None}) < 2] == [
        ("fato_contratos", "preco_incompleto")
    ]


def differences(name, found, expected):
    """The rows that only one side has. A row is beside its twin, with the columns that differ."""
    columns = list(METRICS[name].own_columns)
    ours, theirs = (
        Counter(tuple(r[c] for c in columns) for r in rows) for rows in (found, expected)
    )
    sides = [("found", *row) for row in ours - theirs] + [("expected", *r) for r in theirs - ours]
    twins = grouped(sides, lambda row: row[1 : 1 + (len(METRICS[name].key) or 1)])
    return [
        (key, {c: v for c, *v in zip(["", *columns], *rows, strict=True) if len({*v}) > 1} or rows)
        for key, rows in twins.items()
    ]


def check_every_row_is_accounted_for(business, found):
    for stream in ROW_FOR_ROW:
        rows = found[f"fato_{stream}"]
        assert [row["id"] for row in rows] == business.tables[stream].keys()
        assert all(row["situacao"] for row in rows)
    for stream, label, summary, code in (
        ("contratos", "Situação desconhecida", "kpi_contratos", "unknown_status"),
        ("contratos", "Sem data de ativação", "kpi_contratos", "undated_rows"),
        ("contratos", "Sem data de encerramento", "kpi_contratos", "undated_rows"),
        ("titulos", "Situação desconhecida", "kpi_faturamento", "unknown_status"),
        ("titulos", "Sem vencimento", "kpi_inadimplencia", "undated_rows"),
        ("titulos", "Sem saldo", "kpi_faturamento", "undated_rows"),
        ("recebimentos", "Sem data", "kpi_recebimentos", "undated_rows"),
        ("recebimentos", "Data futura", "kpi_recebimentos", "future_rows"),
        ("ordens_servico", "Sem data de fechamento", "kpi_ordens_servico", "undated_rows"),
        ("ordens_servico", "Data futura", "kpi_ordens_servico", "future_rows"),
    ):
        if count := sum(row["situacao"] == label for row in found[f"fato_{stream}"]):
            notes = found[summary][-1]["_notes"] or ()
            assert (stream, code, count) in {(n["stream"], n["code"], n["count"]) for n in notes}


def check_every_month_adds_up(found):
    for last, row in pairwise([{"ativos": 0}, *found["kpi_contratos"]]):
        change = row["ativacoes"] + row["reativacoes"] - row["cancelamentos"]
        assert last["ativos"] + change == row["ativos"]
    for last, row in pairwise(found["kpi_movimento_mrr"]):
        assert row["inicial"] == last["final"]
        if None not in (row["inicial"], row["final"]):
            gains = [row[name] for name in ("novos", "reativados", "aumentos")]
            assert row["inicial"] + sum(gains) - row["reducoes"] - row["perdidos"] == row["final"]
            assert min(*gains, row["reducoes"], row["perdidos"]) >= 0
    for row in found["kpi_faturamento"]:
        undated = (
            each
            for each in found["fato_titulos"]
            if not each["data_pagamento"]
            and month_of(each["data_vencimento"] or date.max) == row["mes"]
        )
        paid = row["pago_em_dia"] + row["pago_com_atraso"] + total(undated, "valor_quitado")
        assert paid + row["em_aberto"] == row["faturado"]
    by_month = grouped(found["fato_contratos_mes"], lambda row: row["mes"])
    for counts, money in zip(found["kpi_contratos"], found["kpi_movimento_mrr"], strict=True):
        for place in ("id_filial", "id_cidade"):
            parts = grouped(by_month[counts["mes"]], lambda row, place=place: row[place]).values()
            assert sum(map(len, parts)) == counts["ativos"]
            if money["final"] is not None:
                assert sum(total(part, "mrr") for part in parts) == money["final"]


def check_all_count_the_same_contracts(found, today):
    active = {row["id"] for row in found["fato_contratos"] if row["ativo"]}
    periods = [row for row in found["fato_contratos_periodos"] if row["situacao"] == "Ativo"]
    this_month = [row for row in found["fato_contratos_mes"] if row["mes"] == month_of(today)]
    for rows in (periods, this_month):
        assert sorted(row["id_contrato"] for row in rows) == sorted(active)
    snapshot = [row for row in found["kpi_mrr"] if row["dia"] == today]
    assert total(snapshot, "contratos") == found["kpi_contratos"][-1]["ativos"] == len(active)
    assert total(snapshot, "mrr") == found["kpi_movimento_mrr"][-1]["final"]


def check_the_past_stays(earlier, found, month, restated):
    """The months before the one in which the last run was."""
    summaries = [] if restated else ["kpi_contratos", "kpi_churn", "kpi_movimento_mrr"]
    for name in ["fato_contratos_mes", *summaries]:
        columns = [column for column in METRICS[name].own_columns if "no_ixc" not in column]
        before, after = (
            Counter(
                tuple(row[column] for column in columns)
                for row in tables[name]
                if row["mes"] < month and row.get("id_contrato") not in restated
            )
            for tables in (earlier, found)
        )
        assert before == after, name
        assert before
