"""Invented, repeatable data in the form that IXC lists it, including invalid values."""
