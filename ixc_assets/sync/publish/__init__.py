"""Steps 4 and 5: decides the next state, and commits it with the rows."""
