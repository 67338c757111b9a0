"""Ends the server when its editor is gone, even if someone else still holds the pipe open."""

import os
import sys
import threading
import time
from collections.abc import Callable

_PAUSE_SECONDS = 1


def when_gone(process: int, then: Callable[[], object]) -> None:
    """A process that cannot be seen now is in another container or on another machine, and is not watched."""
    if 0 < process < 2**31:
        threading.Thread(target=lambda: _outlive(process) and then(), name="editor", daemon=True).start()


if sys.platform == "win32":

    def _outlive(process: int) -> bool:
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process)
        except OSError:
            return False
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
        return True

else:

    def _outlive(process: int) -> bool:
        if not _exists(process):
            return False
        while _exists(process):
            time.sleep(_PAUSE_SECONDS)
        return True

    def _exists(process: int) -> bool:
        try:
            os.kill(process, 0)
        except OSError as error:
            return isinstance(error, PermissionError)
        return True
