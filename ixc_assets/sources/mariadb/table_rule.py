"""Limits a table to the rows of its listing, by the catalog's rule. A sync sees no other row."""

from dataclasses import replace

from ixc_assets.config import StreamConfig, conditions
from ixc_assets.config.conditions import Condition
from ixc_assets.errors import AccessError, ConfigError, SourceError, TransientError, quoted
from ixc_assets.sources.mariadb.conditions import condition_sql, with_type
from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sources.mariadb.table import SourceTable


def with_rule(server: Server, table: SourceTable, stream: StreamConfig) -> SourceTable:
    if not stream.follows_table_rule:
        return table
    always = conditions.parse(stream.entry.table_rule.get("always", []))
    if_filled = conditions.parse(stream.entry.table_rule.get("if_filled", []))
    missing = {each.column for each in always + if_filled} - set(map(str.lower, table.columns))
    # A column that does not exist has no values. One that a grant hides may have any.
    if missing & {each.column for each in always} or (missing and _hides_columns(server, table)):
        raise ConfigError(
            f"`{stream.name}` needs {quoted(missing)} to choose its rows from `{table.name}`. The "
            "MariaDB user may not read that, or the table does not have it.",
            "Ask the database's administrator to grant SELECT on it, or on the whole table. To "
            f"choose the rows yourself, set `table: {table.name}` and `where`.",
        )

    def as_sql(condition: Condition) -> str:
        column = table.column(condition.column)
        sql = condition_sql(with_type(condition, column), column)
        return sql if condition in always else f"({sql} OR COALESCE({column.sql}, '') = '')"

    usable = (each for each in always + if_filled if each.column not in missing)
    return replace(table, rule=" AND ".join(map(as_sql, usable)))


def _hides_columns(server: Server, table: SourceTable) -> bool:
    try:
        server.rows(f"SELECT * FROM {table.sql} LIMIT 0")
    except (AccessError, TransientError):
        raise
    except SourceError:
        return True
    return False
