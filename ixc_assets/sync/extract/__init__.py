"""Step 2: reads rows from the source into staging."""
