"""What the quick fixes write. That restoring and relinking clear their finding is checked on every case."""

import time

import pytest

from chesterton.app.check import check
from chesterton.app.fixes import fixes_for
from chesterton.project.project import Project
from chesterton.records.edits import apply_edits

LOG = "## DEC-0001: Payments\n- Protect: `a.py::b`\n- Forbid code: `sleep($$$)`\n"
CODE = "def a():\n    return 1\n\n\n# Why.\n@cache\ndef b():\n    return 2\n\n\ndef c():\n    return 3\n"


def fix(repo, kind):
    with Project(repo.root) as project:
        analysis, findings, _ = check(project)
        chosen = next(fix for finding in findings for fix in fixes_for(project, analysis, finding) if fix.kind == kind)
    for path in {edit.path for edit in chosen.edits}:
        edits = [edit for edit in chosen.edits if edit.path == path]
        repo.write({path: apply_edits((repo.root / path).read_bytes(), edits)})


def codes(repo):
    with Project(repo.root) as project:
        return [finding.code for finding in check(project).findings]


@pytest.mark.parametrize("lost", ["# Why.\n@cache\ndef b():\n    return 2\n", "@cache\ndef b():\n    return 2\n\n\n"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_restore_gives_the_old_bytes_back(repo, lost, line_end):
    repo.commit({"DECISION_LOG.md": LOG, "a.py": CODE.replace("\n", line_end)})
    fix(repo.write({"a.py": CODE.replace(lost, "").replace("\n", line_end)}), "restore")
    assert repo.read("a.py") == CODE.replace("\n", line_end)


def test_a_waiver_goes_above_the_statement_and_counts_once_it_has_a_reason(repo):
    repo.commit({"DECISION_LOG.md": LOG, "a.py": CODE, "b.py": "def f():\n    go(1, \\\n       sleep(1))\n"})
    fix(repo, "waive")
    assert repo.read("b.py").split("\n")[1] == "    # chesterton: allow DEC-0001 "
    assert codes(repo) == ["bad-waiver", "forbidden-code"]
    assert codes(repo.write({"b.py": repo.read("b.py").replace("0001 ", "0001 asked for")})) == []


def test_an_amendment_counts_once_it_has_a_reason(repo):
    repo.commit({"DECISION_LOG.md": LOG, "a.py": CODE}).write({"a.py": CODE.replace("2", "5")})
    fix(repo, "amend")
    line = f"- Amended: {time.strftime('%Y-%m-%d')} "
    assert line in repo.read("DECISION_LOG.md") and codes(repo) == ["protected-changed"]
    assert codes(repo.write({"DECISION_LOG.md": repo.read("DECISION_LOG.md").replace(line, line + "measured")})) == []


def test_supersede(repo):
    fix(repo.commit({"DECISION_LOG.md": LOG, "a.py": CODE}).write({"a.py": ""}), "supersede")
    assert repo.read("DECISION_LOG.md").startswith(LOG) and codes(repo) == []


def test_a_suspicion_becomes_a_rule(repo):
    repo.commit({"DECISION_LOG.md": "## DEC-0001：配置\n- 约束: 不引入 YAML\n- 关联文件: a.py\n", "a.py": ""})
    fix(repo.write({"a.py": "import yaml\n"}), "make-rule")
    assert codes(repo) == ["forbidden-import"]


def test_renumbering_takes_along_only_its_own_citations(repo):
    repo.commit({"DECISION_LOG.md": "## DEC-0001: Ours\n", "a.py": "A = 1  # DEC-0001\n"})
    theirs = {"DECISION_LOG.md": "## DEC-0001: Ours\n\n## DEC-0001: Theirs\n", "b.py": "B = 1  # DEC-1\n"}
    fix(repo.write(theirs), "renumber")
    assert (repo.read("a.py"), repo.read("b.py")) == ("A = 1  # DEC-0001\n", "B = 1  # DEC-0002\n")
    assert codes(repo) == []


@pytest.mark.parametrize("kind", ["renumber", "supersede"])
def test_a_new_id_passes_those_on_other_branches(repo, kind):
    repo.commit({"DECISION_LOG.md": LOG, "a.py": CODE}).git("switch", "-c", "theirs")
    repo.commit({"DECISION_LOG.md": LOG + "\n## DEC-0007: Theirs\n"}).git("switch", "main")
    fix(repo.write({"DECISION_LOG.md": LOG + "\n## DEC-0001: Again\n", "b.py": "sleep(1)\n"}), kind)
    assert "## DEC-0008: " in repo.read("DECISION_LOG.md")


def test_a_deleted_file_comes_back_whole(repo):
    repo.commit({"DECISION_LOG.md": LOG, "a.py": CODE}).write({"a.py": None})
    with Project(repo.root) as project:
        (finding,) = check(project).findings
    assert [(edit.path, edit.text) for edit in finding.remedy] == [("a.py", CODE)]


@pytest.mark.parametrize(
    ("item", "kept", "whole"),
    [
        ("c.py::Box.put", "def f():\n    go()\n", "def f():\n    go()\n\n\nclass Box:\n    def put(self): pass\n"),
        ("c.json::a", '{\n  "b": 2\n}\n', '{\n  "b": 2,\n  "a": 1\n}\n'),
    ],
)
def test_restore_brings_what_the_code_cannot_stand_without(repo, item, kept, whole):
    path = item.partition("::")[0]
    repo.commit({"DECISION_LOG.md": f"## DEC-0001: One\n- Protect: `{item}`\n", path: whole})
    fix(repo.write({path: kept}), "restore")
    assert repo.read(path) == whole


def test_a_successor_is_in_the_logs_language_and_accepts_the_deletion(repo):
    repo.commit({"DECISION_LOG.md": "## DEC-0001：保留退款逻辑\n- 关联文件: a.py, b.py\n", "a.py": CODE, "b.py": ""})
    fix(repo.write({"a.py": CODE.partition("\n\n\n")[0]}), "supersede")
    successor = repo.read("DECISION_LOG.md").partition("DEC-0002")[2]
    assert "取代 DEC-0001\n" in successor and "b.py" in successor and codes(repo) == []
