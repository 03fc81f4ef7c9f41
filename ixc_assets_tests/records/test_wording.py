import pytest

from ixc_assets.records.validation import WITHHELD
from ixc_assets.records.validation_messages import describe_error

RECORD = {"id": "7", "nome": "João da Conceição", "cpf": "123.456.789-09", "uf": "SP", "n": "-4"}


@pytest.mark.parametrize(
    ("field", "message", "words"),
    [
        ("nome", "Value error, must have a surname", "nome: must have a surname"),
        ("nome", "Value error, João da Conceição is banned", "nome: … is banned"),
        ("nome", "Value error, no such name: 'JOAO DA CONCEICAO'", "nome: no such name: …"),
        ("nome", "Value error, starts with Con", "nome: starts with …"),
        ("nome", "Value error, joaodaconceicao is taken", "nome: … is taken"),
        ("cpf", "Value error, bad CPF 12345678909", "cpf: bad CPF …"),
        ("cpf", "Value error, it ends in 09, not 11", "cpf: it ends in …, not 11"),
        ("cpf", "Value error, João of SP has none", "cpf: … of … has none"),
        ("n", "Value error, -4 is under 18", "n: … is under 18"),
        ("n", "Assertion failed, too small\nassert -4 > 0", "n: too small"),
        (None, "Value error, row 7 of Conceição is odd", "the row: row … of … is odd"),
        ("cpf", WITHHELD, "cpf is refused by the schema"),
    ],
)
def test_a_validators_message_keeps_its_words_and_masks_the_rows_values(field, message, words):
    assert describe_error(field, "value_error", message, False, [RECORD]) == words


@pytest.mark.parametrize(
    ("kind", "message", "empty", "words"),
    [
        ("string_type", "Input should be a valid string", True, "n is empty"),
        ("list_type", "Input should be a valid list", False, "n should be a valid list"),
        ("greater_than", "Input should be greater than -4", False, "n should be greater than -4"),
        ("uuid_parsing", "Input should be a valid UUID, found `-`", False, "n is not a UUID"),
    ],
)
def test_pydantics_errors_read_as_plain_phrases(kind, message, empty, words):
    assert describe_error("n", kind, message, empty, [RECORD]) == words
