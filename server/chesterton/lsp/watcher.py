"""Notices changes on disk, whatever the client offers."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from time import monotonic

from chesterton.analysis.listing import Listing, folders_above
from chesterton.lsp.disk import Disk
from chesterton.model.source import SETTINGS_FILE

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.25
_POLLING_SHARE = 0.05
"""Of one core, at most."""
_CLOCK_SLACK_NS = 20_000_000
# Linux spends a watch on every folder, ignored ones too. Other systems watch a whole tree for the price of one.
_WATCHES_TREES = sys.platform != "linux"
_NEVER_WATCHED = frozenset((".git", ".chesterton", "__pycache__"))
_BOUNDARIES = (".gitignore", ".git", SETTINGS_FILE)


class Watcher:
    def __init__(
        self, disk: Disk, stopped: threading.Event, changed: Callable[[], None], rearranged: Callable[[], None]
    ) -> None:
        """`rearranged` is called as well when files may have passed from one project to another."""
        self._disk = disk
        self._root = os.path.join(disk.project.root, "")
        self._stopped = stopped
        self._changed = changed
        self._rearranged = rearranged

    def run(self) -> None:
        try:
            while not self._stopped.is_set():
                self._watch_until_folders_change()
        except (OSError, RuntimeError) as error:
            logger.warning("cannot watch %s (%s), so it is polled", self._root, error)
            self._poll()

    def notice(self, files: Iterable[str]) -> bool:
        """Takes the real paths of changed files. Returns whether the project's bounds may have changed."""
        paths = [file[len(self._root) :].replace(os.sep, "/") for file in files if file.startswith(self._root)]
        bounds = any(path.rpartition("/")[2] in _BOUNDARIES and self._is_bound(path) for path in paths)
        if bounds:
            self._disk.forget_ignores()
            self._rearranged()
        if bounds or any(map(self._matters, paths)) or self._disk.has_moved_on():
            self._changed()
        return bounds

    def _is_bound(self, path: str) -> bool:
        """A nested project's folder is not ours, but its marker is our business."""
        folders = folders_above(path)[:-1]
        return not _NEVER_WATCHED.intersection(path.split("/")[:-1]) and all(map(self._is_ours, folders[:0:-1]))

    def _matters(self, path: str) -> bool:
        latest = self._disk.latest
        if latest and (path in latest.now.source.paths or latest.listing.has_folder(path + "/")):
            return True
        if _NEVER_WATCHED.intersection(path.split("/")):
            return False
        return all(map(self._is_ours, reversed(folders_above(path)[:-1]))) and self._disk.belongs(path)

    def _is_ours(self, folder: str) -> bool:
        listing = self._disk.latest.listing if self._disk.latest else Listing(())
        name = folder[:-1].rpartition("/")[2]
        return listing.has_folder(folder) or (name not in _NEVER_WATCHED and self._disk.belongs(folder))

    def _walk(self) -> Iterator[os.DirEntry[str]]:
        """The files and folders of the project, and the ignored files that stand among them."""
        folders = [""]
        while folders:
            folder = folders.pop()
            with suppress(OSError), os.scandir(self._root + folder) as items:
                for item in items:
                    if not item.is_dir(follow_symlinks=False):
                        yield item
                    elif self._is_ours(inner := f"{folder}{item.name}/"):
                        folders.append(inner)
                        yield item

    def _times(self) -> dict[str, tuple[int, int]]:
        times = {}
        for item in self._walk():
            with suppress(OSError):
                status = item.stat(follow_symlinks=False)
                times[item.path] = max(status.st_mtime_ns, status.st_ctime_ns), status.st_size
        return times

    def _watch_until_folders_change(self) -> None:
        import watchfiles

        since = self._disk.read_at - _CLOCK_SLACK_NS
        folders = {self._root, *(() if _WATCHES_TREES else self._folders())}
        batches = watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=_WATCHES_TREES,
            debounce=int(_TICK_SECONDS * 1000),
            rust_timeout=int(_TICK_SECONDS * 1000),
            yield_on_timeout=True,
            stop_event=self._stopped,
            ignore_permission_denied=True,
        )
        try:
            for number, batch in enumerate(batches):
                files = {os.path.normpath(file) for _, file in batch}
                if number == 0 and self._catch_up(since, folders):
                    return
                added = (file for change, file in batch if change == watchfiles.Change.added)
                if self.notice(files) or (not _WATCHES_TREES and any(map(self._is_our_folder, added))):
                    return
        except FileNotFoundError:
            # A folder went between the walk and the watch.
            self._stopped.wait(_TICK_SECONDS)
            self.notice(())

    def _folders(self) -> Iterator[str]:
        return (item.path for item in self._walk() if item.is_dir(follow_symlinks=False))

    def _is_our_folder(self, file: str) -> bool:
        folder = os.path.normpath(file)[len(self._root) :] + "/"
        return os.path.isdir(file) and not os.path.islink(file) and self._is_ours(folder)

    def _catch_up(self, since: int, watched: set[str]) -> bool:
        """Reports what changed before the watch began. Returns whether it misses a folder."""
        recent = [file for file, (time, _) in self._times().items() if time >= since]
        latest = self._disk.latest
        with suppress(OSError):
            if latest and os.stat(self._root).st_mtime_ns >= since:
                self._changed()
        self.notice(recent)
        return not _WATCHES_TREES and any(file not in watched and self._is_our_folder(file) for file in recent)

    def _poll(self) -> None:
        """watchfiles can poll too, but it misses a second change within one second."""
        known, pause = self._times(), _TICK_SECONDS
        self._changed()
        while not self._stopped.wait(pause):
            started, times = monotonic(), self._times()
            pause = max(2 * _TICK_SECONDS, (monotonic() - started) / _POLLING_SHARE)
            self.notice({file for file, _ in known.items() ^ times.items()})
            known = times
