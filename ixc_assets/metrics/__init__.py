"""Calculates the metrics that `catalog/metrics/` declares, publishes them, and writes the report."""
