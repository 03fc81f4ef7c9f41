"""A condition selects the same rows from either source, on a listed row and on a stored one."""

from contextlib import closing

from ixc_assets.config.conditions import parse, with_column_types
from ixc_assets.keys import EVERY_KEY
from ixc_assets.records.matching import holds
from ixc_assets.sources import open_source
from ixc_assets.sources.protocol import Filter
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.target.sql_conditions import Matcher
from ixc_assets_tests.oracle import COLUMNS, awkward_invoices, random_cases

OPERATORS = ["=", "!=", "<", "<=", ">", ">=", "in"]
TEXTS = ("documento", "obs", "status", "sala")


def random_conditions(stream, count):
    for name, operator, operands in random_cases(OPERATORS, count):
        quote = "'" if name in TEXTS else ""
        values = [f"{quote}{value}{quote}" for value in operands[: 3 if operator == "in" else 1]]
        yield with_column_types(parse(f"{name} {operator} {', '.join(values)}"), stream.entry, "id")


def selected(source, conditions):
    return {
        k for page in source.pages([EVERY_KEY], Filter(conditions=conditions)) for k in page.keys
    }


def test_a_random_condition_means_the_same_everywhere(isp, mariadb):
    with awkward_invoices(mariadb, isp.ixc, is_indexed=True) as database:
        isp.settings["mariadb"] = {"dsn": mariadb.dsn(database)}
        isp.more_endpoints = [{"name": "by_api", "api_endpoint": "fn_areceber", "source": "api"}]
        isp.configure(strategy="full")
        isp.sync()
        client, rows, differences = isp.client(), isp.ixc.tables["fn_areceber"].rows(), {}
        with (
            open_source(client, client.streams[0]) as sql,
            open_source(client, client.streams[1]) as api,
            closing(connect(client)) as db,
        ):
            matcher = Matcher({n: n for n in COLUMNS}, column_types(db, Table("ixc", "titulos")))
            for conditions in random_conditions(client.streams[0], 400):
                [condition], expected = conditions, selected(sql, conditions)
                values = {int(row["id"]): row[condition.column] or "" for row in rows}
                # IXC compares the dates in a text column as text, so only MariaDB can filter them.
                by_api = expected if condition.column == "agenda" else selected(api, conditions)
                wrong = {"API": by_api ^ expected}
                for source in (api, sql):
                    [typed] = source.typed(conditions)
                    verdicts = {key: holds(typed, value) for key, value in values.items()}
                    known = {key for key, verdict in verdicts.items() if verdict is not None}
                    stored = db.values(
                        "SELECT id FROM ixc.titulos t WHERE {test}", test=matcher.all_of((typed,))
                    )
                    wrong[f"listed, {typed.column_type}"] = {
                        key for key in known if verdicts[key] != (key in expected)
                    }
                    wrong[f"stored, {typed.column_type}"] = (set(stored) ^ expected) & known
                for place, keys in wrong.items():
                    if keys:
                        differences[str(condition), place] = {values[key] for key in keys}
    assert not differences
