"""The commands that inspect IXC and the warehouse. They change no table of the user."""
