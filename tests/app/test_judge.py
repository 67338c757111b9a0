import pytest

from chesterton.app.judge import judge_edit, judge_since
from chesterton.project.project import Project
from tests.support.repo import Repo

LOG = "## DEC-0001: Payments\n- Protect: `pay.py::verify`\n- Forbid import: `pickle`\n"
SECOND = "\n## DEC-0002: Limits\n- Protect: `new.py::LIMIT`\n"
PAY = "def verify(a):\n    return compare(a)\n"
CHANGED = PAY.replace("compare", "equal")
WAIVED = "import pickle  # chesterton: allow DEC-0001 quicker\n"


@pytest.fixture
def shop(repo):
    return repo.commit({"DECISION_LOG.md": LOG, "pay.py": PAY, "old.py": "import pickle\n", ".gitignore": "tmp/\n"})


def judge(repo, texts):
    with Project(repo.root) as project:
        verdict = judge_edit(project, {path: None if text is None else text.encode() for path, text in texts.items()})
    return [finding.code for finding in verdict.findings] + verdict.concessions


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ({"a.py": "import pickle\n"}, ["forbidden-import"]),
        ({"old.py": "import os\nimport pickle\n"}, []),
        ({"old.py": "import pickle\nimport pickle\n"}, ["forbidden-import"]),
        ({"old.py": None, "renamed.py": "import pickle\n"}, []),
        ({"tmp/a.py": "import pickle\n"}, []),
        ({"pay.py": CHANGED}, ["protected-changed"]),
        ({"pay.py": None}, ["protected-deleted"]),
        ({"old.py": WAIVED}, ["It adds a waiver of DEC-0001 in old.py."]),
        ({"DECISION_LOG.md": ""}, ["decision-weakened"]),
        ({"DECISION_LOG.md": LOG + "- Amended: 2026-12-01 tidied\n"}, ["It amends DEC-0001."]),
        (
            {"DECISION_LOG.md": LOG + "\n## DEC-2: B\n- Supersedes: DEC-1\n"},
            ["It retires DEC-0001 in favour of DEC-2."],
        ),
        ({"DECISION_LOG.md": LOG + "\n## DEC-2: B\n- Status: proposed\n- Supersedes: DEC-1\n"}, []),
        ({"chesterton.toml": 'exclude = ["old.py"]\n'}, ["decision-weakened"]),
        ({".gitignore": "tmp/\nother/\n"}, []),
    ],
)
def test_only_what_the_edit_adds(shop, texts, expected):
    assert judge(shop, texts) == expected


def test_undoing_a_change_and_keeping_a_waiver_are_free(shop):
    shop.write({"pay.py": CHANGED, "old.py": WAIVED})
    assert judge(shop, {"pay.py": PAY, "old.py": "import os\n" + WAIVED}) == []


def test_changed_code_is_asked_about_again_only_if_it_changes_again(shop):
    shop.write({"pay.py": CHANGED})
    assert judge(shop, {"pay.py": CHANGED + "A = 1\n"}) == []
    assert judge(shop, {"pay.py": CHANGED.replace("equal", "bool")}) == ["protected-changed"]


def test_uncommitted_decisions_and_code_are_defended(shop):
    shop.write({"DECISION_LOG.md": LOG + SECOND, "new.py": "LIMIT = 3\n# Do not remove.\nwarm()\n"})
    assert judge(shop, {"DECISION_LOG.md": LOG}) == ["decision-weakened"]
    assert sorted(judge(shop, {"new.py": "LIMIT = 4\n"})) == ["guard-removed", "protected-changed"]


def test_only_a_person_makes_a_record_public(shop):
    shop.commit({"DECISION_LOG.md": LOG + "- Private: yes\n"})
    assert judge(shop, {"DECISION_LOG.md": LOG}) == ["It makes the private record DEC-0001 public."]


def test_without_git_the_disk_is_the_base(tmp_path):
    folder = Repo(tmp_path, git=False).write({"DECISION_LOG.md": LOG, "pay.py": PAY})
    assert judge(folder, {"pay.py": CHANGED}) == ["protected-changed"]


def test_since_a_commit_sees_through_later_commits(shop):
    start = shop.git("rev-parse", "HEAD").strip()
    shop.commit({"pay.py": CHANGED}).write({"a.py": WAIVED})
    with Project(shop.root) as project:
        _, findings, concessions = judge_since(project, start)
    assert [finding.code for finding in findings] == ["protected-changed"]
    assert concessions == ["It adds a waiver of DEC-0001 in a.py."]
