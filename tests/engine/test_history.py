"""Links that were broken some commits ago."""

from chesterton.app.check import check
from chesterton.project.project import Project

LOG = "## DEC-0001: Payments\n- Files: `pay.py`\n- Protect: `pay.py::verify`\n- Forbid import: `pickle`\n"
PAY = "def verify(a, b):\n    return compare(a, b)\n\n\ndef refund(amount):\n    return ledger.add(-amount)\n"


def findings(repo):
    with Project(repo.root) as project:
        return [(finding.code, finding.path, finding.what) for finding in check(project).findings]


def test_rules_follow_a_chain_of_renames(repo):
    repo.commit({"DECISION_LOG.md": LOG, "pay.py": PAY}).commit({"pay.py": None, "b.py": PAY}).commit({"x.txt": ""})
    repo.commit({"b.py": None, "c.py": PAY}).write({"c.py": None, "d.py": "import pickle\n" + PAY})
    moved, broken = findings(repo)
    assert moved[0] == "link-moved" and "`pay.py` moved to `d.py`" in moved[2]
    assert broken[:2] == ("forbidden-import", "d.py")


def test_a_renamed_symbol_stays_protected(repo):
    renamed = PAY.replace("verify", "check")
    repo.commit({"DECISION_LOG.md": LOG, "pay.py": PAY}).commit({"pay.py": renamed})
    repo.write({"pay.py": renamed.replace("compare", "equal")})
    assert [found[0] for found in findings(repo)] == ["link-moved", "protected-changed"]
    repo.write({"pay.py": renamed.partition("\n\n\n")[2]})
    assert [found[:2] for found in findings(repo)] == [("protected-deleted", "pay.py")]


def test_a_symbol_deleted_from_a_file_that_was_renamed_earlier(repo):
    repo.commit({"DECISION_LOG.md": LOG, "pay.py": PAY}).commit({"pay.py": None, "b.py": PAY})
    repo.write({"b.py": PAY.partition("\n\n\n")[2]})
    assert [found[:2] for found in findings(repo)] == [("link-moved", "DECISION_LOG.md"), ("protected-deleted", "b.py")]


def test_an_ambiguous_move_says_so(repo):
    repo.commit({"DECISION_LOG.md": LOG, "pay.py": PAY}).commit({"pay.py": None, "a.py": PAY, "b.py": PAY})
    ((code, _, what),) = findings(repo)
    assert code == "protected-deleted" and "`a.py" in what and "`b.py" in what and "ambiguous" in what


def test_a_symbol_renamed_between_two_renames_of_its_file(repo):
    renamed = PAY.replace("verify", "check")
    repo.commit({"DECISION_LOG.md": LOG, "pay.py": PAY}).commit({"pay.py": None, "b.py": PAY}).commit({"b.py": renamed})
    repo.commit({"b.py": None, "c.py": renamed}).write({"c.py": renamed.replace("compare", "equal")})
    assert [found[0] for found in findings(repo)] == ["link-moved", "link-moved", "protected-changed"]


def test_a_stand_in_at_the_old_path_does_not_end_a_move(repo):
    repo.commit({"DECISION_LOG.md": LOG, "pay.py": PAY}).commit({"pay.py": None, "b.py": PAY})
    repo.commit({"pay.py": "from b import *\n"})
    assert [found[0] for found in findings(repo)] == ["link-moved"]


def test_a_move_is_found_among_many_changed_files(repo):
    others = [f"m{number}.py" for number in range(40)]
    repo.commit({"DECISION_LOG.md": LOG, "pay.py": PAY, **dict.fromkeys(others, "X = 1\n")})
    moved = "def check(a, b):\n    # Moved here.\n    return compare(\n        a, b,\n    )\n"
    repo.write({**dict.fromkeys(others, "X = 2\n"), "pay.py": PAY.partition("\n\n\n")[2], "m7.py": moved})
    assert [found[0] for found in findings(repo)] == ["link-moved"]
