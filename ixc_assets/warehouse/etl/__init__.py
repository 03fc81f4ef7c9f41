"""The `etl` schema: one module for each kind of record, and the migrations."""
