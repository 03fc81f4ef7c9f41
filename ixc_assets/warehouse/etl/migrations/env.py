"""Alembic's entry point. `versioning.migrate` passes a connection whose search path is the schema."""

from alembic import context

from ixc_assets.warehouse.etl.versioning import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE,
    version_table_schema=context.config.attributes["schema"],
)
context.run_migrations()
