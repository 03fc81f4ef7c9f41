"""IXC's own MariaDB database as a source. It is the server that bills, so every statement is small."""
