"""What `check` reports about the server and its user. It has no name of a host, a user or a database."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from typing import Literal

from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sources.mariadb.table import identifier

Scope = Literal["every database", "IXC's database", "parts of IXC's database", "the user accounts"]

_FACTS = """
    SELECT version(), @@character_set_database, @@collation_database, UTC_TIMESTAMP(), NOW(),
           (SELECT variable_value FROM information_schema.session_status
            WHERE variable_name = 'SSL_VERSION')
"""
_ROLES = """
    SELECT role_name FROM information_schema.applicable_roles
    WHERE grantee IN (current_user(), 'PUBLIC') AND role_name <> 'PUBLIC'
"""
_NAME = r"`(?:[^`]|``)*`|[\w$*]+"
# The rest of the line is never kept, because it may have the password's hash.
_GRANT = re.compile(
    rf"GRANT (?P<privileges>(?:[A-Z_, ]|\((?:{_NAME}|, )++\))+?) ON (?:[A-Z ]+ )?"
    rf"(?P<database>{_NAME})\.(?P<table>{_NAME}) TO "
)
_COLUMN_LIST = re.compile(rf" ?\((?:{_NAME}|, )++\)")
_ONLY_READS = re.compile(r"SELECT|REFERENCES|PROCESS|SHOW .*|.* MONITOR|REPLICATION (CLIENT|SLAVE)")
_WILDCARDS = {"%": "*", "_": "?"}


@dataclass(frozen=True, order=True)
class Grant:
    scope: Scope
    privilege: str

    @property
    def can_write(self) -> bool:
        return not _ONLY_READS.fullmatch(self.privilege)


@dataclass(frozen=True)
class ServerFacts:
    version: str
    character_set: str
    collation: str
    now: datetime
    utc_offset: timedelta
    tls_version: str
    """Empty without TLS."""
    grants: frozenset[Grant]
    """With those of every role that the user can take."""


def read_facts(server: Server) -> ServerFacts:
    """It changes the session's role, so close the server afterwards."""
    [row] = server.rows(_FACTS)
    version, character_set, collation, utc, local, tls = ((v or b"").decode() for v in row)
    now = datetime.fromisoformat(utc)
    return ServerFacts(
        # The rest is free text, in which an administrator may name the server.
        version.partition("-")[0],
        character_set,
        collation,
        now.replace(tzinfo=UTC),
        datetime.fromisoformat(local) - now,
        tls,
        frozenset(_grants(server)),
    )


def _grants(server: Server) -> Iterator[Grant]:
    lines, ours = list(server.rows("SHOW GRANTS")), server.config.dsn.database
    # MariaDB shows a role's grants only to a session that has taken that role.
    for (role,) in server.rows(_ROLES):
        server.run(f"SET ROLE {identifier(role.decode())}")
        lines += server.rows("SHOW GRANTS FOR CURRENT_ROLE")
    for (line,) in lines:
        text = line.decode(errors="replace")
        if " WITH ADMIN OPTION" in text:
            yield Grant("the user accounts", "ADMIN OPTION")
        found = _GRANT.match(text)
        if found and (scope := _scope(found["database"], found["table"], ours)):
            privileges = _COLUMN_LIST.sub("", found["privileges"]).split(", ")
            if " WITH GRANT OPTION" in text:
                privileges.append("GRANT OPTION")
            yield from (Grant(scope, each) for each in privileges if each != "USAGE")


def _scope(database: str, table: str, ours: str) -> Scope | None:
    """None for another database, such as `test`, where anyone may write by default."""
    if database == "*":
        return "every database"
    like = database.removeprefix("`").removesuffix("`").replace("``", "`")
    pattern = re.sub(r"\\?(.)", lambda c: _WILDCARDS.get(c[0], f"[{c[1]}]"), like)
    if fnmatchcase(ours, pattern):
        return "IXC's database" if table == "*" else "parts of IXC's database"
    return "the user accounts" if fnmatchcase("mysql", pattern) else None
