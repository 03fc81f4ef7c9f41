"""Narrow rows: the load on the ERP depends only on their number, and the week runs faster."""

from datetime import datetime, timedelta

UPDATE_COLUMN = "ultima_atualizacao"
ZERO_TIMESTAMP = "0000-00-00 00:00:00"

CONTRACTS = "cliente_contrato"
INVOICES = "fn_areceber"
ENTRIES = "fn_movim_finan"
MESSAGES = "su_oss_chamado_mensagem"
SESSIONS = "radacct"
STREAMS = {
    CONTRACTS: "contratos",
    INVOICES: "titulos",
    ENTRIES: "movimentos_financeiros",
    MESSAGES: "ordens_servico_mensagens",
    SESSIONS: "conexoes",
}

Row = dict[str, str]


def spell(when: datetime) -> str:
    return when.isoformat(" ", "seconds")


def contract(key: int, when: datetime, is_open: bool) -> Row:
    return {
        "id": str(key),
        "id_cliente": str(key),
        "status": "A" if is_open else "I",
        "status_internet": "A" if is_open else "D",
        UPDATE_COLUMN: spell(when),
    }


def invoice(key: int, when: datetime, is_open: bool) -> Row:
    is_issued_ahead = is_open and key % 20 != 0
    return {
        "id": str(key),
        "id_cliente": str(1 + key % 10_000),
        "id_contrato": str(1 + key % 10_000),
        "status": "A" if is_open else "R",
        "valor_aberto": "99.90" if is_open else "0.00",
        "data_vencimento": str(when.date() + timedelta(380 if is_issued_ahead else 20)),
        UPDATE_COLUMN: spell(when),
    }


def entry(key: int, when: datetime, is_open: bool) -> Row:
    return {
        "id": str(key),
        "id_receber": str(key // 3),
        "credito": "99.90",
        UPDATE_COLUMN: spell(when),
    }


def message(key: int, when: datetime, is_open: bool) -> Row:
    return {"id": str(key), "id_chamado": str(key // 4), "mensagem": "Ok", "data": spell(when)}


def session(key: int, when: datetime, is_open: bool) -> Row:
    return {
        "radacctid": str(key),
        "username": f"login{key % 10_000}",
        "acctinputoctets": "0" if is_open else str(key * 7),
        "acctstoptime": "" if is_open else spell(when),
        "acctupdatetime": spell(when),
    }


MAKERS = {
    CONTRACTS: contract,
    INVOICES: invoice,
    ENTRIES: entry,
    MESSAGES: message,
    SESSIONS: session,
}
