"""Rows of `fn_areceber`. Benchmarks generate millions, so text is cached and days are ordinals."""

from collections.abc import Iterator
from datetime import date, datetime
from functools import cache
from random import Random

from ixc_assets.simulator.invented.columns import blank_row

_YEARS_OF_INVOICES = 6
_STATUSES = "R" * 40 + "A" * 6 + "C" * 3 + "P"
_NOTES = (
    *[""] * 8,
    "Mensalidade de internet",
    "Taxa de instalação",
    "Serviço proporcional após mudança de endereço",
    "Renegociação: 2ª via enviada",
    "Cobrança do período 01/30",
)


def invoices(count: int, seed: int = 0, *, now: datetime | None = None) -> Iterator[dict[str, str]]:
    """Invoices 1 to `count`, oldest first, all last changed over a day before `now`."""
    rng = Random(seed)
    random = rng.random
    last_day = (now or datetime.now()).toordinal() - 3  # Old enough in any time zone.
    days = 365 * _YEARS_OF_INVOICES
    customers = max(count // 40, 10)
    for key in range(1, count + 1):
        customer = 1 + int(random() * customers)
        yield invoice(
            rng,
            key,
            customer=customer,
            contract=customer + 1000,
            cents=3_990 + int(random() ** 3 * 90_000),
            due=last_day - 30 - days + days * key // count + int(random() * 25),
            status=_STATUSES[int(random() * len(_STATUSES))],
            last_day=last_day,
        )


def invoice(
    rng: Random,
    key: int,
    *,
    customer: int,
    contract: int,
    cents: int,
    due: int,
    status: str,
    last_day: int,
) -> dict[str, str]:
    """Status is A (open), R (paid), P (part paid) or C (cancelled), as of `last_day`."""
    random = rng.random
    issued = min(due - 20, last_day)
    changed = issued if status == "A" else min(due - 5 + int(random() ** 2 * 20), last_day)
    timestamp = _day(changed) + _time_of_day(int(random() * 86_400))
    noise = f"{rng.getrandbits(128):032x}"
    key_text, due_text, amount = str(key), _day(due), money(cents)

    row = _template().copy()
    row["id"] = row["boleto"] = key_text
    row["id_cliente"] = str(customer)
    row["id_contrato"] = str(contract)
    row["filial_id"] = row["id_carteira_cobranca"] = "12"[customer % 2]
    row["id_saida"] = str(key + 7_000)
    row["id_remessa"] = str(issued % 10_000)
    row["numero_parcela_recorrente"] = str(1 + (customer + due // 30) % 48)
    row["documento"] = f"{contract}/{key_text}"
    row["nn_boleto"] = key_text.zfill(11)
    row["linha_digitavel"] = f"0019{rng.getrandbits(63):019}{key:010}{due % 10_000:04}{cents:010}"
    row["gateway_link"] = f"https://pay.example.com/{noise[:8]}{key_text}"
    row["pix_txid"] = noise[8:] + key_text
    row["obs"] = _NOTES[int(random() * len(_NOTES))]
    row["data_emissao"] = _day(issued)
    row["data_inicial"] = _day(due - 30)
    row["data_final"] = row["data_vencimento"] = due_text
    row["valor"] = row["valor_aberto"] = amount
    row["ultima_atualizacao"] = timestamp
    if status == "C":
        row.update(cancellation(amount, timestamp))
    elif status != "A":
        row.update(payment(cents, cents if status == "R" else cents // 2, timestamp))
        row["recebido_via_pix"] = "S" if random() < 0.4 else "N"
    return row


def payment(cents: int, paid_cents: int, timestamp: str) -> dict[str, str]:
    paid, day = money(paid_cents), timestamp[:10]
    return {
        "status": "R" if paid_cents == cents else "P",
        "valor_recebido": paid,
        "valor_aberto": money(cents - paid_cents),
        "pagamento_valor": paid,
        "pagamento_data": day,
        "credito_data": day,
        "baixa_data": timestamp,
        "baixa_id_operador": "1",
    }


def cancellation(amount: str, timestamp: str) -> dict[str, str]:
    return {
        "status": "C",
        "valor_aberto": "0.00",
        "valor_cancelado": amount,
        "data_cancelamento": timestamp[:10],
        "id_mot_cancelamento": "2",
        "cancelamento_id_operador": "3",
    }


@cache
def money(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


@cache
def _day(ordinal: int) -> str:
    return date.fromordinal(ordinal).isoformat()


@cache
def _time_of_day(second: int) -> str:
    return f" {second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"


@cache
def _template() -> dict[str, str]:
    return blank_row("fn_areceber") | {
        "status": "A",
        "liberado": "S",
        "estornado": "N",
        "previsao": "N",
        "impresso": "N",
        "libera_periodo": "N",
        "parcela_proporcional": "N",
        "titulo_importado": "N",
        "tipo_recebimento": "Gateway",
        "forma_recebimento": "R",
        "nparcela": "1",
        "id_conta": "286",
        # IXC also writes a missing value as empty text, in a column of any type.
        "id_renegociacao": "",
        "id_im_imovel": "",
        "valor_cancelado": "",
        "data_cancelamento": "",
    }
