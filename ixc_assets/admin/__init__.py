"""Renaming and forgetting a client."""
