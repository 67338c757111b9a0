"""The disk as a source of files."""

import os
import stat
from collections.abc import Collection
from pathlib import Path

from chesterton.model.limits import MAX_FILE_BYTES
from chesterton.model.source import Source, Unreadable
from chesterton.project.git import TOO_LARGE

LEADS_OUT = "it is a link that leads out of the project"
_NOT_THE_PROJECT = {".git", ".hg", ".svn", ".chesterton", "node_modules", "__pycache__", ".tox", ".mypy_cache"}


def read_file(path: str, root: str) -> bytes | None:
    """`root` is a real path that ends with a separator. No link is followed out of it."""
    try:
        status = os.lstat(path)
        if stat.S_ISLNK(status.st_mode):
            if not os.path.realpath(path).startswith(root):
                raise Unreadable(LEADS_OUT)
            status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return None
        if status.st_size > MAX_FILE_BYTES:
            raise Unreadable(TOO_LARGE)
        return _read(path, status.st_size)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None
    except OSError as error:
        raise Unreadable(f"it cannot be read ({error.strerror})") from error


def _read(path: str, size: int) -> bytes:
    """With three system calls where `open` makes seven, which counts in a scan of many small files."""
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        raw = os.read(descriptor, size + 1)
        if len(raw) == size:
            return raw
        with open(descriptor, "rb", closefd=False) as rest:
            return raw + rest.read()
    finally:
        os.close(descriptor)


class Disk:
    def __init__(
        self, root: Path, paths: Collection[str], private: Collection[str], sparse: Source | None = None
    ) -> None:
        """`sparse` has the files that git tracks but has left out of the checkout."""
        self.paths = paths
        self._root = os.path.join(root, "")
        self._private = private
        self._sparse = sparse

    def read(self, path: str) -> bytes | None:
        full = self._root + path
        if path not in self.paths and path not in self._private and not os.path.realpath(full).startswith(self._root):
            return None
        raw = read_file(full, self._root)
        if raw is None and self._sparse and path in self.paths and not os.path.lexists(full):
            return self._sparse.read(path)
        return raw


def is_foreign(folder: str) -> bool:
    """Whether a folder holds tools or another repository, where no ignore file can say so."""
    if os.path.basename(folder) in _NOT_THE_PROJECT:
        return True
    return any(os.path.lexists(os.path.join(folder, marker)) for marker in (".git", "pyvenv.cfg"))


def walk(root: Path) -> frozenset[str]:
    paths = []
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not is_foreign(os.path.join(folder, name))]
        prefix = folder[len(str(root)) :].replace(os.sep, "/").strip("/")
        paths += [f"{prefix}/{name}" for name in files] if prefix else files
    return frozenset(paths)
