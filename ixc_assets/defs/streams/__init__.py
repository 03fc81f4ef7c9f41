"""What Dagster needs for each stream: its jobs, its run options and its freshness policy."""
