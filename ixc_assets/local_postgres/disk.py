"""Detects a full disk.

PostgreSQL stops when its disk is full, and clients see only a lost connection.
"""

import shutil
from pathlib import Path

from ixc_assets.errors import WarehouseUnavailableError

# The size of three WAL segments. A full disk still has a little space, because PostgreSQL deletes
# the segment that it could not finish.
_MIN_FREE_BYTES = 48 * 2**20


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(next(p for p in (folder, *folder.parents) if p.exists())).free


def full_disk(folder: Path, message: str = "") -> WarehouseUnavailableError | None:
    """`message` is the text of the failure that a full disk may have caused."""
    free = free_bytes(folder)
    if (
        free >= _MIN_FREE_BYTES
        and "No space left" not in message
        and "quota exceeded" not in message
    ):
        return None
    return WarehouseUnavailableError(
        f"The local database's disk is full: {free // 2**20:,} MB are free for {folder}.",
        "Free some space, then run again. Do not delete anything in that folder.",
    )
