"""Conditions as IXC's API takes them, and the proofs that it honours them."""
