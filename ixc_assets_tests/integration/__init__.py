"""Syncs in this process, against the simulator and PostgreSQL."""
