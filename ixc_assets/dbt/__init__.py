"""Describes the tables to dbt."""
