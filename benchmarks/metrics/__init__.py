"""Building the metrics of a large ISP.

Each step runs once with a tenth of the rows, and once with all. The first load is one `sync` with
`metrics: false`, and only its time includes starting Dagster. A build's time leaves out the sync of
the night's changes. After each build, the main figures must equal MariaDB's, with no note.

A contract's invoices have neighbouring keys here, whereas IXC numbers them as it issues them.
"""
