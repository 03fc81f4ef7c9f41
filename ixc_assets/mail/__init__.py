"""Mails one client's report of one month. Start reading at `delivery.py`."""
