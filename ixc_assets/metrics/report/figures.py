"""The figures of an ISP or of a part of it, and the rules that tell a zero from an unknown value."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Self

from ixc_assets.metrics.notes import Note, NoteCode
from ixc_assets.metrics.report import formats, wording
from ixc_assets.metrics.report.definitions import DIMENSIONS, FIGURES, MOVEMENTS, Figure
from ixc_assets.metrics.report.months import last_day, month_of
from ixc_assets.metrics.report.queries import QUERIES
from ixc_assets.metrics.report.reading import Records, Row
from ixc_assets.metrics.report.values import Lean, Unit, Value


@dataclass(frozen=True)
class Figures:
    """`figures["ativos"]` is a value of the report's month, and `figures.ago(1)` is the month before."""

    records: Records
    name: str
    month: date
    rows: Mapping[str, Sequence[Row]]
    first: Mapping[str, date]
    """Each query's first month with a row, in the whole ISP."""
    branch: int | None = None
    shows_counts: bool = True
    """A note counts the faulty rows of one whole ISP."""
    is_named: bool = True
    """False for the part that has no city, no plan, and so on."""

    @classmethod
    def of(cls, records: Records, name: str) -> Self:
        first = {q: min(row["mes"] for row in rows) for q, rows in records.rows.items() if rows}
        return cls(records, name, records.month, records.rows, first)

    def where(self, column: str, key: object) -> Self:
        rows = {q: [row for row in rows if row.get(column) == key] for q, rows in self.rows.items()}
        return replace(self, rows=rows)

    def ago(self, months: int) -> Self:
        return replace(self, month=month_of(self.month, -months))

    @property
    def is_open(self) -> bool:
        return self.records.is_open and self.month == self.records.month

    def through(self, figure: str) -> date:
        table = QUERIES[FIGURES[figure].query].table
        return self.records.through.get(table, self.records.today)

    @property
    def stale_since(self) -> date | None:
        """Yesterday's data is normal until tonight's sync. A past month has its own notes."""
        oldest = min(map(self.through, FIGURES))
        return oldest if self.is_open and (self.records.today - oldest).days > 1 else None

    def pick(self, names: Iterable[str]) -> list[Value]:
        return [self[name] for name in names]

    def __getitem__(self, name: str) -> Value:
        match name:
            case "entradas":
                return self["ativacoes"] + self["reativacoes"]
            case "saldo":
                return self["entradas"] - self["cancelamentos"]
            case "taxa_churn":
                return self["churn"].per(self.ago(1)["ativos"], formats.rate)
            case "taxa_inadimplencia":
                return self["por_inadimplencia"].per(self.ago(1)["ativos"], formats.rate)
            case "ticket":
                return self["mrr"].per(self["ativos"], formats.price)
            case "taxa_paga":
                return (self["pago_em_dia"] + self["pago_com_atraso"]).per(self["faturado"])
            case "taxa_retorno":
                return self["retornos"].per(self["ordens"])
        return self._sum(name, FIGURES[name])

    def movement(self) -> dict[str, Value]:
        """Signed. What the other movements leave unexplained came from, or went to, another branch."""
        now, before = self["mrr"], self.ago(1)["mrr"]
        change = now - before
        if not now.is_comparable(before):
            why = change.missing or wording.UNLIKE_MONTHS
            return {"total": Value(None, missing=why)}
        moves = {
            n: self[n].as_loss if n in ("reducoes", "perdidos") else self[n] for n in MOVEMENTS
        }
        rest = change - sum(moves.values(), Value(0))
        return {**moves, "transferidos": rest, "total": change}

    def split(self, dimension: str) -> list[Self]:
        """The parts that had something in this month, largest first. None if no part is known."""
        noun, key, name, queries, size = DIMENSIONS[dimension]
        # Without `clientes`, only the few contracts with an address of their own have a city.
        # While it is only late, the cities are remembered.
        for note in self.records.notes["fato_contratos"]:
            if key in note.figures and note.makes_null and note.code is not NoteCode.NOT_READY:
                return []
        groups = defaultdict[Any, dict[str, list[Row]]](lambda: {query: [] for query in queries})
        names: dict[Any, Row] = {}
        for query, source in queries.items():
            for row in self.rows[source]:
                groups[row[key]][query].append(row)
                if row["mes"] == self.month:
                    names[row[key]] = row
        uses, parts = Counter(row[name] for row in names.values()), []
        for each, row in names.items():
            label = row[name] or f"{noun.capitalize()} nº {each}"
            if row[name] and uses[label] > 1:
                label += f" ({row['uf']})" if noun == "cidade" and row["uf"] else f" (nº {each})"
            label = f"Sem {noun}" if each is None else label
            parts.append(replace(self, name=label, rows=groups[each], is_named=each is not None))
        parts.sort(key=lambda part: (-(part[size].amount or 0), part.name))
        return parts if any(part.is_named and part[size].amount for part in parts) else []

    def on_day(self, table: str, column: str, day: date, unit: Unit) -> Value:
        """A daily snapshot. There is none of a branch."""
        found = None if self.branch else self.records.daily[table].get(day)
        if not found:
            return Value(None, missing=f"Não há registro diário de {formats.day(day)}.")
        notes = (note for note in found.notes if column in note.figures)
        return self._noted(Value(found.amount, unit, wording.NOT_RECORDED), notes)

    @cached_property
    def _of_the_month(self) -> dict[str, list[Row]]:
        return {
            q: [row for row in rows if row["mes"] == self.month] for q, rows in self.rows.items()
        }

    def _sum(self, name: str, figure: Figure) -> Value:
        amounts = [row[name] for row in self._of_the_month[figure.query]]
        known = [amount for amount in amounts if amount is not None]
        value, through = Value(sum(known), figure.unit), self.through(name)
        if absence := self._absence(name, figure):
            value = Value(None, missing=absence)
        elif not known and (amounts or name == "horas"):
            why = wording.NO_HOURS if name == "horas" else wording.NOT_RECORDED
            value = Value(None, missing=why)
        elif figure.span != "today" and not self.is_open and through <= last_day(self.month):
            lean = Lean.LOW if figure.span == "month" else Lean.EITHER
            value = replace(value, doubts={wording.ends_on(through): lean})
        return self._noted(value, self._notes(figure))

    def _absence(self, name: str, figure: Figure) -> str:
        if figure.span == "today":
            return ""
        if self.through(name) < self.month:
            return wording.ends_on(self.through(name))
        # Before the first contract, zero is true. Any other table may have begun after the ISP did.
        is_complete = figure.query in ("active", "events", "movement") and "events" in self.first
        if not is_complete and self.month < self.first.get(figure.query, date.max):
            return wording.NO_RECORDS
        close = self.records.closes.get(self.month)
        if not figure.frozen or (close and (close.day or self.is_open)):
            return ""
        if self.is_open:
            return wording.NOT_RECORDED
        can_close = close and self.month == month_of(self.records.today, -1)
        return wording.WAITING if can_close else wording.NO_CLOSE

    def _notes(self, figure: Figure) -> Iterator[Note]:
        records, own = self.records, QUERIES[figure.query].table
        needs = figure.needs.split()
        if self.branch:  # A contract's branch is remembered, and a memory passes on no note.
            needs.append("fato_contratos.id_filial" if "contratos" in own else "id_filial")
        for table, _, column in (each.rpartition(".") for each in needs):
            for note in records.notes[table or own]:
                # What went stale after the month had ended says nothing about that month.
                synced = records.through.get(note.stream, records.today)
                is_later = note.code is NoteCode.STALE and synced > last_day(self.month)
                if column in note.figures and not is_later:
                    yield note
        if figure.frozen and (close := records.closes.get(self.month)):
            yield from (note for note in close.notes if figure.frozen in note.figures)
            if close.day and (close.day - month_of(self.month, 1)).days > 1:
                yield Note(NoteCode.LATE_CLOSE, "")
            if figure.frozen == "mrr":
                yield from self._witness("kpi_mrr", close.day)
        if figure.query == "cash":
            yield from self._witness("kpi_recebimentos", None)

    def _witness(self, table: str, day: date | None) -> Iterator[Note]:
        """The check against the invoices, from the row that is nearest to that day."""
        days = self.records.daily[table]
        if days:
            nearest = min(days, key=lambda each: abs(each - (day or self.records.today)))
            yield from (n for n in days[nearest].notes if n.code is NoteCode.DIFFERS_FROM_INVOICES)

    def _noted(self, value: Value, notes: Iterable[Note]) -> Value:
        doubts = dict(value.doubts)
        for note in notes:
            text, lean = wording.explain(note, self._count(note))
            if note.makes_null:
                return Value(None, missing=text)
            doubts[text] = lean
        return value if value.amount is None else replace(value, doubts=doubts)

    def _count(self, note: Note) -> int | None:
        """Today's, so that one cause has one text in every month."""
        counts = (
            each.count or 0
            for notes in self.records.notes.values()
            for each in notes
            if (each.code, each.stream, each.column) == (note.code, note.stream, note.column)
        )
        return max(counts, default=None) if self.shows_counts else None
