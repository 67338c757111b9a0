"""A scratch project on disk, used as a user would."""

import json
import subprocess
from pathlib import Path

from tests.support.tools import CHESTERTON


class Repo:
    def __init__(self, root: Path, *, git=True):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        if git:
            self.git("init", "-q", "-b", "main")

    def git(self, *arguments):
        return subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True, text=True).stdout

    def write(self, files):
        """Takes text or bytes by path. None deletes the file."""
        for name, content in files.items():
            path = self.root / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self

    def command(self, *arguments):
        return [*CHESTERTON, *arguments]

    def run(self, *arguments, cwd=".", **options):
        """Runs the real command."""
        command = self.command(*arguments)
        return subprocess.run(
            command, cwd=self.root / cwd, capture_output=True, encoding="utf-8", timeout=120, **options
        )

    def json(self, *arguments, **options):
        done = self.run(*arguments, "--format", "json", **options)
        assert done.returncode in (0, 1) and done.stdout, done.stderr
        return json.loads(done.stdout)
