"""What Dagster needs for each stream: its asset, its checks, its jobs and its run options."""
