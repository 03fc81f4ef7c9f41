"""Compares one row, and shows the values that differ."""

from collections.abc import Iterator
from dataclasses import dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.diagnostics.diff.ixc_rows import IXC_ROWS, IxcRows
from ixc_assets.diagnostics.diff.sides import Sides, open_sides
from ixc_assets.diagnostics.rejection_causes import causes_of
from ixc_assets.keys import Span
from ixc_assets.records.validation import Validator
from ixc_assets.rows import Rows
from ixc_assets.sync.planning import filters

MASK = "(private)"


@dataclass(frozen=True)
class Difference:
    column: str
    in_ixc: str | None
    in_table: str | None


@dataclass(frozen=True)
class RowDiff:
    agrees: bool
    summary: str
    differences: tuple[Difference, ...] = ()
    can_reload: bool = True


def diff_row(client: ClientConfig, stream: StreamConfig, key: int) -> RowDiff:
    with open_sides(client, stream) as sides:
        return _Differ(sides, key).diff()


@dataclass(frozen=True)
class _Differ:
    sides: Sides
    key: int

    def diff(self) -> RowDiff:
        if not (rows := self._look_up()):
            return self._unlisted("IXC does not list this row")
        if not self._is_within_where(rows):
            return self._unlisted("IXC has this row outside `where`")
        stream = self.sides.stream
        in_ixc = IxcRows(self.sides, self.sides.plan_columns(rows.names))
        is_stored = self._is_stored()
        validator = Validator(stream.model, stream.hash) if stream.model else None
        if rejected := validator and validator.validate(rows, in_ixc.columns.keeps).errors:
            causes = [
                c for n, errors in rejected.items() for c in causes_of(errors, rows.record(n))
            ]
            table = "keeps its last valid version" if is_stored else "does not have it"
            summary = f"The schema rejects IXC's row ({'; '.join(causes)}), so the table {table}."
            return RowDiff(False, summary, can_reload=False)
        if not is_stored:
            return RowDiff(False, "IXC lists this row, and the table does not have it.")
        in_ixc.add(rows, [self.key] * len(rows))
        if differences := tuple(self._differences(in_ixc)):
            return RowDiff(False, f"Columns that differ: {len(differences)}.", differences)
        return RowDiff(True, f"IXC and the table agree in all {len(in_ixc.compared)} columns.")

    def _look_up(self) -> Rows | None:
        for page in self.sides.source.look_up([self.key]):
            if numbers := [number for number, key in enumerate(page.keys) if key == self.key]:
                return page.rows.pick(numbers)
        return None

    def _unlisted(self, fact: str) -> RowDiff:
        if self._is_stored():
            return RowDiff(False, f"{fact}, and the table has it.")
        if self._is_stored(archived_too=True):
            return RowDiff(True, f"{fact}, and the table keeps it as deleted.")
        return RowDiff(True, f"{fact}, and the table does not have it.")

    def _is_within_where(self, rows: Rows) -> bool:
        stream, source = self.sides.stream, self.sides.source
        if not stream.where:
            return True
        only_this_key = Span(self.key - 1, self.key)
        filters.refuse_unusable(stream, "where", stream.where, rows.names)
        today = source.survey(only_this_key).wall_clock(self.sides.client.timezone).date()
        where = filters.resolve(stream.where, rows.names, today)
        if source.within(where).count(only_this_key, expects_rows=True):
            return True
        source.prove_with(where, [rows])
        return False

    def _is_stored(self, *, archived_too: bool = False) -> bool:
        tables = self.sides.tables
        found = self.sides.db.value(
            "SELECT true FROM {rows} t WHERE t.{main.key} = {key}",
            rows=tables.main if archived_too else tables.live,
            main=tables.main,
            key=self.key,
        )
        return bool(found)

    def _differences(self, in_ixc: IxcRows) -> Iterator[Difference]:
        for column in in_ixc.compared:
            values = self.sides.db.row(
                """SELECT {in_ixc} AS in_ixc, {in_table} AS in_table
                   FROM {listed} s JOIN {main} t ON t.{main.key} = s.{listed.key} WHERE {differs}""",
                in_ixc=in_ixc.text_of(column, "s"),
                in_table=in_ixc.text_of(column, "t"),
                differs=in_ixc.differs(column),
                listed=IXC_ROWS,
                main=self.sides.tables.main,
            )
            if values and self.sides.is_private(column):
                values = [value and MASK for value in values]
            if values:
                yield Difference(column.name, *values)
