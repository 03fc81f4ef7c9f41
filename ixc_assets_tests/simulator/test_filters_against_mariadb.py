"""The simulator answers a filter as MariaDB does, when each operand is quoted text."""

from ixc_assets.simulator import Request, Simulator, Term, Variant, php_json
from ixc_assets_tests.oracle import awkward_invoices, random_cases

SQL = {
    **{sign: f"{sign} %(first)s" for sign in ("=", "!=", "<", "<=", ">", ">=")},
    "L": "LIKE %(pattern)s",
    "NL": "NOT LIKE %(pattern)s",
    "IN": "IN %(list)s",
    "NI": "NOT IN %(list)s",
    "BE": "BETWEEN %(first)s AND %(second)s",
    "NBE": "NOT BETWEEN %(first)s AND %(second)s",
}


def test_a_random_filter_lists_the_rows_that_mariadb_selects(mariadb):
    ixc, differences = Simulator(), {}
    with (
        awkward_invoices(mariadb, ixc, is_indexed=False) as database,
        mariadb.connect(database) as connection,
        connection.cursor() as cursor,
    ):
        table = ixc.tables["fn_areceber"]
        for name, operator, operands in random_cases(list(SQL), 1500):
            first, second, _ = operands
            term = Term(
                name, operator, ",".join(operands) if operator in ("IN", "NI") else first, second
            )
            request = Request("GET", "fn_areceber", (term,), rp=100)
            _, listed = table.select(request, Variant(takes_text_lists=True))
            items = [operand.strip() for operand in operands]
            cursor.execute(
                f"SELECT id FROM fn_areceber WHERE {name} {SQL[operator]}",
                {"first": first, "second": second, "pattern": f"%{first}%", "list": items},
            )
            keys = {int(php_json.decode(row)["id"]) for row in listed}
            if wrong := keys ^ {key for (key,) in cursor}:
                differences[term] = {table.get(key)[name] for key in wrong}
    assert not differences
