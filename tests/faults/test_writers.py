"""No acknowledged record is lost, no id repeats, and no lock is left stuck."""

import errno
import json
import os
import resource
import subprocess
import sys

import pytest

from chesterton.app.drafting import make_draft
from chesterton.app.recording import record
from chesterton.model.errors import UserError
from chesterton.project.project import Project

LOG = "# Decisions\n\n## DEC-0001: First\n- Status: active\n"

# Dies at its Nth step that the interpreter audits on the way from taking the lock to the end of the write.
DYING_WRITER = """
import os, signal, sys
from pathlib import Path
from chesterton.app.drafting import make_draft
from chesterton.app.recording import record
from chesterton.project.project import Project

steps = int(sys.argv[1])
def step():
    global steps
    steps -= 1
    if steps < 0:
        os.kill(os.getpid(), signal.SIGKILL)
def audit(event, arguments):
    if event in ("fcntl.flock", "os.rename", "os.chmod") or (event == "open" and "DECISION_LOG" in str(arguments[0])):
        step()
sync = os.fsync
os.fsync = lambda descriptor: (step(), sync(descriptor), step())
sys.addaudithook(audit)
record(Project(Path.cwd()), make_draft("decision", f"Writer {sys.argv[1]}", source="test"))
"""


def titles(repo):
    entries = repo.json("list")["entries"]
    assert len({entry["id"] for entry in entries}) == len(entries)
    return {entry["title"]: entry["id"] for entry in entries}


def test_twenty_writers_at_once_on_a_project_with_no_log(repo):
    repo.commit()
    commands = (repo.command("record", "decision", f"Writer {n}", "--format", "json") for n in range(20))
    writers = [subprocess.Popen(command, cwd=repo.root, stdout=subprocess.PIPE) for command in commands]
    acknowledged = [json.loads(writer.communicate()[0])["entries"][0] for writer in writers]
    assert titles(repo) == {entry["title"]: entry["id"] for entry in acknowledged}
    assert len(titles(repo)) == 20


def test_a_writer_killed_at_every_step(repo):
    repo.commit({"DECISION_LOG.md": LOG})
    for steps in range(40):
        before = repo.read("DECISION_LOG.md")
        status = subprocess.run([sys.executable, "-c", DYING_WRITER, str(steps)], cwd=repo.root).returncode
        added = repo.read("DECISION_LOG.md").removeprefix(before)
        assert added == "" or (added.count("## DEC-") == 1 and "Source" in added and added.endswith("\n"))
        if status == 0:
            break
        assert status == -9
    assert steps > 5 and f"Writer {steps}" in titles(repo)
    assert repo.git("status", "--porcelain") == " M DECISION_LOG.md\n"


def test_a_disk_that_fills_during_the_write(repo):
    repo.commit({"DECISION_LOG.md": LOG})

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(LOG) + 10, resource.RLIM_INFINITY))

    done = repo.run("record", "decision", "Second", preexec_fn=leave_little_room)
    assert done.returncode == 2 and "Nothing was changed" in done.stderr
    assert repo.git("status", "--porcelain") == ""
    assert repo.run("record", "decision", "Third").returncode == 0
    assert titles(repo) == {"First": "DEC-0001", "Third": "DEC-0002"}


@pytest.mark.parametrize("call", ["mkdir", "fsync", "replace"])
@pytest.mark.parametrize("number", [errno.EROFS, errno.ENOSPC])
def test_a_refused_write_is_not_acknowledged(repo, monkeypatch, call, number):
    def refuse(*_, **__):
        raise OSError(number, os.strerror(number))

    repo.commit({"DECISION_LOG.md": LOG})
    with Project(repo.root) as project:
        with monkeypatch.context() as patch, pytest.raises(UserError, match=os.strerror(number)):
            patch.setattr(os, call, refuse)
            record(project, make_draft("decision", "Second", source="test"))
        assert repo.read("DECISION_LOG.md") == LOG
    assert repo.run("record", "decision", "Third").returncode == 0


def test_a_linked_log_stays_a_link_and_keeps_its_mode(repo):
    repo.write({"notes/why.md": LOG})
    (repo.root / "notes/why.md").chmod(0o640)
    (repo.root / "DECISION_LOG.md").symlink_to("notes/why.md")
    assert repo.commit().run("record", "decision", "Second").returncode == 0
    assert (repo.root / "DECISION_LOG.md").is_symlink() and "Second" in repo.read("notes/why.md")
    assert (repo.root / "notes/why.md").stat().st_mode & 0o777 == 0o640
