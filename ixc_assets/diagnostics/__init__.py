"""The commands that inspect IXC and the warehouse. They change nothing."""
