"""Awkward values in a real MariaDB table, and the same rows in the simulator."""

import random
from contextlib import contextmanager
from dataclasses import dataclass

WORDS = [
    *("São João", "SAO JOAO", "sao joao  ", " sao", "São", "Conceição", "CONCEICAO", "Ângela"),
    *(
        "angela",
        "Zé",
        "ze",
        "órgão",
        "a_b",
        "ab",
        "a b",
        "a-b",
        "a.b",
        "A",
        "7",
        "007",
        "7.0",
        "60",
    ),
]
NUMBERS = ["0", "1", "7", "9", "10", "60", "500", "4294967295"]
AMOUNTS = ["0", "-0.01", "0.1", "0.10", "7", "9.99", "10", "10.5", "-10.5", "99999.99"]
DAYS = ["2026-02-28", "2026-03-01", "2026-03-31", "2026-04-01", "2024-02-29"]
TIMES = [f"{day} {time}" for day in DAYS for time in ("00:00:00", "08:00:00", "23:59:59")]
BAD_DAYS = ["0000-00-00", "2026-02-30", "2026-00-00", "2026-03-00"]
FAR_DAYS = ["0026-03-31", "1900-01-01", "9999-12-31"]
DATES_AS_TEXT = (
    *("31/03/2026", "31/03/2026 08:00", "01/04/2026 23:59:59", "2026-03-31T08:00:00", "2026-02-30"),
    *("20260331", "260331", "2026-3-1", "2026-03-31 ou depois", "31/03/2026 ou antes", "", "hoje"),
)


@dataclass(frozen=True)
class Column:
    definition: str
    operands: list[str]
    only_stored: tuple[str, ...] = ()


# Only two collations are covered, and others can sort punctuation differently. latin1_swedish_ci
# does not treat ä, ö and ü as accented a, o and u, so only `obs` has "Müller".
# The last three are not in the catalog.
COLUMNS = {
    "documento": Column("varchar(20) CHARSET latin1", WORDS, ("", " ")),
    "obs": Column(
        "varchar(20) COLLATE utf8mb4_general_ci", [*WORDS, "Müller", "muller"], ("", "ok 👍")
    ),
    "status": Column("enum('R', 'A', '2', '1', 'Não')", ["A", "r", "1", "2", "nao", "X"], ("",)),
    "id_cliente": Column("int unsigned", [*NUMBERS, "-1", "9.5"]),
    "boleto": Column("bigint", ["0", "-1", "9007199254740992", "9007199254740993"]),
    "valor": Column("decimal(15, 2)", [*AMOUNTS, "9.9951"]),
    "valor_juros": Column("double", AMOUNTS),
    # No time on 28 February: the API rounds it up to 1 March, and 30 February is between the two.
    "data_vencimento": Column("date", [*DAYS, *FAR_DAYS, *TIMES[3:9]], tuple(BAD_DAYS)),
    "baixa_data": Column("datetime", [*DAYS, *FAR_DAYS, *TIMES], tuple(BAD_DAYS)),
    "data_ini_cdr_voip": Column("timestamp NULL", [*DAYS, *FAR_DAYS, *TIMES], ("0000-00-00",)),
    "andar": Column("int", NUMBERS[:-1]),
    "agenda": Column("varchar(30)", [*DAYS, *TIMES[3:9]], DATES_AS_TEXT),
    "sala": Column("varchar(20)", ["7", "007", "7.0", "60", "sete"], ("",)),
}


@contextmanager
def awkward_invoices(mariadb, simulator, *, is_indexed):
    """Yields the database's name. Every value is in some row. MariaDB decides how it is listed."""
    database = mariadb.create_database()
    definitions = [f"{name} {column.definition}" for name, column in COLUMNS.items()]
    definitions += [f"KEY ({name})" for name in COLUMNS if is_indexed]
    choices = [[None, *column.only_stored, *column.operands] for column in COLUMNS.values()]
    rows = [[key, *(each[key % len(each)] for each in choices)] for key in range(1, 61)]
    as_text = ", ".join(f"CAST({name} AS CHAR)" for name in ["id", *COLUMNS])
    with mariadb.connect(database) as connection, connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE fn_areceber (id int PRIMARY KEY, {', '.join(definitions)})")
        cursor.executemany(f"INSERT INTO fn_areceber VALUES (%s{', %s' * len(COLUMNS)})", rows)
        cursor.execute(f"SELECT {as_text} FROM fn_areceber")
        listed = [dict(zip(["id", *COLUMNS], row, strict=True)) for row in cursor]
    simulator.add_table("fn_areceber", listed).types["andar"] = "bigint"
    yield database
    mariadb.sql(f"DROP DATABASE {database}")


def random_cases(operators, count):
    """A column, an operator and three operands. The seed is fixed."""
    choose = random.Random(17)
    for _ in range(count):
        name = choose.choice(list(COLUMNS))
        yield name, choose.choice(operators), choose.sample(COLUMNS[name].operands, 3)
