"""Runs git so that nothing in the repository, its settings included, can make it run a program or use the network."""

import os
import subprocess
import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from chesterton.model.errors import UserError
from chesterton.model.limits import MAX_FILE_BYTES
from chesterton.model.source import Unreadable

TOO_LARGE = f"it is larger than {MAX_FILE_BYTES >> 20} MiB"
_HARMLESS = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.alternateRefsCommand": "",
    "submodule.recurse": "false",
    "color.ui": "false",
}


def find_git() -> str | None:
    """Never from the current folder, which Windows and an empty PATH item would search."""
    folders = (folder for folder in os.get_exec_path() if os.path.isabs(folder))
    programs = (os.path.join(folder, "git.exe" if os.name == "nt" else "git") for folder in folders)
    return next((program for program in programs if os.path.isfile(program)), None)


class Call:
    """A git command that has been started, so that several can run side by side."""

    def __init__(self, process: "subprocess.Popen[bytes]", name: str) -> None:
        self._process = process
        self._name = name

    def output(self, *, tolerate: Sequence[int] = (), feed: bytes | None = None) -> str:
        """Empty if the command ended with a status that is tolerated."""
        output, errors = self._process.communicate(feed)
        if self._process.returncode in tolerate:
            return ""
        if self._process.returncode:
            raise UserError(f"git {self._name} failed: {errors.decode(errors='replace').strip()}")
        return os.fsdecode(output)

    def items(self, *, tolerate: Sequence[int] = (), feed: bytes | None = None) -> list[str]:
        return self.output(tolerate=tolerate, feed=feed).split("\0")[:-1]

    def abandon(self) -> None:
        with self._process:
            self._process.kill()


class Git:
    def __init__(self, program: str, top: Path, root: Path) -> None:
        self._program = program
        self.top = top
        self.prefix = "" if root == top else root.relative_to(top).as_posix() + "/"
        """The project's folder within the repository."""
        self._objects: subprocess.Popen[bytes] | None = None
        self._objects_lock = threading.Lock()

    def start(self, *arguments: str, reads_files: bool = False, fed: bool = False) -> Call:
        """`reads_files` is for commands that may pass a working file through the repository's own filters."""
        settings = _HARMLESS | (self._disarmed_filters if reads_files else {})
        return Call(self._spawn(arguments, settings, fed=fed, errors=subprocess.PIPE), arguments[0])

    def _spawn(
        self, arguments: Sequence[str], settings: dict[str, str], *, fed: bool, errors: int
    ) -> "subprocess.Popen[bytes]":
        environment = os.environ | {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
        given = int(environment.get("GIT_CONFIG_COUNT") or 0)
        for number, (key, value) in enumerate(settings.items(), given):
            environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        environment["GIT_CONFIG_COUNT"] = str(given + len(settings))
        try:
            return subprocess.Popen(
                [self._program, "--no-pager", "-c", "core.fsmonitor=", f"--work-tree={self.top}", *arguments],
                cwd=self.top,
                env=environment,
                stdin=subprocess.PIPE if fed else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except OSError as error:
            raise UserError(f"cannot run git in {self.top}: {error.strerror}") from error

    @property
    def _disarmed_filters(self) -> dict[str, str]:
        """The user's own filters, such as LFS, stay. Those that the repository defines do not."""
        found = self.start("config", "-z", "--show-scope", "--name-only", "--get-regexp", r"^filter\.").items(
            tolerate=[1]
        )
        own = (key for scope, key in zip(found[::2], found[1::2], strict=True) if scope in ("local", "worktree"))
        drivers = {key.rpartition(".")[0] for key in own}
        return {f"{driver}.{key}": "" for driver in drivers for key in ("clean", "smudge", "process", "required")}

    @cached_property
    def within(self) -> tuple[str, ...]:
        """The arguments that limit a command to the project."""
        return ("--", f":(literal){self.prefix}") if self.prefix else ("--",)

    def relative(self, paths: list[str]) -> list[str]:
        cut = len(self.prefix)
        return [path[cut:] for path in paths] if cut else paths

    def read_object(self, name: str) -> bytes | None:
        """Through one process that stays, since starting one costs more than reading most files."""
        with self._objects_lock:
            if self._objects is None or self._objects.poll() is not None:
                self._objects = self._spawn(["cat-file", "--batch"], _HARMLESS, fed=True, errors=subprocess.DEVNULL)
            requests, answers = self._objects.stdin, self._objects.stdout
            assert requests and answers
            requests.write(os.fsencode(name) + b"\n")
            requests.flush()
            header = answers.readline().split()
            if not header or not header[-1].isdigit():
                return None
            if int(header[-1]) > MAX_FILE_BYTES:
                self._stop_reading()
                raise Unreadable(TOO_LARGE)
            return answers.read(int(header[-1]) + 1)[:-1]

    def close(self) -> None:
        with self._objects_lock:
            self._stop_reading()

    def _stop_reading(self) -> None:
        if self._objects:
            with self._objects:
                self._objects.kill()
            self._objects = None
