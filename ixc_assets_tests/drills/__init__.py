"""Runs too long for the test suite. Each has a `make` target."""
