"""Exporting and erasing the data of one of an ISP's customers."""
