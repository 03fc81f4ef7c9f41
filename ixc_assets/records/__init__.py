"""Prepares IXC's rows for storage. It uses neither the network nor the database."""
