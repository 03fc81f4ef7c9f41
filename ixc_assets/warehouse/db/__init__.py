"""PostgreSQL in general: the connection, tables, DDL, locks, indexes and privileges."""
