"""Why a figure is missing or may be wrong, and whom to ask, in an owner's words."""

from datetime import date

from ixc_assets.metrics.notes import Note, NoteCode
from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.values import Lean

_SENDER = "Fale com quem envia este relatório."
_STAFF = "Fale com quem cuida do IXC no provedor."

NO_RECORDS = "Não temos registros deste período."
NO_CLOSE = (
    "Este número depende de um mês que não teve fechamento, que é o registro dos preços e do "
    "atraso. O IXC não guarda esse histórico, então não há como recuperá-lo."
)
WAITING = f"O mês ainda aguarda o fechamento, que registra os preços e o atraso. {_SENDER}"
NOT_RECORDED = f"Este valor não foi registrado, porque os dados não estavam em dia. {_SENDER}"
NO_HOURS = "Não há ordens finalizadas com horário de abertura válido."
UNLIKE_MONTHS = "Só um dos dois meses tem ressalva, então a diferença entre eles não é confiável."

_NOT_COPIED = f"Ainda não recebemos do IXC os dados de {{rows}}. {_SENDER}"
_LEFT_OUT = f"Não recebemos do IXC {{detail}}. {_SENDER}"
_BEHIND = f"Os dados de {{rows}} não estão em dia. {_SENDER}"
_DIFFERENT = f"Nossos dados de {{rows}} não conferem com os do IXC. {_SENDER}"
_NOTES: dict[NoteCode, tuple[str, Lean]] = {
    NoteCode.STREAM_MISSING: (_NOT_COPIED, Lean.EITHER),
    NoteCode.NEVER_SYNCED: (_NOT_COPIED, Lean.EITHER),
    NoteCode.STREAM_IGNORED: (_NOT_COPIED, Lean.EITHER),
    NoteCode.NOT_BUILT: (f"Este indicador ainda não foi calculado. {_SENDER}", Lean.EITHER),
    NoteCode.NOT_READY: (_BEHIND, Lean.EITHER),
    NoteCode.STALE: (_BEHIND, Lean.EITHER),
    NoteCode.NOT_RECONCILED: (_DIFFERENT, Lean.EITHER),
    NoteCode.DIFFERS: (_DIFFERENT, Lean.EITHER),
    NoteCode.COLUMN_MISSING: (_LEFT_OUT, Lean.EITHER),
    NoteCode.COLUMN_EXCLUDED: (_LEFT_OUT, Lean.EITHER),
    NoteCode.COLUMN_HASHED: (_LEFT_OUT, Lean.EITHER),
    NoteCode.COLUMN_UNLISTED: (_LEFT_OUT, Lean.EITHER),
    NoteCode.COLUMN_IGNORED: (_LEFT_OUT, Lean.EITHER),
    NoteCode.FILTER_MISSING: (_LEFT_OUT, Lean.HIGH),
    NoteCode.COLUMN_UNREADABLE: (f"Não conseguimos ler {{detail}}. {_SENDER}", Lean.EITHER),
    NoteCode.COLUMN_EMPTY: (f"Falta preencher no IXC {{detail}}. {_STAFF}", Lean.EITHER),
    NoteCode.WHERE: (f"Recebemos do IXC só uma parte dos dados de {{rows}}. {_SENDER}", Lean.LOW),
    NoteCode.DEAD_LETTERS: (f"Há {{some}} que não conseguimos ler. {_SENDER}", Lean.EITHER),
    NoteCode.UNREADABLE_VALUES: (f"Há {{some}} com dados ilegíveis. {_SENDER}", Lean.EITHER),
    NoteCode.UNDATED_ROWS: (f"Há {{some}} sem {{date}}, fora desta conta. {_STAFF}", Lean.LOW),
    NoteCode.FUTURE_ROWS: (f"Há {{some}} com data no futuro, fora desta conta. {_STAFF}", Lean.LOW),
    NoteCode.EMPTY_AMOUNTS: (f"Há {{some}} sem valor no IXC. {_STAFF}", Lean.LOW),
    NoteCode.UNKNOWN_STATUS: (f"Há {{some}} sem status conhecido. {_STAFF}", Lean.LOW),
    NoteCode.UNPRICED_CONTRACTS: (f"Há {{some}} sem o preço completo no IXC. {_STAFF}", Lean.LOW),
    NoteCode.NO_CHURN_REASON: (
        f"Nenhum motivo está marcado como churn no IXC, então todo cancelamento conta. {_STAFF}",
        Lean.HIGH,
    ),
    NoteCode.DIFFERS_FROM_INVOICES: (
        f"O total não confere com o que os títulos do IXC mostram. {_SENDER}",
        Lean.EITHER,
    ),
    NoteCode.LATE_CLOSE: (
        "O fechamento foi registrado dias depois do fim do mês, com os preços e o atraso daquele "
        f"dia. {_SENDER}",
        Lean.EITHER,
    ),
    NoteCode.EARLIER_RULES: (
        f"Este registro usou regras de cálculo antigas, e não serve para comparação. {_SENDER}",
        Lean.EITHER,
    ),
}
# By the code, with the stream or the column that changes its usual effect.
_LEANS = {
    (NoteCode.WHERE, "contratos_descontos"): Lean.HIGH,
    (NoteCode.WHERE, "contratos_servicos"): Lean.EITHER,
    (NoteCode.WHERE, "motivos_cancelamento"): Lean.EITHER,
    (NoteCode.UNKNOWN_STATUS, "contratos"): Lean.HIGH,
    (NoteCode.COLUMN_IGNORED, "isentar_contrato"): Lean.HIGH,
    (NoteCode.COLUMN_IGNORED, "contrato_suspenso"): Lean.HIGH,
    (NoteCode.COLUMN_IGNORED, "cancelamento"): Lean.HIGH,
}
# The singular and the plural, by the stream or by the column that is at fault.
_ROWS = {
    "contratos": ("contrato", "contratos"),
    "data_acesso_desativado": ("contrato cancelado", "contratos cancelados"),
    "contratos_acrescimos": ("acréscimo", "acréscimos"),
    "contratos_descontos": ("desconto", "descontos"),
    "contratos_servicos": ("serviço adicional", "serviços adicionais"),
    "motivos_cancelamento": ("motivo de cancelamento", "motivos de cancelamento"),
    "ordens_servico": ("ordem de serviço", "ordens de serviço"),
    "planos_produtos": ("produto de plano", "produtos dos planos"),
    "recebimentos": ("recebimento", "recebimentos"),
    "titulos": ("título", "títulos"),
}
_DATES = {
    "data_ativacao": "data de ativação",
    "data_acesso_desativado": "data de cancelamento",
    "data_vencimento": "data de vencimento",
    "pagamento_data": "data de pagamento",
    "data_fechamento": "data de finalização",
}
_DETAILS = {column: f"a {words}" for column, words in _DATES.items()} | {
    "considerar_churn": "a indicação de quais motivos contam como churn",
    "inadimplencia": "a indicação de quais motivos são falta de pagamento",
    "titulo_renegociado": "a indicação de quais títulos foram renegociados",
    "tipo_lanc": "a indicação de quais lançamentos são recebimentos",
    "valor_unit": "o preço dos produtos",
    "valor_aberto": "o saldo dos títulos",
    "valor_liquido_recebido": "o valor líquido dos recebimentos",
}


def explain(note: Note, count: int | None) -> tuple[str, Lean]:
    """`note.stream` is the catalog's name. With None, the text does not say how many rows."""
    text, lean = _NOTES[note.code]
    column = note.column or ""
    lean = _LEANS.get((note.code, note.stream), _LEANS.get((note.code, column), lean))
    if note.amount is not None and note.invoiced is not None:
        lean = Lean.HIGH if note.amount > note.invoiced else Lean.LOW
    one, many = _ROWS.get(column) or _ROWS.get(note.stream, ("cadastro", "cadastros"))
    return text.format(
        rows=many,
        some=f"{formats.number(count)} {one if count == 1 else many}" if count else many,
        date=_DATES.get(column, "data"),
        detail=_DETAILS.get(column, f"uma informação do cadastro de {many}"),
    ), lean


def ends_on(day: date) -> str:
    return f"Os dados vão só até {formats.day(day)}. {_SENDER}"
