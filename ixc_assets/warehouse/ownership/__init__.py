"""Finds which installation, client and role each table belongs to."""
