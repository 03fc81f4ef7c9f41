"""Invented, seeded data in the shape that IXC lists it, junk included."""
