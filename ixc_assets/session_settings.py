"""The settings of our PostgreSQL sessions.

They override those of the server, the database and the role.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from psycopg2.extensions import connection as Connection

# Do not set `standard_conforming_strings`: psycopg2 reads it only when it connects, to choose how
# it quotes strings.
SETTINGS = {
    # These change how values, types and conditions are read or written.
    "datestyle": "ISO",
    "intervalstyle": "postgres",
    "extra_float_digits": "1",
    "array_nulls": "on",
    "transform_null_equals": "off",
    "quote_all_identifiers": "off",
    "default_transaction_isolation": "read committed",
    # These end a statement or the whole session.
    "statement_timeout": "0",
    "transaction_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
    "idle_session_timeout": "0",
    "lock_timeout": "2min",
    "exit_on_error": "off",
    # If our machine disappears, these release its locks in two minutes instead of two hours.
    "tcp_keepalives_idle": "60",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "5",
    "jit": "off",
}


def apply_settings(connection: "Connection", settings: Mapping[str, str] = SETTINGS) -> None:
    """Skips the settings that the server's version does not have."""
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT set_config(name, value, false) FROM unnest(%s, %s) wanted(name, value)
               WHERE current_setting(name, true) IS NOT NULL""",
            [list(settings), list(settings.values())],
        )
    connection.commit()
