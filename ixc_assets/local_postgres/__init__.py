"""The PostgreSQL that starts on demand when no DSN is given."""

from ixc_assets.local_postgres.server import LocalPostgres

__all__ = ["LocalPostgres"]
