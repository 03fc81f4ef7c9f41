"""The rules for a client's name."""

import re

CLIENT_NAME_RULE = "a client's name can have up to 50 letters without accents, digits, - and _."
CLIENT_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}")


def identifier(client: str) -> str:
    """The client's name as PostgreSQL and Dagster take it unquoted."""
    return re.sub(r"^(?=\d)|\W", "_", client.lower(), flags=re.ASCII)
