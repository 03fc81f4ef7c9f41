"""Building the metrics of a large ISP. docs/performance.md explains the method."""
