import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.notes import record_note
from chesterton.app.memory.recall import recall
from chesterton.app.memory.recover import recover
from chesterton.memory import journal
from chesterton.model.errors import UserError
from chesterton.project.project import Project
from tests.support.tools import CHESTERTON

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
WRITER = """
import sys
from pathlib import Path
from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.notes import record_note
from chesterton.project.project import Project
with Project.open(Path.cwd()) as project:
    for turn in range(int(sys.argv[2])):
        words = f"writer {sys.argv[1]} turn {turn}."
        checkpoint(project, source="test", messages=[words + " x" * 1500], conclusions=[words])
        record_note(project, "fact", words, source="test")
        print(words, flush=True)
"""


def saved(project):
    return journal.read_journal(project.local / journal.FILE).checkpoints


def writer(repo, name, turns):
    command = [sys.executable, "-c", WRITER, str(name), str(turns)]
    return subprocess.Popen(command, cwd=repo.root, stdout=subprocess.PIPE, text=True)


def assert_one_chain(checkpoints):
    assert [one.number for one in checkpoints] == list(range(1, len(checkpoints) + 1))
    assert [one.parent for one in checkpoints] == ["", *(one.id for one in checkpoints[:-1])]


def test_each_checkpoint_names_its_parent_and_holds_only_what_is_new(project):
    checkpoint(project, source="test", session="s", messages=["one", "two"], failures=["make: boom"])
    second = checkpoint(project, source="test", session="s", messages=["one", "two", "three"], failures=["make: boom"])
    assert (second.parent, second.messages, second.failures) == ("CP-0001", ("three",), ())


def test_what_holds_stays_and_what_is_resolved_goes(repo, booted):
    checkpoint(booted, source="test", conclusions=["Limit is 5"], questions=["Which region?"], failures=["make: boom"])
    checkpoint(booted, source="test", resolved=["region", "boom"])
    brief = recover(booted).text
    assert "Limit is 5" in brief and "region" not in brief and "boom" not in brief
    assert "- [x] Which region?" in repo.read("session-archive.md")
    assert [(hit.text, hit.status) for hit in recall(booted, "boom")] == [("make: boom", "expired")]


@pytest.mark.parametrize("words", ["nothing like it", "Which", " "])
def test_words_that_name_no_one_item_resolve_nothing(project, words):
    checkpoint(project, source="test", questions=["Which region?", "Which port?"])
    with pytest.raises(UserError, match="cannot resolve"):
        checkpoint(project, source="test", resolved=[words])
    assert len(saved(project)) == 1


def test_nothing_from_a_transcript_reaches_a_tracked_file_or_git_clean(repo, booted):
    checkpoint(booted, source="test", messages=["my password"], failures=["x: y"], files=["src/orders.py"])
    assert repo.git("status", "--short") == ""
    repo.git("clean", "-xffd")
    assert "my password" in recover(booted).text


def test_a_clone_gets_the_conclusions(repo, booted, tmp_path):
    checkpoint(booted, source="test", messages=["my password"], conclusions=["Limit is <b>5"])
    assert recover(booted).text.count("Limit is") == 1
    repo.commit().git("clone", "-q", ".", str(tmp_path / "clone"))
    with Project.open(tmp_path / "clone") as clone:
        assert "Limit is <b>5" in recover(clone).text and "password" not in recover(clone).text


def test_each_worktree_has_its_own_chain(repo, booted, tmp_path):
    repo.git("worktree", "add", "-q", str(tmp_path / "other"))
    checkpoint(booted, source="test", messages=["work on main"])
    with Project.open(tmp_path / "other") as other:
        assert checkpoint(other, source="test", messages=["work elsewhere"])[:2] == ("CP-0002", "")
        assert "work on main" not in recover(other).text
    assert "elsewhere" not in recover(booted).text


def test_odd_and_huge_input_is_bounded(project):
    messages = ["start" + "x" * 10**6 + "end", "half \ud83d pair", *(f"message {n}" for n in range(5000))]
    checkpoint(
        project, source="test", messages=messages, files=["/etc/hosts", "a\0b", project.root.as_posix() + "/a.py"]
    )
    [made] = saved(project)
    assert made.messages[0].startswith("start") and made.messages[0].endswith("end") and len(made.messages[0]) <= 4000
    assert (len(made.messages), made.messages[-1], made.files) == (501, "message 4999", ("a.py",))


def test_broken_settings_do_not_cost_a_checkpoint(repo, project):
    repo.write({"chesterton.toml": "nonsense"})
    assert checkpoint(project, source="test", messages=["hello"]).id == "CP-0001"


def test_a_journal_in_format_1_still_opens(project):
    """The file stands for journals on users' disks. Add one for a new format, and never change this one."""
    project.local.mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "journals/format-1.jsonl", project.local / journal.FILE)
    brief = recover(project)
    for words in ("order client to v2", "不要重试", "pytest: 3 failed", "5 requests a second", "port the refunds"):
        assert words in brief.text
    assert "Which region" not in brief.text and brief.files == ("src/refunds.py", "src/orders.py")
    assert checkpoint(project, source="test")[:2] == ("CP-0003", "CP-0002")


@pytest.mark.parametrize("command", [["checkpoint"], ["recover"], ["recall", "x"], ["consolidate", "--apply"]])
def test_a_newer_format_is_refused_and_left_alone(repo, command):
    newer = '{"version": 2, "anything": []}\n'
    done = repo.write({".git/chesterton/journal.jsonl": newer}).run(*command)
    assert done.returncode == 2 and "format 2" in done.stderr and "Upgrade" in done.stderr
    assert repo.read(".git/chesterton/journal.jsonl") == newer


def test_a_write_torn_at_any_byte_is_skipped(tmp_path):
    file = tmp_path / journal.FILE
    first, second, third = (journal.Checkpoint(f"CP-000{n}", "", "2026", "test", messages=("中文",)) for n in (1, 2, 3))
    journal.append(file, first)
    start = file.stat().st_size
    journal.append(file, second)
    whole = file.read_bytes()
    for end in range(start + 1, len(whole) - 1):
        file.write_bytes(whole[:end])
        assert journal.read_journal(file) == ([first], {"CP-0001": 1}, True)
        journal.append(file, third)
        assert journal.read_journal(file).checkpoints == [first, third]
        assert file.read_bytes().startswith(whole[:end])


@pytest.mark.parametrize(
    "damage", [{"messages": [1]}, {"messages": "x"}, {"id": "x"}, {"time": None}, {"version": "1"}]
)
def test_a_damaged_line_is_skipped_and_the_brief_says_so(project, damage):
    made = checkpoint(project, source="test")
    with (project.local / journal.FILE).open("a") as file:
        print(json.dumps({"version": 1, **made._asdict(), "id": "CP-0002", **damage}), file=file)
    assert saved(project) == [made] and "was skipped" in recover(project).text


def test_twenty_writers_lose_nothing(repo, booted):
    writers = [writer(repo, name, 2) for name in range(20)]
    reported = [line for process in writers for line in process.communicate()[0].splitlines()]
    assert len(reported) == len(saved(booted)) == 40
    assert_one_chain(saved(booted))
    for path in ("STAGING.md", "session-archive.md"):
        assert all(repo.read(path).count(words) == 1 for words in reported)


@posix
@pytest.mark.parametrize("sync", range(1, 8))
def test_a_writer_killed_at_any_sync_leaves_a_working_memory(repo, booted, sync):
    killer = f"""
import itertools, os
count = itertools.count(1)
os.fsync = lambda _: next(count) == {sync} and os.kill(os.getpid(), 9)
"""
    killed = subprocess.run([sys.executable, "-c", killer + WRITER, "killed", "2"], cwd=repo.root, capture_output=True)
    assert killed.returncode == -9
    checkpoint(booted, source="test", conclusions=["afterwards"])
    record_note(booted, "fact", "later", source="test")
    assert_one_chain(saved(booted))
    assert repo.git("status", "--short").split() == ["M", "STAGING.md", "M", "session-archive.md"]


def test_what_a_killed_writer_reported_is_on_disk(repo, booted):
    writers = [writer(repo, name, 1000) for name in range(4)]
    reported = []
    for process in writers:
        reported.append(process.stdout.readline().strip())
        process.kill()
        reported += process.communicate()[0].splitlines()
    assert {text for one in saved(booted) for text in one.conclusions} >= set(reported)
    assert all(words in repo.read("STAGING.md") for words in reported)
    assert_one_chain(saved(booted))


@posix
def test_a_disk_that_fills_within_a_write_is_loud_and_changes_nothing(repo, booted):
    import resource

    checkpoint(booted, source="test", messages=["first"])
    file = booted.local / journal.FILE
    before = file.read_bytes()

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 100,) * 2)

    for command in (["checkpoint", "--message", "x" * 2000], ["record", "fact", "x" * 2000]):
        options = {"cwd": repo.root, "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}, "preexec_fn": fill}
        done = subprocess.run([*CHESTERTON, *command], capture_output=True, text=True, **options)
        assert done.returncode == 2 and "cannot write" in done.stderr and not done.stdout
    assert file.read_bytes() == before and repo.git("status", "--short") == ""


def test_a_checkpoint_that_cannot_be_synced_is_not_saved(project, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(UserError, match=r"No space left.*not saved"):
        checkpoint(project, source="test", messages=["x"])
    assert saved(project) == []


def test_a_read_only_disk_refuses_writes_and_still_answers(booted, monkeypatch):
    checkpoint(booted, source="test", messages=["keep the loader"])
    real_open = os.open

    def read_only(path, flags, *rest, **options):
        if flags & (os.O_WRONLY | os.O_RDWR) and path != os.devnull:
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        return real_open(path, flags, *rest, **options)

    monkeypatch.setattr(os, "open", read_only)
    for write in (lambda: checkpoint(booted, source="test"), lambda: record_note(booted, "fact", "x", source="test")):
        with pytest.raises(UserError, match="Read-only file system"):
            write()
    assert "keep the loader" in recover(booted).text and recall(booted, "loader")


def test_the_command_takes_plain_text_and_json(repo, project):
    assert repo.json("checkpoint", "The port is 8443")["added"]["conclusions"] == 1
    given = json.dumps({"messages": ["不要重试"], "questions": "Which region?"})
    assert repo.run("checkpoint", input=given).returncode == repo.run("checkpoint", input="").returncode == 0
    text = recover(project).text
    assert all(words in text for words in ("The port is 8443", "不要重试", "Which region?"))
    for bad in ("words", '{"goal": "x"}', '{"messages": [1]}'):
        assert repo.run("checkpoint", "-", input=bad).returncode == 2
    assert repo.json("checkpoint", "--message", "x")["id"] == "CP-0004"


@posix
def test_the_command_does_not_wait_for_input_that_never_comes(repo):
    reading, writing = os.pipe()
    with open(reading) as silent, open(writing, "w"):
        assert repo.json("checkpoint", stdin=silent)["id"] == "CP-0001"
