"""The disposable cache: JSON values in one SQLite file. Whatever goes wrong with it, results are only slower."""

import json
import os
import sqlite3
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from chesterton.analysis.memo import digest
from chesterton.model import entry, facts, source, text

FOLDER = ".chesterton"
_MOST_BYTES = 256 * 1024 * 1024
_MOST_UNWRITTEN_BYTES = 8 * 1024 * 1024
_TYPES: dict[str, Any] = {
    name: value
    for module in (entry, facts, source, text)
    for name, value in vars(module).items()
    if hasattr(value, "_fields")
}


def _plain(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    return {type(value).__name__: [_plain(item) for item in value]} if value else []


def _typed(written: dict[str, list[Any]]) -> Any:
    ((name, items),) = written.items()
    return tuple.__new__(_TYPES.get(name, tuple), [() if item == [] else item for item in items])


@cache
def _installation() -> str:
    """Differs once our code or a library changes. Nobody can guess it, so no repository can bring a cache along."""
    package = Path(__file__).parent.parent
    folders = [os.path.join(package, name) for name in ("model", "records", "syntax", "analysis", "checks", "project")]
    stamps = [
        os.stat(folder).st_mtime_ns for folder in sys.path if folder.endswith("-packages") and os.path.isdir(folder)
    ]
    while folders:
        for item in os.scandir(folders.pop()):
            if item.is_file():
                stamps.append(item.stat().st_ctime_ns)
            elif item.name != "__pycache__":
                folders.append(item.path)
    return digest(f"{package} {sys.version} {sorted(stamps)}".encode())


class Cache:
    def __init__(self, root: Path) -> None:
        self._folder = root / FOLDER
        self._file = self._folder / "cache.sqlite"
        self._lock = threading.RLock()
        self._database: sqlite3.Connection | None = None
        self._unwritten: dict[str, str] = {}
        self._unwritten_bytes = 0

    def load(self, question: str) -> Any:
        key = self._key(question)
        with self._lock:
            try:
                written = self._unwritten.get(key)
                if written is None and (database := self._open(create=False)):
                    row = database.execute("SELECT value FROM results WHERE key = ?", (key,)).fetchone()
                    written = row[0] if row else None
                if written is None:
                    return None
                # SQLite does not notice damage within a value.
                checksum, _, value = written.partition(" ")
                if checksum != digest(f"{key}{value}".encode()):
                    raise ValueError("damaged")
                decoded = json.loads(value, object_hook=_typed)
                return () if decoded == [] else decoded
            except (sqlite3.Error, OSError, ValueError, AttributeError, TypeError) as error:
                self._recover(error)
                return None

    def store(self, question: str, value: Any) -> None:
        key, written = self._key(question), json.dumps(_plain(value), separators=(",", ":"))
        with self._lock:
            self._unwritten[key] = f"{digest(f'{key}{written}'.encode())} {written}"
            self._unwritten_bytes += len(written)
            if self._unwritten_bytes > _MOST_UNWRITTEN_BYTES:
                self.flush()

    def flush(self) -> None:
        with self._lock:
            rows, self._unwritten, self._unwritten_bytes = list(self._unwritten.items()), {}, 0
            try:
                if rows and (database := self._open(create=True)):
                    with database:
                        if self._file.stat().st_size > _MOST_BYTES:
                            database.execute("DELETE FROM results")
                        database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)
            except (sqlite3.Error, OSError) as error:
                self._recover(error)

    def close(self) -> None:
        with self._lock:
            self.flush()
            self._disconnect()

    def _key(self, question: str) -> str:
        return digest(f"{_installation()} {question}".encode(errors="surrogateescape"))

    def _open(self, *, create: bool) -> sqlite3.Connection | None:
        if self._database is None and (create or self._file.exists()):
            # A repository could plant a link here, to have us write somewhere else.
            if self._folder.is_symlink() or self._file.is_symlink():
                return None
            make_ignored_folder(self._folder)
            self._database = sqlite3.connect(self._file, timeout=0.2, check_same_thread=False)
            self._database.executescript(
                "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY; PRAGMA auto_vacuum = FULL;"
                "CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value TEXT)"
            )
        return self._database

    def _recover(self, error: Exception) -> None:
        self._disconnect()
        if not (isinstance(error, sqlite3.OperationalError) and "locked" in str(error)):
            with suppress(OSError):
                self._file.unlink()

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None


def make_ignored_folder(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    with suppress(FileExistsError), (folder / ".gitignore").open("x") as file:
        file.write("*\n")
