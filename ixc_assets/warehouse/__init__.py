"""Everything that uses the destination PostgreSQL. It knows nothing about HTTP or Dagster."""
