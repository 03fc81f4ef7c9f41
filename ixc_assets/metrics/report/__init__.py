"""The HTML report for an ISP's owner, in Brazilian Portuguese.

It reads only the metrics' tables, so it has no subscriber's data and defines no figure of its own.
Start reading at `document.py`.
"""
