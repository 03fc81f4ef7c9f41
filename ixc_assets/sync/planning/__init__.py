"""Step 1: looks at the source, and decides everything that the run will do."""
