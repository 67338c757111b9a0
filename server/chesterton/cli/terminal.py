"""Writing to a terminal or a CI log, where a repository's text must stay text."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TextIO

from chesterton.analysis.memo import Progress

Style = Literal["error", "warning", "info", "bold", "dim"]
_CODES: dict[Style, str] = {"error": "1;31", "warning": "1;33", "info": "1;36", "bold": "1", "dim": "2"}
_QUIET_SECONDS = 0.5


def harmless(text: str) -> str:
    """One line that can neither drive a terminal nor give a CI runner an order."""
    text = re.sub("[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]", "\ufffd", text)
    return re.sub(r"(?i)(?<=#)#(?=(?:vso|teamcity)?\[)|(?<=^:):", "\u200b\\g<0>", text)


def say(message: str) -> None:
    for line in message.splitlines():
        print(harmless(line.lstrip()), file=sys.stderr)


def paint(text: str, style: Style) -> str:
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if _wants_colour() else text


def _wants_colour() -> bool:
    return not os.environ.get("NO_COLOR") and (bool(os.environ.get("FORCE_COLOR")) or _is_terminal(sys.stdout))


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def progress_line() -> Iterator[Progress | None]:
    """Shown only once the work has proved slow, and wiped when it ends."""
    if not _is_terminal(sys.stderr):
        yield None
        return
    due = time.monotonic() + _QUIET_SECONDS
    shown = False

    def show(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + 0.1, True
            print(f"\rChecking {done:,} of {total:,} files\x1b[K", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
