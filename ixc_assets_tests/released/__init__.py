"""What released versions stored and documented, for the tests that upgrade it."""
