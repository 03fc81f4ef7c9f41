"""Renaming and forgetting a client, its readers, and the requests of its customers."""
