"""Writes that survive other writers, a crash and a full disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from chesterton.model.errors import UserError

LOCK_SECONDS = 120


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds the write lock of the local layer `folder`. The system releases it if the process dies. Re-entrant."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / "write.lock", is_singleton=True)
        lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.01)
    except Timeout as error:
        raise UserError(f"another writer has held {error.lock_file} for {LOCK_SECONDS} s; try again") from error
    except OSError as error:
        raise UserError(f"cannot write in {folder}: {error.strerror}. Nothing was changed") from error
    try:
        yield
    finally:
        lock.release()


def replace(path: Path, data: bytes) -> None:
    """Gives `path` this content, whole or not at all, and syncs it. The caller holds the lock."""
    path = Path(os.path.realpath(path))
    # The name is fixed, so that the next write clears what a killed writer left.
    temporary = path.with_name(f".{path.name}.chesterton-tmp")
    try:
        mode = path.stat().st_mode if path.exists() else None
        if mode is not None and not os.access(path, os.W_OK):
            raise UserError(f"cannot write {path}: it is read-only. Nothing was changed")
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            temporary.chmod(mode)
        temporary.replace(path)
        sync_folder(path.parent)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise UserError(f"cannot write {path}: {error.strerror}. Nothing was changed") from error


def sync_folder(folder: Path) -> None:
    """Makes a new or renamed file's name durable. Windows has no such call and needs none."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
