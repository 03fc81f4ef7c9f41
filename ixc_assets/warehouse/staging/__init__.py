"""Where a run's rows, and the keys that may be deleted, wait to be published."""
