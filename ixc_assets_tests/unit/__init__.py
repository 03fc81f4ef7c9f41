"""Rules and pure parts, with no server."""
