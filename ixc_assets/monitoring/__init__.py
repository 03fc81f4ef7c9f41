"""The rules of operation: health, retries and incidents. They import no Dagster."""
