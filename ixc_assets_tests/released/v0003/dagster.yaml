# dagster-postgres, at DAGSTER_PG_URL or else on the local PostgreSQL.
storage:
  custom:
    module: ixc_assets.defs.storage
    class: Storage

concurrency:
  runs:
    max_concurrent_runs: 8
    # These keep slots free for short runs: three quarters and half of the number above.
    tag_concurrency_limits:
      - {key: ixc/long, limit: 6}
      - {key: ixc/bulk, limit: 4}

# So that a slow tick does not make the other schedules wait.
schedules:
  use_threads: true
  num_workers: 4

run_monitoring:
  enabled: true
  # A full load that is stopped here continues in the next run.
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
