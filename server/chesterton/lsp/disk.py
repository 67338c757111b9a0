"""A project's saved state, read again only after something says that it changed."""

import threading
import time
from collections.abc import Hashable, Sequence
from datetime import date
from pathlib import Path

from chesterton.analysis.snapshot import Snapshot
from chesterton.app.privacy import LOCAL_SETTINGS, shares_private
from chesterton.lsp.buffers import Buffer
from chesterton.project.project import Project

_VERDICTS_KEPT = 20_000


class Disk:
    def __init__(self, root: Path) -> None:
        self.project = Project(root)
        self.latest: Snapshot | None = None
        self.read_at = 0
        """When the reading of `latest` began, in the file system's nanoseconds."""
        self.discreet = True
        """Whether private records are kept from agents."""
        self._lock = threading.Lock()
        self._stale = True
        self._stamp: Hashable = None
        self._originals: dict[str, bytes] = {}
        self._verdicts: dict[str, bool] = {}

    def invalidate(self) -> None:
        self._stale = True

    def has_moved_on(self) -> bool:
        """Notices what no watched file shows: a commit, a private record, a new day."""
        return self._stamp is not None and self._stamp != self._current_stamp()

    def snapshot(self, buffers: Sequence[Buffer]) -> Snapshot:
        originals = {buffer.path: buffer.original for buffer in buffers}
        with self._lock:
            latest = self.latest
            if latest is None or self._stale or (latest.history is None and originals != self._originals):
                self._stale, self._originals = False, originals
                self._stamp, self.read_at = self._current_stamp(), time.time_ns()
                try:
                    self.discreet = not shares_private(self.project)
                    own = {path: raw for path, raw in originals.items() if self.belongs(path)}
                    latest = self.latest = self.project.snapshot(originals=own)
                except BaseException:
                    self._stale = True
                    raise
            return latest

    def belongs(self, path: str) -> bool:
        """Whether the file or folder is the project's, or would be if it existed. Asks git once for each."""
        if path in self.project.private_logs.values() or (self.latest and path in self.latest.now.source.paths):
            return True
        verdicts = self._verdicts
        if path not in verdicts:
            if len(verdicts) >= _VERDICTS_KEPT:
                verdicts = self._verdicts = {}
            verdicts[path] = self.project.belongs(path)
        return verdicts[path]

    def forget_ignores(self) -> None:
        self._verdicts = {}

    def _current_stamp(self) -> Hashable:
        return self.project.stamp(), _modified(self.project.local / LOCAL_SETTINGS), date.today()


def _modified(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
