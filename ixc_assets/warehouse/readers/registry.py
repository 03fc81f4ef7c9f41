"""`etl.readers`: the roles that read one client, or all of them.

Roles belong to the whole server, and a dump takes these rows to other databases. So a row counts
only in the database that wrote it, and only while its role holds a grant on `etl.reader_mark`. A
role that was dropped and created again has lost that grant.
"""

from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table, column_types

MARK = "reader_mark"

_READERS = """
    SELECT role, client, is_managed FROM {etl}.readers JOIN pg_roles r ON rolname = role
    WHERE database = current_database() AND r.oid IN (
        SELECT grantee FROM pg_class, aclexplode(relacl) WHERE oid = {mark.oid})
    ORDER BY created_at, role
"""


@dataclass(frozen=True)
class Reader:
    role: str
    client: str | None
    """None if it reads every client, and the union views."""
    is_managed: bool
    """Whether we created the role. Only then may we change its password or drop it."""

    @property
    def as_sql(self) -> sql.Identifier:
        return sql.Identifier(self.role)


def readers(db: Database) -> list[Reader]:
    return [Reader(*row) for row in db.rows(_READERS, mark=Table(db.etl_schema, MARK))]


def readers_of(db: Database, client: str | None) -> list[Reader]:
    return [each for each in readers(db) if each.client == client] if _exists(db) else []


def register(db: Database, reader: Reader) -> None:
    unregister(db, reader)
    db.run(
        """INSERT INTO {etl}.readers (role, client, is_managed)
           VALUES ({r.role}, {r.client}, {r.is_managed});
           GRANT SELECT ON SEQUENCE {mark} TO {r}""",
        r=reader,
        mark=Table(db.etl_schema, MARK),
    )


def unregister(db: Database, reader: Reader) -> None:
    db.run("DELETE FROM {etl}.readers WHERE role = {r.role}", r=reader)


def forget_client(db: Database) -> None:
    """Deletes the client's rows, including those that came from another database."""
    if _exists(db):
        db.run("DELETE FROM {etl}.readers WHERE client = {client}")


def rename_client(db: Database, new: str) -> None:
    if _exists(db):
        db.run("UPDATE {etl}.readers SET client = {new} WHERE client = {client}", new=new)


def _exists(db: Database) -> bool:
    """`etl` may have been dropped."""
    return bool(column_types(db, Table(db.etl_schema, "readers")))
