"""A simulated week of an ISP, measured in load on its ERP and in rows left stale.

The ISP has 8,500 active contracts, 41,650 open invoices and 10,000 open sessions, and `isp.py` has
a day's changes. One in twenty changes to an invoice or a contract keeps or zeroes its update
timestamp, and every changed row is open before or after its change. dlt's cursor misses those
edits, the deletes and the new open sessions. After each night, every value is compared with the
simulator. One night in seven costs more, because it reads the last ten days of sessions again.
"""
