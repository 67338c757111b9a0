import pytest

from chesterton import storage
from chesterton.app.memory.checkpoint import checkpoint
from chesterton.app.memory.consolidate import consolidate, restore
from chesterton.app.memory.recall import recall
from chesterton.app.memory.recover import recover
from chesterton.memory import journal
from chesterton.model.errors import UserError

LOG = """# Decisions

## D-1: Use XML
- Date: 2019-01-01
- Forbid import: `tomllib`

## D-2: Use TOML
- Date: 2019-02-01
- Supersedes: D-1

## D-3: Pinned and over
- Until: 2020-01-01
- Pinned: yes

## D-4: Perhaps YAML
- Status: proposed

## D-5: Freeze for the launch
- Until: 2020-01-01
"""
NOTES = """## Goal
- Ship v2
  - Date: 2019-01-01

## Facts
- The cache is per user
- the cache is per user.
- Port 80 was taken
  - Date: 2019-01-01
- Port 81 is ours
  - Date: 2019-01-01
  - Pinned: yes

## Next step
- [x] Port the client
- [ ] Port the refunds
"""


def reasons(done):
    return {move.title: move.why for move in done.moves if move.to}


def test_listing_changes_nothing(repo, booted):
    repo.commit({"DECISION_LOG.md": LOG, "STAGING.md": NOTES})
    assert reasons(consolidate(booted)) == {
        "Use XML": "finished",
        "Freeze for the launch": "expired",
        "the cache is per user.": "repeated",
        "Port 80 was taken": "unused",
        "Port the client": "finished",
    }
    assert repo.git("status", "--short") == ""


def test_a_move_raises_no_finding_and_frees_no_id(repo, booted):
    repo.commit({"DECISION_LOG.md": LOG.replace("- Supersedes: D-1\n", ""), "a.py": ""}).git("tag", "start")
    repo.commit({"DECISION_LOG.md": LOG, "a.py": "import tomllib\n"})
    assert repo.json("consolidate", "--apply")["applied"]
    assert "XML" not in repo.read("DECISION_LOG.md") and "## D-1: Use XML" in repo.read("DECISION_LOG.archive.md")
    assert repo.json("check")["findings"] == repo.commit().json("check", "--base", "start")["findings"] == []
    [new] = repo.json("record", "decision", "Next one")["entries"]
    assert (new["id"], new["path"]) == ("D-6", "DECISION_LOG.md")
    assert recall(booted, "xml")[0].path == "DECISION_LOG.archive.md"
    assert consolidate(booted, apply=True).moves == []


def test_a_log_that_was_emptied_goes_on_numbering(repo):
    repo.commit({"DECISION_LOG.md": "# Log\n\n## DEC-0007: Old\n- Status: deprecated\n"}).run("consolidate", "--apply")
    assert repo.commit().json("record", "decision", "New")["entries"][0]["id"] == "DEC-0008"


def test_a_successor_that_moves_does_not_revive_what_it_replaced(repo, project):
    log = "## D-1: A\n- Pinned: yes\n\n## D-2: B\n- Supersedes: D-1\n\n## D-3: C\n- Supersedes: D-2\n"
    repo.commit({"DECISION_LOG.md": log})
    assert reasons(consolidate(project, apply=True)) == {"B": "finished"}
    assert repo.json("show", "D-1")["entries"][0]["status"] == "superseded"


def test_only_failures_that_nothing_needs_age_out(repo, project):
    tails = {1: "   Failed code: `sleep(1)`\n", 2: "   Lesson: mind src/a.py\n"}
    items = "".join(f"{n}. 2019-01-{n:02}: Mishap {'abcdefghijklmn'[n - 1]}x\n{tails.get(n, '')}" for n in range(1, 15))
    repo.commit({"FAILURES.md": "# Failures\n\n" + items, "src/a.py": ""})
    recall(project, "dx")
    before = {entry["id"]: entry["title"] for entry in repo.json("list")["entries"]}
    assert [move.id for move in consolidate(project, apply=True).moves if move.to] == ["FAIL-0003"]
    assert {entry["id"]: entry["title"] for entry in repo.json("list")["entries"]} == before
    assert repo.json("check")["findings"] == []
    restore(project, "FAIL-3")
    assert "Mishap cx" in repo.read("FAILURES.md") and consolidate(project).moves == []


@pytest.mark.parametrize(
    "log",
    [
        "| ID | Decision | Status |\n|---|---|---|\n| D1 | Use XML | rejected |\n| D2 | Use TOML | accepted |\n",
        "# Log\n\n## Rejected\n\n### D-1: Use XML\n- Decision: x\n\n## Accepted\n\n### D-2: TOML\n- Decision: y\n",
    ],
)
def test_a_record_that_would_read_differently_stays(repo, project, log):
    repo.commit({"DECISIONS.md": log})
    assert [move.to for move in consolidate(project, apply=True).moves] == [""]
    assert repo.git("status", "--short") == ""


def test_nothing_moves_into_an_archive_that_git_ignores(repo, project):
    repo.commit({"DECISION_LOG.md": LOG, ".gitignore": "*.archive.md\n"})
    assert reasons(consolidate(project, apply=True)) == {} and repo.read("DECISION_LOG.md") == LOG


def test_everything_can_be_restored_with_its_words_and_line_ends(repo, booted):
    old = "Expires: 2020-01-01\n\nFreeze.\n"
    files = {"DECISION_LOG.md": "\ufeff" + LOG.replace("\n", "\r\n"), "STAGING.md": NOTES, ".init.d/10-freeze.md": old}
    repo.commit(files)
    moves = consolidate(booted, apply=True).moves
    assert len(moves) == 6 and "Port 80" not in recover(booted).text
    for move in moves:
        assert restore(booted, move.id).moves[0].to == move.path
    for path, text in files.items():
        assert sorted(repo.read(path).splitlines(keepends=True)) == sorted(text.splitlines(keepends=True))
    with pytest.raises(UserError, match="no archive holds `D-1`"):
        restore(booted, "D-1")


@pytest.mark.parametrize("failing", ["DECISION_LOG.archive.md", "DECISION_LOG.md"])
def test_a_failed_write_loses_nothing_and_the_next_run_finishes(repo, project, monkeypatch, failing):
    repo.commit({"DECISION_LOG.md": LOG})
    replace = storage.replace

    def full(path, data):
        if path.name == failing:
            raise UserError("No space left on device")
        replace(path, data)

    with monkeypatch.context() as patch, pytest.raises(UserError):
        patch.setattr(storage, "replace", full)
        consolidate(project, apply=True)
    assert repo.read("DECISION_LOG.md") == LOG and repo.json("check")["findings"] == []
    consolidate(project, apply=True)
    assert (repo.read("DECISION_LOG.md") + repo.read("DECISION_LOG.archive.md")).count("Use XML") == 1


def test_old_checkpoints_move_unless_something_in_them_is_open(project):
    file = project.local / journal.FILE
    project.local.mkdir(parents=True)
    extras = {2: {"questions": ("Where?", "When?")}, 3: {"resolved": ("When?",)}}
    for n in range(1, 15):
        made = journal.Checkpoint(f"CP-{n:04}", "", "2019-01-01T00:00:00", "test", messages=(f"word{'x' * n}",))
        journal.append(file, made._replace(**extras.get(n, {})))
    assert [move.id for move in consolidate(project, apply=True).moves] == ["CP-0001", "CP-0004"]
    assert recall(project, "wordx")[0].path.endswith(journal.ARCHIVE)
    assert "Where?" in recover(project).text and "When?" not in recover(project).text
    restore(project, "cp-0001")
    assert checkpoint(project, source="test")[:2] == ("CP-0015", "CP-0014")
    assert journal.read_journal(file).checkpoints[0].id == "CP-0001"


def test_ids_keep_their_prefix_after_a_log_is_emptied(repo, project):
    repo.commit({"DECISION_LOG.md": "# Decisions\n\n## ADR-7: Old\n- Status: deprecated\n"})
    consolidate(project, apply=True)
    assert "ADR-7" not in repo.read("DECISION_LOG.md")
    assert repo.json("record", "decision", "New")["entries"][0]["id"] == "ADR-8"
