"""What we need of Dagster that its public API lacks. Check each use when Dagster is upgraded."""
