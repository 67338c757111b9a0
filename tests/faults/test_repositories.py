"""Repositories in unusual states, and ones that would run their own code if they could."""

import os
import subprocess

import pytest

from tests.support.repo import Repo

LOG = "## DEC-0001: Payments\n- Protect: `pay.py::verify`\n- Forbid import: `pickle`\n"
PAY = "def verify(a):\n    return compare(a)\n"
CHANGED = PAY.replace("compare", "equal")


@pytest.fixture
def shop(repo):
    return repo.commit({"DECISION_LOG.md": LOG, "pay.py": PAY})


def codes(repo, *arguments, **options):
    return [found["code"] for found in repo.json("check", *arguments, **options)["findings"]]


def test_an_empty_repository(repo):
    repo.write({"DECISION_LOG.md": LOG, "pay.py": PAY + "import pickle\n"})
    assert codes(repo) == codes(repo, "--new") == ["forbidden-import"]
    assert "no commit yet" in repo.run("check").stderr
    repo.git("add", "-A")
    assert codes(repo, "--staged") == ["forbidden-import"]


def test_a_missing_git(shop):
    without = {"env": os.environ | {"PATH": ""}}
    shop.write({"pay.py": CHANGED + "import pickle\n"})
    assert codes(shop, **without) == ["forbidden-import"]
    assert "git is not installed" in shop.run("check", **without).stderr
    assert shop.run("check", "--base", "main", **without).returncode == 2
    assert shop.run("record", "decision", "Second", **without).returncode == 0


def test_a_worktree_has_its_own_base_and_shares_private_records(shop):
    shop.git("worktree", "add", "-q", "../beside")
    beside = Repo(shop.root.parent / "beside", git=False).write({"pay.py": CHANGED})
    assert (codes(beside), codes(shop)) == (["protected-changed"], [])
    shop.run("record", "decision", "Secret", "--private", "--field", "Forbid import: os")
    assert codes(beside.write({"pay.py": PAY + "import os\n"})) == ["forbidden-import"]


def test_a_shallow_clone(shop):
    shop.git("checkout", "-qb", "work")
    shop.commit({"pay.py": CHANGED}).commit()
    shop.git("clone", "-q", "--depth=1", "--no-single-branch", shop.root.as_uri(), "../shallow")
    shallow = Repo(shop.root.parent / "shallow", git=False)
    assert codes(shallow) == []
    for base in ("origin/main", "HEAD~1"):
        done = shallow.run("check", "--base", base)
        assert done.returncode == 2 and "shallow" in done.stderr


def test_a_merge_in_progress(shop):
    shop.git("checkout", "-qb", "theirs")
    shop.commit({"pay.py": CHANGED, "DECISION_LOG.md": LOG + "\n## DEC-0002: Theirs\n"}).git("checkout", "-q", "main")
    shop.commit({"pay.py": PAY.replace("compare", "same"), "DECISION_LOG.md": LOG + "\n## DEC-0003: Ours\n"})
    with pytest.raises(subprocess.CalledProcessError):
        shop.git("merge", "theirs")
    found = codes(shop)
    assert "bad-rule" in found and not {"protected-deleted", "decision-weakened"} & set(found)
    before = shop.read("DECISION_LOG.md")
    assert shop.run("record", "decision", "Third").returncode == 2 and shop.read("DECISION_LOG.md") == before
    done = shop.run("check", "--staged")
    assert done.returncode == 2 and "conflict" in done.stderr


def test_nested_repositories_and_submodules_are_skipped(shop):
    Repo(shop.root / "vendor").commit({"a.py": "import pickle\n", "DECISIONS.md": "## D-1: No\n- Forbid text: `e`\n"})
    assert codes(shop) == []
    assert codes(shop.commit()) == []


def test_a_sparse_checkout_deletes_nothing(shop):
    shop.commit({"lib/a.py": PAY, "DECISION_LOG.md": LOG + "- Protect: `lib/a.py::verify`\n"})
    shop.git("sparse-checkout", "set", "other")
    assert not (shop.root / "lib").exists() and codes(shop) == []


def test_links_that_loop_or_lead_out(shop, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/a.py").write_text("import pickle\n")
    (tmp_path / "outside/log.md").write_text("## DEC-0009: Outside\n")
    links = {"loop": ".", "self.py": "self.py", "out": "../outside", "out.py": "../outside/a.py"}
    for name, target in (links | {"FAILURES.md": "../outside/log.md"}).items():
        (shop.root / name).symlink_to(target)
    for state in (shop, shop.commit()):
        assert set(codes(state)) == {"not-checked", "bad-rule"}
    assert "Outside" not in shop.run("list").stdout
    assert shop.run("record", "failure", "It broke").returncode == 2
    assert (tmp_path / "outside/log.md").read_text() == "## DEC-0009: Outside\n"


def test_a_tracked_folder_replaced_by_a_link_out(shop, tmp_path):
    shop.commit({"lib/a.py": "A = 1\n"})
    (shop.root / "lib").rename(tmp_path / "outside")
    (tmp_path / "outside/a.py").write_text("import pickle\n")
    (shop.root / "lib").symlink_to(tmp_path / "outside")
    assert codes(shop) == []


def test_odd_file_names(shop):
    names = ["new\nline.py", "-dash.py", 'quo"te \\.py', ":(glob)*.py", os.fsdecode(b"latin\xe9.py")]
    shop.write(dict.fromkeys(names, "import pickle\n"))
    os.mkfifo(shop.root / "pipe.py")
    for state in (shop, shop.commit()):
        assert sorted(found["path"] for found in state.json("check")["findings"]) == sorted(names)
        assert state.run("check").stdout.count("error[") == len(names)


def test_nothing_in_the_repository_is_run(shop, tmp_path):
    mark = tmp_path / "ran"
    script = f"#!/bin/sh\necho $0 >> '{mark}'\ncat\n"
    trap = f"open({str(mark)!r}, 'a').write(__name__)\n"
    shop.commit({".gitattributes": "* filter=trap diff=trap\n", "lib.py": "A = 1\n"})
    programs = ["git", "trap", *(f".git/hooks/{hook}" for hook in ("post-index-change", "reference-transaction"))]
    shop.write(dict.fromkeys(programs, script) | dict.fromkeys(["yaml.py", "argparse.py", "tree_sitter.py"], trap))
    for program in programs:
        (shop.root / program).chmod(0o755)
    keys = "core.fsmonitor core.pager diff.external diff.trap.textconv filter.trap.clean filter.trap.process"
    for key in keys.split():
        shop.git("config", key, "./trap")
    shop.write({"pay.py": CHANGED, "lib.py": "A = 2\n"})
    environment = os.environ | {"PATH": os.pathsep + os.environ["PATH"]}
    for command in (
        "check",
        "check --new --base main",
        "check --staged",
        "doctor",
        "record decision Second",
        "recover",
    ):
        done = shop.run(*command.split(), env=environment)
        assert done.returncode == 0, done.stderr
    assert not mark.exists(), mark.read_text()


def test_staged_deletions_additions_and_untrackings_have_the_right_base(shop):
    shop.git("rm", "-q", "--cached", "pay.py")
    assert codes(shop.write({"pay.py": CHANGED})) == ["protected-changed"]
    shop.write({"pay.py": None, "billing.py": PAY}).git("add", "-N", "billing.py")
    assert codes(shop) == ["link-moved"]
    shop.git("add", "-A")
    assert codes(shop) == codes(shop, "--staged") == ["link-moved"]
