"""The report for an ISP's owner, in Brazilian Portuguese.

It only adds up the metrics' rows, so it has no subscriber's data and reads no stream's table.
Start reading at `document.py`.
"""
