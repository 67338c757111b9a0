import os
import sqlite3

import pytest

LOG = "## DEC-0001: No pickles\n- Forbid import: `pickle`\n"


@pytest.fixture
def cached(repo):
    repo.commit({"DECISION_LOG.md": LOG, "a.py": "import pickle\n"})
    assert repo.run("check").returncode == 1
    return repo


def tamper(file):
    with sqlite3.connect(file) as database:
        database.execute("UPDATE results SET value = replace(value, 'pickle', 'gherkin')")


def change_the_schema(file):
    with sqlite3.connect(file) as database:
        database.executescript("DROP TABLE results; CREATE TABLE results (other)")


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b"not a database" * 99),
        lambda file: file.write_bytes(file.read_bytes()[:5000]),
        tamper,
        change_the_schema,
    ],
)
def test_a_damaged_cache_is_rebuilt(cached, damage):
    expected, file = cached.json("check"), cached.root / ".chesterton/cache.sqlite"
    damage(file)
    assert cached.json("check") == expected
    with sqlite3.connect(file) as database:
        assert database.execute("SELECT count(*) FROM results WHERE value LIKE '%pickle%'").fetchone()[0]


def test_an_edit_that_keeps_size_and_time_is_seen(cached):
    status = (cached.root / "a.py").stat()
    cached.write({"a.py": "import pickly\n"})
    os.utime(cached.root / "a.py", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert cached.json("check")["findings"] == []


def test_a_cache_that_cannot_be_written_only_costs_time(repo):
    repo.commit({"DECISION_LOG.md": LOG, "a.py": "import pickle\n", ".chesterton": "a file\n"})
    assert repo.run("check").returncode == 1


def test_a_planted_link_is_not_written_through(repo, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (repo.root / ".chesterton").symlink_to(tmp_path / "elsewhere")
    assert repo.commit({"DECISION_LOG.md": LOG, "a.py": "import pickle\n"}).run("check").returncode == 1
    assert list((tmp_path / "elsewhere").iterdir()) == []


def paths(repo):
    return [found["path"] for found in repo.json("check")["findings"]]


def test_a_file_that_was_quiet_only_while_edited_is_read_again(repo):
    repo.commit({"DECISION_LOG.md": LOG, "a.py": "import pickle\n", "b.py": "import pickle\n"})
    assert paths(repo.write({"a.py": "", "b.py": None})) == []
    repo.git("checkout", "--", ".")
    assert paths(repo) == ["a.py", "b.py"]


def test_a_new_rule_reads_the_quiet_files(cached):
    assert paths(cached.commit({"b.py": "import os\n"})) == ["a.py"]
    assert paths(cached.write({"DECISION_LOG.md": LOG + "- Forbid import: `os`\n"})) == ["a.py", "b.py"]


def test_edits_that_git_does_not_report_are_seen(repo):
    (repo.root / "link.py").symlink_to("data.txt")
    repo.commit({"DECISION_LOG.md": LOG, "data.txt": "", "a.py": "", "b.py": ""})
    repo.git("update-index", "--assume-unchanged", "a.py")
    repo.git("update-index", "--skip-worktree", "b.py")
    assert paths(repo) == []
    assert paths(repo.write(dict.fromkeys(["data.txt", "a.py", "b.py"], "import pickle\n"))) == [
        "a.py",
        "b.py",
        "link.py",
    ]
