"""Step 3: compares the staged rows with the source, and returns findings."""
