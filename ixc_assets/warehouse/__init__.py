"""Everything that touches the destination PostgreSQL. Knows nothing of HTTP or Dagster."""
