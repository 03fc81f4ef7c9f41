name: ixc_example
profile: ixc_example
require-dbt-version: ">=1.10.3"

flags:
  send_anonymous_usage_stats: false

models:
  ixc_example:
    +materialized: table
