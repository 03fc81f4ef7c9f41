"""What the report reads, for the cases that would take months to simulate, and a page's text."""

import html
import re
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from ixc_assets.metrics.notes import Note, NoteCode
from ixc_assets.metrics.report import comparison
from ixc_assets.metrics.report.definitions import FIGURES, MOVEMENTS
from ixc_assets.metrics.report.figures import Figures
from ixc_assets.metrics.report.months import month_of
from ixc_assets.metrics.report.page import render
from ixc_assets.metrics.report.queries import QUERIES
from ixc_assets.metrics.report.reading import Close, Day, Records
from ixc_assets.metrics.report.sentences import sentences

TODAY, MARCH, FEBRUARY, JANUARY = date(2026, 3, 10), *(date(2026, m, 1) for m in (3, 2, 1))
HOSTILE = '<script>alert(1)</script> "}</style> & \\ 🚀 ' + "Larguíssimo" * 9
TABLES = {query.table for query in QUERIES.values()}
USUAL = {
    "active": {"ativos": 1000, "mrr": 100_000, "atraso": 8000},
    "events": {"ativacoes": 12, "cancelamentos": 12, "churn": 10, "por_inadimplencia": 4},
    "movement": dict.fromkeys(MOVEMENTS, 0),
    "contracts": {"bloqueados": 50, "ativacoes_no_ixc": 12, "churn_no_ixc": 10},
    "billing": {"faturado": 100_000, "pago_em_dia": 70_000, "pago_com_atraso": 24_000}
    | {"vencido": 6000},
    "debt": {"divida": 30_000, "divida_de_ativos": 8000},
    "cash": {"caixa": 95_000, "caixa_nos_mesmos_dias": 20_000},
    "orders": {"ordens": 200, "retornos": 20, "horas": 18},
    "backlog": {"abertas": 15},
}
SPLIT_FROM = {"plans": "active", "reasons": "events", "subjects": "orders", "technicians": "orders"}
NAMED = ("filial", "cidade", "plano", "motivo", "assunto", "tecnico")


def note(code, stream, *figures, column=None, count=None, **sums):
    return Note(NoteCode(code), stream, column, figures, count, **sums)


def records(month=FEBRUARY, places=None, size=lambda place, ago: 1, **in_month):
    """Every month of every place is the same, except for `in_month`, which is the first place's."""
    rows = {name: [] for name in QUERIES}
    for key, place in enumerate(places or ["Sobral"], 1):
        names = {"uf": "CE", "forma": "Pix", "faixa": 1} | dict.fromkeys(NAMED, place)
        names |= {f"id_{each}": key for each in NAMED} | {"id_filial": 1, "filial": "Matriz"}
        for ago in range(14):
            changed = in_month if (key, ago) == (1, 0) else {}
            for name in rows:
                usual = USUAL[SPLIT_FROM.get(name, name)]
                values = {n: round(Decimal(v * size(key, ago))) for n, v in usual.items()}
                row = dict.fromkeys(FIGURES, 0) | values | changed | names
                rows[name].append(row | {"mes": month_of(month, -ago)})
    months = [month_of(month, -ago) for ago in range(14)]
    return Records(
        TODAY,
        month,
        month == MARCH,
        rows,
        {table: [] for table in TABLES},
        dict.fromkeys(TABLES, TODAY),
        {each: Close(None if each == MARCH else month_of(each, 1), []) for each in months},
        {name: {} for name in ("kpi_mrr", "kpi_inadimplencia", "kpi_recebimentos")},
    )


def changed(found, **parts):
    return replace(found, **{name: getattr(found, name) | new for name, new in parts.items()})


def days(first, last, amount=8000, notes=()):
    return {first + timedelta(n): Day(amount, [*notes]) for n in range((last - first).days + 1)}


def summary(found):
    return [text_of(each) for each in sentences(Figures.of(found, "Provedor"))]


def page(found, name="Provedor"):
    figures = Figures.of(found, name)
    context = {"branch": None, "logo": None, "prepared_by": name}
    return render("isp.html", f=figures, sentences=sentences(figures), **context)


def compared(isps):
    figures = [Figures.of(found, name) for name, found in isps.items()]
    context = {"unread": [], "logo": None, "prepared_by": None}
    rankings = comparison.rankings(figures)
    return render("comparison.html", f=figures[0], isps=figures, rankings=rankings, **context)


def forty_cities(first=HOSTILE):
    """Millions of reais, awkward names, a gap and a doubt."""
    found = records(
        places=[first, *(f"São José do Rio Claro {number}" for number in range(39))],
        size=lambda place, ago: 30 / place * (1 - ago / 60),
        cancelamentos=1192,
        churn=1100,
        novos=91_000,
        perdidos=70_000,
    )
    debt = days(JANUARY, date(2026, 2, 9), 1_234_567) | days(date(2026, 2, 15), TODAY, 1_034_567)
    doubt = note("future_rows", "recebimentos", "recebido", column="data", count=3)
    return changed(found, daily={"kpi_inadimplencia": debt}, notes={"fato_recebimentos": [doubt]})


def thirty_isps(first=HOSTILE):
    names = [first, *(f"Provedor Número {number} Telecom" for number in range(29))]
    return {
        name: records(size=lambda _, ago, n=n: (n + 1) * (1 - ago * (n - 6) / 900), churn=n * n)
        for n, name in enumerate(names)
    }


def text_of(markup):
    markup = re.sub(r"<style\b.*?</style>", "", markup, flags=re.S)
    markup = re.sub(r"<sup>(\d+)</sup>", r"[\1]", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def part(markup, title, tag="section"):
    """The text of the section or the card that starts with this title, without it."""
    texts = map(text_of, re.findall(f"<{tag}.*?</{tag}>", markup, re.S))
    [found] = [text for text in texts if text.startswith(title)]
    return found.removeprefix(title).strip()


def card(markup, title):
    return part(markup, title, "article")
