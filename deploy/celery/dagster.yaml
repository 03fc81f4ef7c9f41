# The project's dagster.yaml, with runs handed to Celery workers. See docs/deployment.md.
run_launcher:
  module: ixc_assets.defs.celery_launcher
  class: Launcher
  config:
    broker: {env: CELERY_URL}
    backend: {env: CELERY_URL}
    default_queue: dagster

storage:
  custom:
    module: ixc_assets.defs.storage
    class: Storage

concurrency:
  runs:
    max_concurrent_runs: 8

run_monitoring:
  enabled: true
  # A run waits this long for a free worker.
  start_timeout_seconds: 3600
  # A full load that is stopped here carries on in the next run.
  max_runtime_seconds: 86400

# Runs log through Dagster's events, which every machine can read.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

retention:
  schedule:
    purge_after_days: 90

# Dagster's sign-up dialog.
nux:
  enabled: false

telemetry:
  enabled: false
