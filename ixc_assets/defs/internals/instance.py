"""The settings and the connections of a Dagster instance."""

from datetime import timedelta

import dagster as dg


def tag_limit(instance: dg.DagsterInstance, tag: str) -> int | None:
    queue = instance.get_concurrency_config().run_queue_config
    limits = queue.tag_concurrency_limits if queue else []
    return next((each["limit"] for each in limits if each["key"] == tag), None)


def start_timeout(instance: dg.DagsterInstance) -> timedelta:
    return timedelta(seconds=instance.run_monitoring_start_timeout_seconds)


def hold_connections(instance: dg.DagsterInstance) -> None:
    """Dagster would open a new connection for each event."""
    instance.optimize_for_webserver(statement_timeout=0, pool_recycle=5, max_overflow=4)
