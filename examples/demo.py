"""Makes three well-meant changes to a copy of the shopfront example, and shows what `chesterton check` says of each."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

SHOPFRONT = Path(__file__).resolve().parent / "shopfront"


class Edit(NamedTuple):
    path: str
    old: str
    new: str


STORIES = {
    "Someone moves the settings to YAML": [
        Edit("shopfront/settings.py", "import tomllib\n", "import yaml\n"),
        Edit("shopfront/settings.py", "tomllib.loads", "yaml.safe_load"),
        Edit("pyproject.toml", "dependencies = []", 'dependencies = ["PyYAML>=6"]'),
    ],
    "Someone removes a branch that looks dead": [
        Edit("shopfront/settings.py", '    if "shop" not in raw:\n        raw = upgrade_legacy(raw)\n', ""),
    ],
    "Someone retries orders that seem to fail": [
        Edit("web/src/orders.ts", 'this.post("/orders", basket)', 'withRetry(() => this.post("/orders", basket))'),
    ],
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="only make a clean copy in DIR, to try in an editor")
    keep = parser.parse_args().keep
    if not shutil.which("git"):
        parser.error("git is not installed, and the demo needs it")
    if keep is None:
        with tempfile.TemporaryDirectory() as folder:
            return tell_stories(make_copy(Path(folder)))
    if keep.exists() and (not keep.is_dir() or any(keep.iterdir())):
        parser.error(f"{keep} already exists; name a new or empty folder")
    try:
        make_copy(keep)
    except OSError as error:
        parser.error(f"cannot make {keep}: {error.strerror}")
    print(f"A clean copy is in {keep}. Open it in your editor; its README.md lists things to try.")
    return 0


def make_copy(root: Path) -> Path:
    """With one commit, which is the base that changes are compared with."""
    shutil.copytree(SHOPFRONT, root, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".chesterton", "__pycache__"))
    # The user's own git settings may ask for a signature or run hooks.
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    author = ["-c", "user.name=Demo", "-c", "user.email=demo@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], [*author, "commit", "-q", "-m", "Add the shop"]):
        subprocess.run(["git", *arguments], cwd=root, env=environment, check=True)
    return root


def tell_stories(root: Path) -> int:
    """Fails unless the clean copy passes and every change is caught."""
    as_expected = check(root, "As committed") == 0
    for title, edits in STORIES.items():
        originals = {root / edit.path: (root / edit.path).read_bytes() for edit in edits}
        for path, old, new in edits:
            (root / path).write_text((root / path).read_text("utf-8").replace(old, new), "utf-8")
        as_expected &= check(root, title) == 1
        for path, content in originals.items():
            path.write_bytes(content)
    return 0 if as_expected else 1


def check(root: Path, title: str) -> int:
    print(f"== {title}\n$ chesterton check", flush=True)
    status = subprocess.run([sys.executable, "-m", "chesterton", "check"], cwd=root).returncode
    print(flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
