"""What Dagster shows and follows when the config changes or has a mistake."""
