"""Tells a full disk from other failures. PostgreSQL stops on one, and its clients see only that."""

import shutil
from pathlib import Path

from ixc_assets.errors import WarehouseUnavailableError

# A few log segments. PostgreSQL deletes the one that it could not finish, so some space is left.
_NEARLY_NOTHING = 48 * 2**20


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(next(p for p in (folder, *folder.parents) if p.exists())).free


def full_disk(folder: Path, said: str = "") -> WarehouseUnavailableError | None:
    """`said` is the failure's own message."""
    free = free_bytes(folder)
    if free >= _NEARLY_NOTHING and "No space left" not in said and "quota exceeded" not in said:
        return None
    return WarehouseUnavailableError(
        f"The local database's disk is full: {free // 2**20:,} MB are free for {folder}.",
        "Free some space, then run again. Do not delete anything in that folder.",
    )
