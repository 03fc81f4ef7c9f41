"""The rules of operation, as pure functions. They use neither Dagster nor a connection."""
