"""One request to IXC: sending it, retrying it and reading its reply."""
