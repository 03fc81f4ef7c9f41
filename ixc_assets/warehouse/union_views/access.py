"""Copies a view's owner, grants and comments to a new view or column of the same name."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from psycopg2 import sql

from ixc_assets.warehouse.db.comments import read_comments, write_comment
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table

_GRANTS = """
    SELECT name, privilege_type, is_grantable,
           CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS grantee
    FROM (SELECT '' AS name, coalesce(relacl, acldefault('r', relowner)) AS acl
          FROM pg_class WHERE oid = {view.oid}
          UNION ALL SELECT attname, attacl FROM pg_attribute WHERE attrelid = {view.oid}) acls,
         aclexplode(acl)
"""


@dataclass(frozen=True)
class Access:
    """Grants and comments are by column name, with '' for the view itself."""

    owner: str
    grants: list[Any]
    comments: dict[str, str | None]


def read_access(db: Database, view: Table) -> Access:
    owner = db.value("SELECT relowner::regrole::text FROM pg_class WHERE oid = {v.oid}", v=view)
    return Access(owner, db.rows(_GRANTS, view=view), read_comments(db, [view])[view])


def restore_access(db: Database, view: Table, access: Access, names: Collection[str]) -> None:
    """Restores access to the columns in `names`, and to the view itself if `names` includes ''."""
    # Role names come quoted from PostgreSQL.
    if "" in names:
        db.run("ALTER VIEW {view} OWNER TO {owner}", view=view, owner=sql.SQL(access.owner))
        # Default privileges may have given what the user had revoked.
        for grantee in {grant.grantee for grant in db.rows(_GRANTS, view=view)}:
            db.run("REVOKE ALL ON {view} FROM {grantee}", view=view, grantee=sql.SQL(grantee))
    for grant in access.grants:
        if grant.name in names:
            db.run(
                "GRANT {right} {column} ON {view} TO {grantee} {option}",
                right=sql.SQL(grant.privilege_type),
                column=db.compose("({c})", c=sql.Identifier(grant.name))
                if grant.name
                else sql.SQL(""),
                view=view,
                grantee=sql.SQL(grant.grantee),
                option=sql.SQL("WITH GRANT OPTION" if grant.is_grantable else ""),
            )
    for name, comment in access.comments.items():
        if comment and name in names:
            write_comment(db, view, name, comment, is_view=True)
