"""One stream's run: plan, extract, verify, next state and publish. It knows no Dagster."""
