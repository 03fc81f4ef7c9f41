"""The workers' Celery settings. dagster-celery imports this module if it is on PYTHONPATH."""

import os

broker_url = result_backend = os.environ["CELERY_URL"]

# A run that a busy worker had reserved would wait for it, and be lost for an hour if it died.
worker_disable_prefetch = True
# Each run starts in a fresh process, and so reads the config and the schemas as they are now.
worker_max_tasks_per_child = 1
