"""The manual, followed as a new user would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.tools import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]


def test_getting_started(tmp_path):
    tutorial = (REPOSITORY / "docs/getting-started.md").read_text("utf-8").partition("## A first decision")[2]
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", tutorial)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
    runs = [subprocess.run(["sh", "-ec", text], **options) for kind, text in blocks if kind == "sh"]
    assert [done.returncode for done in runs] == [0, 1, 0]
    assert runs[1].stdout == dict(blocks)["text"]


def prose(page):
    return re.sub(r"(?ms)^(`{3,}).*?^\1", "", page.read_text("utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(((?!\w+://)[^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
