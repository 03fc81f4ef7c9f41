"""Why a figure is missing or may be wrong, in the owner's words. The stored notes are in English."""

from collections.abc import Iterable

from ixc_assets.metrics.notes import Note, NoteCode
from ixc_assets.metrics.report import formats

CLIENT_UNREAD = "Não foi possível ler os indicadores."
NOT_BUILT = "Este indicador ainda não foi calculado."
NO_ROWS = "A cópia do IXC não tem nenhum registro que entre neste indicador."

_CAUSES = {
    NoteCode.STREAM_MISSING: "A tabela de {stream} não está configurada para ser copiada do IXC.",
    NoteCode.NEVER_SYNCED: "A tabela de {stream} ainda não foi copiada do IXC.",
    NoteCode.COLUMN_MISSING: "O IXC não informa o campo “{column}” da tabela de {stream}.",
    NoteCode.COLUMN_EXCLUDED: "O campo “{column}” da tabela de {stream} foi deixado fora da cópia.",
    NoteCode.COLUMN_HASHED: "O campo “{column}” da tabela de {stream} está oculto, por privacidade.",
    NoteCode.COLUMN_UNLISTED: "O IXC deixou de informar o campo “{column}” da tabela de {stream}.",
    NoteCode.COLUMN_UNREADABLE: "Não foi possível ler o campo “{column}” da tabela de {stream}.",
    NoteCode.WHERE: "Só uma parte da tabela de {stream} é copiada do IXC, por causa de um filtro.",
    NoteCode.DEAD_LETTERS: "A cópia da tabela de {stream} rejeitou {rows}.",
    NoteCode.UNREADABLE_VALUES: "O campo “{column}” está ilegível em {rows} da tabela de {stream}.",
    NoteCode.FILTER_MISSING: (
        "O IXC não informa o campo “{column}” da tabela de {stream}, então a conta pode incluir "
        "registros que deveriam ficar de fora."
    ),
    NoteCode.UNDATED_ROWS: "O campo “{column}” está sem data em {rows} da tabela de {stream}.",
    NoteCode.NOT_READY: "A cópia da tabela de {stream} não está em dia.",
    NoteCode.NOT_BUILT: NOT_BUILT,
    NoteCode.COLUMN_EMPTY: "O campo “{column}” da tabela de {stream} está vazio.",
    NoteCode.STREAM_IGNORED: "A tabela de {stream} não é copiada do IXC.",
    NoteCode.COLUMN_IGNORED: "O campo “{column}” da tabela de {stream} foi deixado fora da cópia.",
    NoteCode.FUTURE_ROWS: "Há {rows} da tabela de {stream} com data futura.",
    NoteCode.EMPTY_AMOUNTS: "Há {rows} da tabela de {stream} sem valor.",
    NoteCode.UNKNOWN_STATUS: "Há {rows} da tabela de {stream} com situação desconhecida.",
    NoteCode.NO_CHURN_REASON: "Nenhum motivo está marcado como churn no IXC, então todos contam.",
    NoteCode.DIFFERS_FROM_INVOICES: "O total não confere com os títulos a receber.",
    NoteCode.LATE_CLOSE: "O mês foi fechado com alguns dias de atraso.",
    NoteCode.EARLIER_RULES: "O valor foi calculado com regras que mudaram depois.",
    NoteCode.UNPRICED_CONTRACTS: (
        "Há {contracts} sem produto, ou com produto, desconto ou acréscimo sem valor."
    ),
    NoteCode.NOT_RECONCILED: "A cópia da tabela de {stream} não tem o mesmo número de registros do IXC.",
    NoteCode.STALE: "A cópia da tabela de {stream} não está em dia.",
    NoteCode.DIFFERS: "A cópia da tabela de {stream} está diferente do IXC.",
}
_STREAMS = {
    "contratos_acrescimos": "acréscimos dos contratos",
    "contratos_descontos": "descontos dos contratos",
    "funcionarios": "funcionários",
    "motivos_cancelamento": "motivos de cancelamento",
    "ordens_servico": "ordens de serviço",
    "planos_produtos": "produtos dos planos",
    "titulos": "títulos a receber",
}
_EMPTY_VALUES = {
    "taxa_churn": "Não havia contratos ativos no início do mês.",
    "mediana_horas": "Estas ordens não têm um horário de abertura válido.",
}


def cause(note: Note) -> str:
    return _CAUSES[note.code].format(
        stream=_STREAMS.get(note.stream, note.stream),
        column=note.column,
        rows=formats.counted(note.count or 0, "registro", "registros"),
        contracts=formats.counted(note.count or 0, "contrato ativo", "contratos ativos"),
    )


def causes(notes: Iterable[Note]) -> str:
    return " ".join(dict.fromkeys(map(cause, notes)))


def empty_value(column: str) -> str:
    """For a null that no note explains."""
    return _EMPTY_VALUES.get(column, "O IXC tem registros sem este valor.")


def listed(words: Iterable[str]) -> str:
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} e {last}" if others else last
