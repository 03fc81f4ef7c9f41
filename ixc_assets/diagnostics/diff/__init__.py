"""Compares rows in IXC with their copy, after converting them as a sync would. Nothing is changed."""

from ixc_assets.diagnostics.diff.many_rows import diff_rows
from ixc_assets.diagnostics.diff.one_row import MASK, diff_row

__all__ = ["MASK", "diff_row", "diff_rows"]
