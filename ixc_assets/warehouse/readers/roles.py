"""Creates and removes a reader's role. Call these inside a transaction."""

import secrets

from psycopg2 import errorcodes, sql

from ixc_assets.config.names import identifier
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import Database, StatementError
from ixc_assets.warehouse.readers import registry
from ixc_assets.warehouse.readers.audit import is_ours
from ixc_assets.warehouse.readers.registry import Reader

_COMMENT = "A read-only role, created by `ixc-assets reader`."

# DROP OWNED is not an option: it needs membership in the role, and it would drop objects too.
_REVOKE_TABLES = """
    SELECT DISTINCT format('REVOKE ALL ON %s FROM %I', c.oid::regclass, {role})
    FROM pg_class c, aclexplode(relacl)
    WHERE pg_get_userbyid(grantee) = {role} AND ({is_managed} OR {is_ours})
"""
_REVOKE_THE_REST = """
    SELECT format('REVOKE ALL ON SCHEMA %I FROM %I', nspname, {role})
    FROM pg_namespace, aclexplode(nspacl) WHERE pg_get_userbyid(grantee) = {role}
    UNION
    SELECT format('REVOKE ALL ON DATABASE %I FROM %I', datname, {role})
    FROM pg_database, aclexplode(datacl)
    WHERE datname = current_database() AND pg_get_userbyid(grantee) = {role}
"""


def create_role(db: Database, client: str | None) -> Reader:
    """The name's random end keeps it apart from the roles of other databases and installations."""
    prefix = identifier(client)[:40] if client else "all"
    reader = Reader(f"ixc_reader_{prefix}_{secrets.token_hex(4)}", client, is_managed=True)
    try:
        db.run(
            """CREATE ROLE {r} LOGIN; ALTER ROLE {r} SET default_transaction_read_only = on;
               COMMENT ON ROLE {r} IS {comment}""",
            r=reader,
            comment=_COMMENT,
        )
    except StatementError as error:
        if error.code != errorcodes.INSUFFICIENT_PRIVILEGE:
            raise
        raise WarehouseError(
            "The role in `postgres_dsn` may not create roles.",
            "Ask the database's administrator to create one, with CREATE ROLE bi LOGIN PASSWORD "
            "'...', and run this command again with --role bi. Or ask for the CREATEROLE attribute.",
        ) from None
    return reader


def existing_role(db: Database, role: str, client: str | None) -> Reader:
    found = db.row(
        "SELECT shobj_description(oid, 'pg_authid') FROM pg_roles WHERE rolname::text = {role}",
        role=role,
    )
    if not found:
        raise WarehouseError(
            f"The role `{role}` does not exist.",
            "Check its name, or leave out --role to create a new role.",
        )
    if found[0] == _COMMENT or role in (each.role for each in registry.readers(db)):
        raise WarehouseError(
            f"The role `{role}` is already a reader of other data.",
            "Use a separate role for each reader.",
        )
    return Reader(role, client, is_managed=False)


def set_password(db: Database, reader: Reader) -> str:
    """The server receives only a SCRAM verifier, so its log cannot show the password."""
    password = secrets.token_hex(24)
    try:
        db.run("ALTER ROLE {r} PASSWORD {v}", r=reader, v=db.scram_verifier(password))
    except StatementError as error:
        if error.code != errorcodes.INSUFFICIENT_PRIVILEGE:
            raise
        raise WarehouseError(
            f"The role in `postgres_dsn` may not change the password of `{reader.role}`.",
            "Ask the database's administrator to change it.",
        ) from None
    return password


def remove_reader(db: Database, reader: Reader) -> str | None:
    """A role that we did not create only loses our tables. Returns what is left for the user to do."""
    registry.unregister(db, reader)
    query = f"{_REVOKE_TABLES} UNION {_REVOKE_THE_REST}" if reader.is_managed else _REVOKE_TABLES
    parts = {"role": reader.role, "is_managed": reader.is_managed, "is_ours": is_ours(db)}
    for statement in db.values(query, **parts):
        _attempt(db, sql.SQL(statement))
    if not reader.is_managed:
        left = db.values(query, **parts)
        return f"Ask the database's administrator to run: {'; '.join(left)};" if left else None
    if not (error := _attempt(db, db.compose("DROP ROLE {r}", r=reader))):
        return None
    can_log_in = _attempt(db, db.compose("ALTER ROLE {r} NOLOGIN", r=reader))
    return (
        f"The role `{reader.role}` was not dropped{'' if can_log_in else ', but it cannot log in'}. "
        f"{error.cause} Ask the database's administrator to run: "
        f"DROP OWNED BY {reader.role}; DROP ROLE {reader.role};"
    )


def _attempt(db: Database, statement: sql.Composable) -> StatementError | None:
    try:
        with db.transaction():
            db.run("{statement}", statement=statement)
    except StatementError as error:
        return error
    return None
