"""One module for each command: its options, its help and what it prints.

Every start imports all of them. So each imports the rest of the project inside its functions, and
`--help` does not wait for pydantic, SQLAlchemy or Dagster.
"""
