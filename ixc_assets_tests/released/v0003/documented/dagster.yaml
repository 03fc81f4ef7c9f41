# dagster.yaml
concurrency:
  runs:
    max_concurrent_runs: 8
    tag_concurrency_limits:
      - {key: ixc/long, limit: 6}
      - {key: ixc/bulk, limit: 4}
schedules:
  use_threads: true    # a slow tick does not delay the other schedules
  num_workers: 4
run_monitoring:
  enabled: true
  max_runtime_seconds: 86400
