"""Finds the editors and agents that end-to-end tests drive."""

import os
import shutil
import sys
from pathlib import Path
from typing import NoReturn

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
TOOLS = REPOSITORY / ".tools"
CHESTERTON = [sys.executable, "-m", "chesterton"]


def unavailable(reason) -> NoReturn:
    """Skips the test, except in CI, which installs everything and allows no skip."""
    if os.environ.get("CHESTERTON_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def require(program, *, folder=None, on_path=True):
    """The program in `.tools/<folder>/bin`, else on PATH. Agents pass `on_path=False`: a user's own is never run."""
    installed = TOOLS / (folder or program) / "bin" / program
    if installed.exists():
        return installed
    if on_path and (found := shutil.which(program)):
        return Path(found)
    unavailable(f"{folder or program} is not installed; .ci/run installs it")
