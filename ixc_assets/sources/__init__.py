"""Where rows come from. A source knows nothing of PostgreSQL or Dagster."""
