import time

import pytest


def record(repo, *arguments, **options):
    (entry,) = repo.json("record", *arguments, **options)["entries"]
    return entry


def test_a_first_record_starts_a_log_and_binds(repo):
    repo.commit({"src/a.py": "import yaml\n"})
    entry = record(repo, "decision", "Keep TOML", "--files", "a.py", "--field", "Forbid import: yaml", cwd="src")
    assert (entry["id"], entry["path"], entry["title"]) == ("DEC-0001", "DECISION_LOG.md", "Keep TOML")
    assert all(part in entry["text"] for part in ("src/a.py", time.strftime("%Y-%m-%d"), "Source"))
    assert [found["code"] for found in repo.json("check")["findings"]] == ["forbidden-import"]
    assert [record(repo, "failure", "It broke")[key] for key in ("id", "path")] == ["FAIL-0001", "FAILURES.md"]


def test_old_bytes_stay(repo):
    old = "\ufeff# 决策\r\n\r\n### D-07：旧的\r\n- 状态：已生效\r\n"
    assert record(repo.commit({"docs/决策日志.md": old}), "decision", "新的")["id"] == "D-08"
    assert repo.read("docs/决策日志.md").startswith(old)


def test_a_line_break_starts_no_field_or_entry(repo):
    attack = "Fine\n- Status: rejected\n\n## DEC-0099: Forged\n- Forbid import: `os`"
    record(repo.commit({"a.py": "import os\n"}), "decision", attack, "--field", f"Context: {attack}")
    assert [(entry["id"], entry["status"]) for entry in repo.json("list")["entries"]] == [("DEC-0001", "active")]
    assert repo.json("check")["findings"] == []


def test_a_status_can_be_given(repo):
    assert record(repo, "decision", "Maybe", "--field", "Status: proposed")["status"] == "proposed"


def test_ids_pass_other_branches_and_worktrees(repo):
    repo.commit({"DECISION_LOG.md": "## DEC-0001: One\n"}).git("checkout", "-qb", "theirs")
    repo.commit({"DECISION_LOG.md": "## DEC-0001: One\n\n## DEC-0007: Theirs\n"})
    repo.git("update-ref", "refs/remotes/origin/theirs", "HEAD")
    repo.git("checkout", "-q", "main")
    repo.git("branch", "-qD", "theirs")
    repo.git("worktree", "add", "-q", "../beside")
    assert record(repo, "decision", "Ours")["id"] == "DEC-0008"
    assert record(repo, "decision", "Beside", cwd="../beside")["id"] == "DEC-0009"


def test_the_nearest_log_takes_it(repo):
    repo.commit({"a/DECISIONS.md": "## DEC-0001: A\n", "b/docs/DECISIONS.md": "## DEC-0009: B\n", "b/x.py": ""})
    places = [
        record(repo, "decision", "In a", cwd="a"),
        record(repo, "decision", "About b", "--files", "b/x.py"),
        record(repo, "decision", "About neither"),
    ]
    assert [(entry["path"], entry["id"]) for entry in places] == [
        ("a/DECISIONS.md", "DEC-0002"),
        ("b/docs/DECISIONS.md", "DEC-0010"),
        ("DECISION_LOG.md", "DEC-0001"),
    ]


def test_an_adr_folder_gets_a_new_file(repo):
    repo.commit({"docs/adr/0001-use-toml.md": "# 1. Use TOML\n\nDate: 2026-01-01\n\n## Status\n\nAccepted\n"})
    assert record(repo, "decision", "No retries")["path"] == "docs/adr/0002-no-retries.md"


@pytest.mark.parametrize(
    ("name", "text"),
    [("README.md", "# Records\n\nWe mean to keep some.\n"), ("log.md", "# Use structlog\nStatus: active\n")],
)
def test_a_page_that_is_no_log_takes_no_record(repo, name, text):
    repo.commit({f"docs/adr/{name}": text})
    assert repo.json("record", "decision", "Keep TOML")["entries"][0]["path"] == "DECISION_LOG.md"


def test_a_log_that_the_settings_name_is_started(repo):
    repo.commit({"chesterton.toml": 'decisions = ["notes/why.md"]\n'})
    assert record(repo, "decision", "One")["path"] == "notes/why.md"


def test_a_private_record_leaves_the_work_tree_alone_and_outlives_a_clean(repo):
    assert record(repo.commit(), "decision", "Secret", "--private")["id"] == "DEC-0001"
    assert repo.git("status", "--porcelain") == ""
    repo.git("clean", "-fdxq")
    assert "Secret" in repo.run("show", "DEC-1").stdout
    assert record(repo, "decision", "Public")["id"] == "DEC-0002"


def test_a_git_ignored_log_loses_no_record(repo):
    repo.commit({".gitignore": "DECISION_LOG.md\n"})
    done = repo.run("record", "decision", "One")
    assert done.returncode == 2 and "ignore" in done.stderr and not (repo.root / "DECISION_LOG.md").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "needs a title"),
        (["T", "--field", "no colon"], "Label: value"),
        (["T", "--field", "Forbid text: `(`"], "cannot work"),
        (["T", "--field", "Forbid imprt: `a`"], "imprt"),
        (["T", "--files", "../a.py"], "outside the project"),
    ],
)
def test_bad_input_changes_nothing(repo, arguments, cause):
    done = repo.commit({"DECISION_LOG.md": "## DEC-0001: One\n"}).run("record", "decision", *arguments)
    assert done.returncode == 2 and cause in done.stderr
    assert repo.git("status", "--porcelain") == ""


def test_options_may_come_first(repo):
    assert "b.py" in record(repo, "--files", "a.py", "--files", "b.py", "decision", "One")["text"]


def test_an_emptied_log_keeps_the_style_of_its_archive(repo):
    repo.commit({"DECISIONS.md": "# Decisions\n", "DECISIONS.archive.md": "## ADR-7: Old\n- Status: deprecated\n"})
    assert record(repo, "decision", "New")["id"] == "ADR-8"
