"""Translates conditions for IXC's API, and tests that IXC applies them."""
