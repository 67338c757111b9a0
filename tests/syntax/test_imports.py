import pytest

from tests.syntax.reading import sound


@pytest.mark.parametrize(
    ("ending", "code", "expected"),
    [
        ("py", "from a.b import (c as d, e)\nfrom f import *", "a.b a.b.c a.b.e f"),
        ("py", "from .. import a\nfrom __future__ import annotations", ".. ..a __future__"),
        ("py", "importlib.import_module('a')\n__import__(\"b\", c, ['d'])\nimport_module(name='e')", "a? b? e?"),
        ("py", "import_module(name)\nimport_module(f'a.{b}')\nimport_module(c, 'd')", ""),
        ("py", "if typing.TYPE_CHECKING:\n import a\nelse:\n import b", "a? b"),
        ("py", "try:\n import a\nexcept E:\n def f():\n  import b", "a b?"),
        ("py", "# import a\nHELP = 'import b'", ""),
        ("js", "import 'a'\nimport * as b from 'b'\nexport { c } from 'c'", "a b c"),
        ("js", "require(`a`)\nimport(/* chunk */ 'b')\nfunction f() { require('c') }", "a b? c?"),
        ("js", "require(name)\nimport(`./${a}`)\nother.require('b')\n// require('c')", ""),
        ("ts", "export type { A } from 'a'\nimport { type B } from 'b'\ntype C = import('c').C", "a? b? c?"),
        ("go", 'package a\nimport _ "b"\nimport . `c`', "b c"),
        ("rs", "use a::{self, b::{C as D, *}};\npub use {e::F, g};", "a a::b::C a::b::* e::F g"),
        ("rs", 'fn f() { println!("{}", a::b()); let c: d::E = Vec::new(); }', "a d::E"),
        ("java", "import a.b.*;\nclass A { c.d.Eve e = this.f.Go; int g = h.i.MAX; }", "a.b c.d.Eve"),
        ("cs", "global using A;\nusing global::B.C;", "A B.C"),
        ("rb", "require('a/b')\nautoload :C, 'c'\nrequire \"d/#{e}\"", "a/b c?"),
        ("php", "<?php use A\\{B, C as D}; use function E\\f, G; include('h.php');", "A A\\B A\\C E\\f G h.php"),
        ("swift", "import struct A.B", "A.B"),
        ("sh", '. "a.sh" b\necho source c', "a.sh"),
        ("scala", "import a.{B => C, D}", "a a.B a.D"),
        ("ex", "use A.B, c: 1\nimport D", "A.B D"),
        ("tf", 'terraform {\n required_providers {\n aws = { source = "a/b" }\n }\n}\n', "a/b"),
    ],
)
def test_forms(ending, code, expected):
    imports = sound(f"a.{ending}", code).imports
    assert [name + "?" * (not one.static) for one in imports for name in (one.module, *one.members)] == expected.split()


def test_the_span_is_the_name_of_the_module():
    code = "x = 'é'; import a.b as c\nfrom d import (\n    e,\n)"
    assert [one.span.of(code.encode()) for one in sound("a.py", code).imports] == ["a.b", "d"]
