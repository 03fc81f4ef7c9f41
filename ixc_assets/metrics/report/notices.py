"""How fresh a metric is, and what its reader must know before trusting it."""

from collections.abc import Iterator

from ixc_assets.metrics.notes import Note
from ixc_assets.metrics.report import formats, wording
from ixc_assets.metrics.report.data import MetricData
from ixc_assets.metrics.report.page import Notice

STALE, DOUBTFUL, MISSING = "Dados desatualizados", "Pode estar incorreto", "Não disponível"


def freshness(data: MetricData) -> str:
    return f"Dados lidos do IXC em {formats.moment(data.as_of)}" if data.rows else ""


def notices(data: MetricData) -> Iterator[Notice]:
    if not data.rows:
        yield Notice(MISSING, data.absence, is_warning=False)
        return
    if data.is_stale:
        causes = wording.causes(data.obstacles)
        yield Notice(STALE, f"Os dados vão só até {formats.day(data.through)}. {causes}".strip())
    elif data.obstacles and data.through < data.today:
        yield Notice("Ainda sem a medição de hoje", wording.causes(data.obstacles), False)
    for note, label in flaws(data):
        text = (
            f"{wording.cause(note)} Isso afeta: {wording.listed(map(data.phrase, note.figures))}."
        )
        yield Notice(label, text, is_warning=not note.makes_null)


def flaws(data: MetricData) -> Iterator[tuple[Note, str]]:
    """Each note once, with a label. A snapshot keeps its flaws after their cause is gone."""
    seen = set()
    for day in reversed(data.days if data.metric.is_snapshot else data.days[-1:]):
        when = "" if day == data.days[-1] else f" em medições até {formats.day(day)}"
        for note in data.notes_on(day):
            key = note.code, note.stream, note.column
            if key not in seen and note.figures:
                seen.add(key)
                yield note, (MISSING if note.makes_null else DOUBTFUL) + when
