"""The views that show every client's rows together."""
