"""The MariaDB source, against a real server. docs/performance.md explains the method."""
