"""IXC's web service as a source."""
