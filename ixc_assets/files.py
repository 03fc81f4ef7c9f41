"""Writes a file whole, or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def replacing(path: Path, content: bytes, *, is_private: bool = False) -> Iterator[Path]:
    """Gives a draft, which replaces the file in one step if the block ends well.

    It keeps the file's owner and mode, unless it `is_private`. Only we can open the draft's folder.
    """
    path = path.resolve()
    with TemporaryDirectory(dir=path.parent, prefix=".ixc-assets-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if is_private:
            draft.chmod(0o600)
        elif path.exists():
            path.open("ab").close()  # Refuses a read-only file.
            shutil.copymode(path, draft)
            with suppress(PermissionError):
                os.chown(draft, path.stat().st_uid, path.stat().st_gid)
        yield draft
        draft.replace(path)


def write_whole(path: Path, content: bytes, *, is_private: bool = False) -> None:
    with replacing(path, content, is_private=is_private):
        pass
