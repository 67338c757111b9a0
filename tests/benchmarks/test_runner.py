"""The runner's own checks, on a tree small enough for CI. No time is asserted."""

from pathlib import Path

import pytest

from benchmarks import commands
from benchmarks.measure import AST_GREP, Failed, Options, compared
from benchmarks.trees import TEN_RULES
from tests.support.tools import unavailable


@pytest.fixture
def tree(tmp_path):
    if not Path(AST_GREP).exists():
        unavailable("ast-grep-cli is not installed")
    (tmp_path / "a.py").write_text('é = "😀"; print(eval("1"))\nfingerprint(2)  # time.sleep(3)\n', "utf-8")
    return tmp_path


def test_both_tools_find_the_same_matches(tree):
    cold, _ = commands.scan(tree, "a file", Options(tree, runs=1))
    assert "(2 matches)" in cold.work


def test_a_missed_match_gives_no_figure(tree, monkeypatch):
    monkeypatch.setattr(commands, "TEN_RULES", TEN_RULES.replace("eval($$$)", "evil($$$)"))
    with pytest.raises(Failed, match=r"only ast-grep found .*DEC-0002"):
        list(commands.scan(tree, "a file", Options(tree, runs=1)))


def test_a_row_says_whether_its_target_is_met():
    assert [compared("work", ours, 1.0, "peer", 0.6).met for ours in (0.6, 0.61)] == [True, False]
