"""Decides once for a client whether a new address or source is the IXC that its tables came from."""
