"""Searching a large Python file piece by piece must give what ast-grep finds in the whole."""

import argparse
import inspect
import tarfile
import typing

import pytest
from ast_grep_py import SgRoot
from hypothesis import given
from hypothesis import strategies as st

from chesterton.syntax import patterns
from chesterton.syntax.python_pieces import cut
from tests.support.languages import language_named

PYTHON = language_named("python")
PADDING = "# padding\n" * 1000
PATTERNS = ["print($$$)", "$A.append($B)", "return $A", "$A is None", "@$D", "class $C: $$$", "def $F($$$): $$$"]
BLOCKS = [
    "print(1)\n",
    "def f():\n    print('é')\n",
    "@print(\n  1,\n)\nasync def f():\n\treturn 1\n",
    'x = """\ndef f():\n    print(1)\n"""\n',
    "x = '\\\ndef f(): print(1)'\n",
    "x = '\"\"\"'  # '''\n",
    'x = f"""{f"""\ndef f(): print(1)\n"""}"""\n',
    "class A:\n    @print(1)\n    def f(): print(2)\n    # c\n    def g(): 0\n# c\n    def h(): print(3)\n",
    "class A:\n  if a:\n    def f(): print(1)\n  else:\n    def f(): print(2)\n  def g(): print(3)\n",
    "class A(\n        B):\n    if a:\n        def f(): print(1)\n    else:\n        def f(): print(2)\n",
    "class A:\n    x = [\nprint(1),\n]\n    def f(): print(2)\n",
    "class A:\n    def f():\n        def g(): print(1)\n        return g\n    class B:\n        def f(): print(2)\n",
    "try:\n    def f(): print(1)\nexcept E:\n    def f(): print(2)\n",
    "async \\\ndef f(): print(1)\n",
    "\f\nif a: print(1)\n",
]


def assert_agrees(source):
    text, root = source.encode(), SgRoot(source, "python").root()
    facts = patterns.search(PYTHON, text, PATTERNS)
    whole = {
        (pattern, len(source[: node.range().start.index].encode()), node.text())
        for pattern in PATTERNS
        for node in root.find_all(pattern=pattern)
    }
    assert {(pattern, span.start, span.of(text)) for pattern, span in facts.matches} == whole
    assert facts.errors == ()


@given(st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=5))
def test_awkward_code(blocks):
    assert_agrees("".join(blocks) + "end = 1\n" + PADDING)


@pytest.mark.parametrize("module", [argparse, tarfile, typing])
def test_real_code(module):
    source = inspect.getsource(module)
    assert len(cut(source.encode())) > 50
    assert_agrees(source)


def test_a_keystroke_parses_only_the_function_that_it_is_in(monkeypatch):
    source = "class A:\n" + "".join(f"    def f{n}(self):\n        print({n})\n" for n in range(200)) + PADDING
    patterns.search(PYTHON, source.encode(), ["print($$$)"])
    parsed = []
    monkeypatch.setattr(
        "chesterton.syntax.matching.SgRoot", lambda code, name: parsed.append(code) or SgRoot(code, name)
    )
    found = patterns.search(PYTHON, source.replace("print(7)", "print(7, 8)").encode(), ["print($$$)"]).matches
    assert len(found) == 200
    assert len(parsed) == 1 and len(parsed[0]) < 100


def test_a_syntax_error_hides_nothing_in_other_functions():
    text = f"def f():\n    print([1,\n\ndef g():\n    print(2)\n{PADDING}".encode()
    facts = patterns.search(PYTHON, text, ["print($$$)"])
    assert [match.span.of(text) for match in facts.matches] == ["print(2)"]
    assert facts.errors and all(span.end <= text.index(b"def g") for span in facts.errors)
