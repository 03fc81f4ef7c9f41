"""Recognizes IXC's actions. Their URLs look like listings, but any request to one changes data."""

import re

_NAMES = ("desbloqueio_confianca", "liberacao_temporaria", "consulta_spc_serasa")
_VERBS = """
    get btn botao abrir adicionar agendar altera alterar analisar aplicar aprovar assinar assumir
    ativar atualizar autorizar baixar bloquear cadastrar cancelar concluir confirmar converter criar
    deletar desativar desautorizar desbloquear desconectar devolver duplicar editar emitir encaminhar
    encerrar enviar estornar excluir executar faturar fechar finalizar gerar gravar importar imprimir
    inativar incluir iniciar inserir liberar limpar marcar negativar processar reabrir reagendar
    reativar recalcular reenviar registrar reiniciar remover renegociar renovar reprovar resetar
    salvar sincronizar suspender transferir trocar validar vincular
"""
# An action's name has a verb, or the number of a button.
_ACTION = re.compile(
    rf"{'|'.join(_NAMES)}|.*_\d{{4,}}|(.*_)?({'|'.join(_VERBS.split())})(_.*)?", re.IGNORECASE
)


def is_action(api_endpoint: str) -> bool:
    return _ACTION.fullmatch(api_endpoint) is not None
