"""Whose each table is: which installation, which client and which role."""
