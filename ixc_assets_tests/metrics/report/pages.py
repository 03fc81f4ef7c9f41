"""Rows of the metrics' tables, for the cases that would take months to simulate, and a page's text."""

import html
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.metrics.report.data import MetricData
from ixc_assets.metrics.report.months import last_months
from ixc_assets.metrics.report.reading import unread_client

ZONE = ZoneInfo("America/Sao_Paulo")
NOW = datetime(2026, 3, 10, 9, tzinfo=ZONE)
TODAY = NOW.date()
MARCH, FEBRUARY = date(2026, 3, 1), date(2026, 2, 1)
BY_NAME = {metric.name: metric for metric in METRICS}
HOSTILE = "<script>alert(1)</script> $x^{2$ & \\frac \x07 🚀 " + "Larguíssimo" * 9


def stored(name, rows, synced=TODAY, today=TODAY):
    """A column that a row leaves out is null."""
    metric = BY_NAME[name]
    rows = sorted(rows, key=lambda row: row[metric.period])

    def whole(row):
        as_of = datetime.combine(row["dia"] if metric.is_snapshot else synced, time(3), ZONE)
        return dict.fromkeys(metric.columns) | {"_as_of": as_of} | row

    return MetricData(metric, today, [whole(row) for row in rows], rows[0][metric.period])


def client(*metrics, today=TODAY):
    return {**unread_client(today), **{data.metric.name: data for data in metrics}}


def note(code, stream, *figures, column=None, count=None):
    return {"code": code, "stream": stream, "figures": figures, "column": column, "count": count}


def days(first, last):
    return [first + timedelta(offset) for offset in range((last - first).days + 1)]


def large_isp(kinds=40, size=1, synced=TODAY):
    """Millions of reais, many of everything, awkward names, gaps and distortions."""
    months = last_months(synced, 24)
    names = {
        key: HOSTILE if key == 1 else f"Fibra Residencial {key}00 Mega"
        for key in range(1, kinds + 1)
    }
    snapshots = [d for d in days(date(2025, 10, 20), synced) if d.month != 12 or d.day in (1, 15)]
    where = [note("where", "titulos", "valor", "valor_contratos_ativos")]

    def money(amount):
        return round(Decimal(amount * size), 2)

    contracts = [
        {"mes": month, "ativacoes": (1500 + at * 37 % 400) * size, "cancelamentos": 900 * size}
        | {"churn": 700 * size, "negativados": at, "ativos": (100_000 + 800 * at) * size}
        | {"taxa_churn": Decimal(70 + at * 7 % 23 + size) / 10_000}
        for at, month in enumerate(months)
    ]
    reasons = [
        {"mes": month, "id_motivo": key, "motivo": name, "cancelamentos": 300 // key}
        | {"churn": 300 // key * (key != 3)}
        for month in months
        for key, name in names.items()
    ]
    plans = [
        {"dia": day, "id_plano": key, "plano": name, "contratos": 30_000 // key}
        | {"mrr": money((2_800_000 + 2_000 * at) / key), "mrr_bloqueado": money(310_000 / key)}
        | {"contratos_bloqueados": 2_000 // key}
        for at, day in enumerate(snapshots)
        for key, name in names.items()
    ]
    debt = [
        {"dia": day, "faixa": age, "titulos": 31_000, "titulos_contratos_ativos": 12_000}
        | {"valor": money(2_900_000 + 20_000 * ((day.day - 11) % 30)), "_notes": where}
        | {"valor_contratos_ativos": money(1_100_000)}
        for day in snapshots
        for age in ("01-30", "31-60", "61-90", "91+")
    ]
    receipts = [
        {"dia": day, "tipo_recebimento": code, "forma": name, "recebimentos": 900}
        | {"valor": money(amount + day.toordinal() % 1000 * 50), "valor_liquido": money(amount)}
        for day in days(months[0], synced)
        for code, name, amount in (("P", "Pix", 250_000), ("C", "Cartão de crédito", 90_000))
    ]
    orders = [
        {"mes": month, "id_assunto": key, "assunto": name, "id_tecnico": technician or None}
        | {"ordens": 200 // key, "mediana_horas": Decimal("1234.56") / key}
        for month in months
        for key, name in names.items()
        for technician in range(3)
    ]
    tables = (contracts, reasons, plans, debt, receipts, orders)
    return client(*(stored(name, rows, synced) for name, rows in zip(BY_NAME, tables, strict=True)))


def text_of(markup):
    markup = re.sub(r"<(style|svg)\b.*?</\1>", "", markup, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def card(markup, title):
    cards = map(text_of, re.findall(r"<article.*?</article>", markup, re.S))
    [found] = [text for text in cards if text.startswith(title)]
    return found.removeprefix(title).strip()


def section(markup, anchor):
    return re.search(f'<section id="{anchor}">.*?</section>', markup, re.S)[0]
