"""Reading from IXC. Knows nothing of PostgreSQL or Dagster."""
