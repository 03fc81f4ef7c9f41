"""One stream's run, from the plan to the commit. Joins IXC and the warehouse; knows no Dagster."""
