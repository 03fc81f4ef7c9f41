"""The commands, the UI and the docs, as a user meets them."""
