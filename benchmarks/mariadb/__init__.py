"""The MariaDB source, against a real server.

MariaDB, PostgreSQL and the loader share the cores, over loopback and without TLS. The loaders take
turns, each time is the median of three runs, and the count and sums must then equal MariaDB's. Our
runs have the default settings and must prove every value. Memory is that of the largest process.
Sling 1.4.11 is the latest version whose program is inside a Python package.

The first loads of `nights.py` run once, and a night is the median of three, each with new changes.
Bytes come from `Bytes_sent`, and the times of statements from the slow query log.
"""
