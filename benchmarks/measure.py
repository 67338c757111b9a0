"""What every benchmark shares: the two programs, timing, and the rows of the table."""

import resource
import statistics
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

PYTHON = sys.executable
CHESTERTON = str(Path(sysconfig.get_path("scripts"), "chesterton"))
AST_GREP = str(Path(sysconfig.get_path("scripts"), "ast-grep"))


class Failed(Exception):
    """A program gave the wrong answer, so its time means nothing."""


class Options(NamedTuple):
    folder: Path
    runs: int = 5
    edits: int = 10_000
    cpu: bool = False
    """Count processor time, children included, in place of wall time."""


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool = True


class Run(NamedTuple):
    seconds: float
    output: bytes


def run(command: Sequence[str], root: Path, options: Options, stdin: bytes = b"") -> Run:
    clock = _time_of_children if options.cpu else time.perf_counter
    start = clock()
    done = subprocess.run(command, cwd=root, input=stdin, capture_output=True)
    seconds = clock() - start
    if done.returncode not in (0, 1) or (done.returncode and not done.stdout):
        raise Failed(f"{' '.join(command)} exited with {done.returncode}: {done.stderr.decode()}")
    return Run(seconds, done.stdout)


def medians(rounds: int, *tasks: Callable[[], float]) -> list[float]:
    """The tasks take turns, so that a slow spell of the machine costs each the same. The first round is a warm-up."""
    times = [[task() for task in tasks] for _ in range(rounds + 1)][1:]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def compared(work: str, ours: float, peer: float, peer_name: str, limit: float | None = None) -> Row:
    target = f"{limit:g}x" if limit else ""
    met = limit is None or ours <= limit * peer
    return Row(work, duration(ours), f"{duration(peer)}, {peer_name}", f"{ours / peer:.2f}x", target, met)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def assert_same(ours: set[object], theirs: set[object]) -> None:
    if ours != theirs:
        raise Failed(f"only Chesterton found {list(ours - theirs)[:5]}; only ast-grep found {list(theirs - ours)[:5]}")


def _time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
