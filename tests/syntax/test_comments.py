import pytest

from chesterton.model.facts import Wanted
from tests.syntax.reading import read


def comments(path, code):
    found = read(path, code, Wanted(comments=True)).comments
    return [(one.text, one.statement and one.statement.of(code.encode())) for one in found]


@pytest.mark.parametrize(
    ("path", "code", "statement"),
    [
        ("a.py", "a()  # it\nb()", "a()"),
        ("a.py", "f(\n    1,\n)  # it\nb()", "f(\n    1,\n)"),
        ("a.py", "f(\n    1,  # it\n)", "f(\n    1,  # it\n)"),
        ("a.py", "x = [\n    # it\n    1,\n]", "x = [\n    # it\n    1,\n]"),
        ("a.py", "if a:  # it\n    b()\nc()", "if a:  # it\n    b()"),
        ("a.py", "if a: b()  # it\nc()", "if a: b()"),
        ("a.py", "if a:\n    b()  # it\n", "b()"),
        ("a.py", "if a:\n    # it\n    b()\n    c()", "b()"),
        ("a.py", "if a:\n    b()\nelse:  # it\n    c()", "else:  # it\n    c()"),
        ("a.py", "# it\n# more\n@a\ndef f(): 1", "@a\ndef f(): 1"),
        ("a.py", "@a\n# it\ndef f(): 1", "@a\n# it\ndef f(): 1"),
        ("a.py", "# it\n\nimport a", None),
        ("a.py", "if a:\n    b()\n    # it\nc()", None),
        ("a.py", "a()\n# it", None),
        ("a.js", "if (a) { // it\n  b();\n}", "if (a) { // it\n  b();\n}"),
        ("a.js", "if (a) {\n  b();\n  // it\n}\nc();", None),
        ("a.js", "/** it */ a();\nb();", "a();"),
        ("a.js", "a(); b(); // it", "b();"),
        ("a.js", "switch (a) {\n  // it\n  case 1: b();\n  case 2:\n}", "case 1: b();"),
        ("a.tsx", "x = <a>\n{/* it */}\n</a>", "x = <a>\n{/* it */}\n</a>"),
        ("a.go", "package a\nfunc f() {\n\ta()\n\t// it\n}", None),
        ("a.go", "package a\nconst (\n\tA = 1 // it\n\tB = 2\n)\n", "A = 1"),
        ("a.rs", "//! it\nfn f() {}", "fn f() {}"),
        ("a.rb", "def f\n  a\n  # it\nend", None),
        ("a.rb", "=begin\nit\n=end\na", "a"),
        ("a.sh", "a\n# it\nb | c\n", "b | c"),
        ("a.yaml", "a: # it\n  b: 1\nc: 2\n", "a: # it\n  b: 1"),
        ("Dockerfile", "FROM a\n# it\nRUN b \\\n  c\nRUN d", "RUN b \\\n  c"),
        ("a.sql", "select '--' -- it\nfrom a", "select '--'"),
        ("a.css", "/* it */\na {\n  color: #fff;\n}\nb {}", "a {\n  color: #fff;\n}"),
        ("a.html", "<!-- it -->\n<p>a</p>", "<p>a</p>"),
        ("a.ini", "; it\n\n[a]", None),
    ],
)
def test_binding(path, code, statement):
    assert comments(path, code)[0] == ("it", statement)


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.py", "x = '# a'\n'''\n# b\n'''"),
        ("a.js", "x = 'http://a' + `/* b */`; y = /\\/*/"),
        ("a.c", '#define A "http://b"\n'),
        ("a.sh", "echo $# a#b\ncat <<E\n# c\nE\n"),
        ("a.yaml", "a: b#c\nd: |\n  # e\n"),
        ("a.php", "<?php #[A] function f() {}"),
        ("Makefile", "A = 'b # c' d#e"),
    ],
)
def test_what_only_looks_like_a_comment(path, code):
    assert comments(path, code) == []
