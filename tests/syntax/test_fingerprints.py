import pytest

from chesterton.model.facts import Wanted
from tests.syntax.reading import read, sound

SAME = [
    ("py", 'def f():\n    """Doc."""\n    return 1', "def f(): return 1"),
    ("py", 'def f():\n    """Doc."""', "def f():\n    pass"),
    ("py", "x = 'it\\'s'", 'x = "it\'s"'),
    ("py", "x = u'a' 'b'", 'x = (\n"""ab"""\n)'),
    ("py", "x = '{' f'{y}'", 'x = F"{{{ y }"'),
    ("py", "x = r'\\d' + '\\xAB'", 'x = "\\\\d" + "\\xab"'),
    ("py", "x = 1. + 1E5J", "x = 1.0 + 1e5j"),
    ("py", "a, b = c, d", "(a, b,) = (c, d,)"),
    ("py", "a = 1; b = \\\n 2", "a = 1\nb = 2"),
    ("py", "for (x) in (y): f((z for z in x))", "for x in y:\n\tf(z for z in x)"),
    ("py", "with a as b, c: f()", "with (\n a as b,\n c,\n): f()"),
    ("py", "from a import b, c", "from a import (b, # why\n c,)"),
    ("py", "x[a, b]", "x[a, b,]"),
    ("py", "match x:\n case (1 | 2): f()", "match x:\n case 1 | 2: f()"),
    ("py", "class A:\n def a(s): 1\n def b(s): 2", "class A:\n def b(s): 2\n def a(s): 1"),
    ("py", "def f(): 1\nX = 1\nclass A: 2", "class A: 2\nX = 1\ndef f(): 1"),
    ("js", "x = a && (b && c)", "x = a && b && c;;"),
    ("js", "x = `a` + 0XFF + /a/gi", "x = 'a' + 0xff + /a/ig"),
    ("js", "export const a = () => 1\nfunction b() {}", "function b() {}\nexport const a = () => 1;"),
    ("js", "const a = (() => 1)\nb()", "const a = () => 1\nb()"),
    ("ts", "type T = (A | B)[] | (C)", "type T =\n | (| A | B)[]\n | C;"),
    ("rs", "fn f() { if a { return } }", "fn f() { if a { return; } }"),
    ("java", "class A { void f(int a) {} void f() {} }", "class A { void f() {} void f(int a) {} }"),
    ("cs", "class A { int a; }", "class A {\n#region Fields\nint a;\n#endregion\n}"),
    ("json", '{"a": 1, "b": {"c": 2, "d": 3}}', '{"b": {"d": 3, "c": 2}, "a": 1}'),
    ("yaml", "a: one two\nb: [1]", "---\nb:\n- 1\na: 'one\n  two'\n"),
    ("toml", "[a]\nx = 1\ny = 2\n[b]\n", "[b]\n\n[a]\ny = 2\nx = 1\n"),
    ("ini", "[a]\nb = 1\n", "; why\n[a]  \n\nb = 1"),
]

DIFFERENT = [
    ("py", "x = (a,)", "x = (a)"),
    ("py", "x = a,", "x = a"),
    ("py", "(a,) = x", "(a) = x"),
    ("py", "x[a,]", "x[a]"),
    ("py", "x = [a]", "x = (a,)"),
    ("py", "f((a, b))", "f(a, b)"),
    ("py", "x = ['a', 'b']", "x = ['a' 'b']"),
    ("py", "x = a - (b - c)", "x = a - b - c"),
    ("py", "x = not (a and b)", "x = not a and b"),
    ("py", "x = (a < b) < c", "x = a < b < c"),
    ("py", "x = 'a'", "x = b'a'"),
    ("py", "x = 'a'", "x = a"),
    ("py", "x = 'a b'", "x = 'a  b'"),
    ("py", "x = '{a}'", "x = f'{a}'"),
    ("py", "x = f'{a: d}'", "x = f'{a:d}'"),
    ("py", "x = '\\n'", "x = r'\\n'"),
    ("py", "x = '# a'", "x = '# b'"),
    ("py", "x = 1", "x = 1.0"),
    ("py", "f'{a()}'", "f'{b()}'"),
    ("py", "if a:\n b()\n c()", "if a:\n b()\nc()"),
    ("py", "a()\nb()", "b()\na()"),
    ("py", "class A:\n a: int\n b: int", "class A:\n b: int\n a: int"),
    ("py", "def f(): 1\ndef f(): 2", "def f(): 2\ndef f(): 1"),
    ("py", "if a:\n def f(): 1\nelse:\n def g(): 1", "if a:\n def g(): 1\nelse:\n def f(): 1"),
    ("py", "@a\n@b\ndef f(): 1", "@b\n@a\ndef f(): 1"),
    ("js", "x = [a, , b]", "x = [a, b]"),
    ("js", "x = [a, ,]", "x = [a,]"),
    ("js", "x = (a?.b).c", "x = a?.b.c"),
    ("js", "x = a && (b || c)", "x = a && b || c"),
    ("js", "x = new (a())()", "x = new a()()"),
    ("js", "f((a, b))", "f(a, b)"),
    ("js", "x = /a/", "x = / a/"),
    ("js", "x = '\\d'", "x = '\\\\d'"),
    ("js", "x = { [a]: 1 }", "x = { a: 1 }"),
    ("js", "function f() { return a }", "function f() { return\na }"),
    ("js", "if (a); b()", "if (a) b()"),
    ("js", "for (; a; ) {}", "for (; ; a) {}"),
    ("js", "f = () => ({ a })", "f = () => { a }"),
    ("js", "export function f() {}", "function f() {}"),
    ("ts", "type T = (A | B)[]", "type T = A | B[]"),
    ("ts", "type T = A | B", "type T = A & B"),
    ("rs", "const A: T = [0; 3];", "const A: T = [0, 3];"),
    ("rs", "type A = (T,);", "type A = (T);"),
    ("rs", "#[cfg(a)]\nfn f() {}", "#[cfg(b)]\nfn f() {}"),
    ("c", "#define A (1 + 2)\n", "#define A 1 + 2\n"),
    ("c", "struct S { int a; int b; };", "struct S { int b; int a; };"),
    ("c", 'char *a = "b";', "char *a = 'b';"),
    ("rb", "def f\n super\nend", "def f\n super()\nend"),
    ("rb", "a b", "a\nb"),
    ("rb", 'x = "\\n"', "x = '\\n'"),
    ("lua", "return (f())", "return f()"),
    ("sh", "a; b", "a b"),
    ("sh", 'echo "$a"', "echo '$a'"),
    ("yaml", "a: 1", "a: '1'"),
    ("yaml", "a: [b]", "a: b"),
    ("yaml", "a:\n  b: 1\n  c: 2", "a:\n  b: 1\nc: 2"),
    ("yaml", "a: |\n b\n c\n", "a: >\n b\n c\n"),
    ("toml", "[[a]]\nb = 1\n[[a]]\nb = 2\n", "[[a]]\nb = 2\n[[a]]\nb = 1\n"),
    ("ini", "a = 1", "a = 2"),
]


def of_file(ending, code):
    facts = read(f"a.{ending}", code, Wanted(file_fingerprint=True))
    assert facts.fingerprint and not facts.errors
    return facts.fingerprint


@pytest.mark.parametrize(("ending", "one", "other"), SAME)
def test_what_is_no_change(ending, one, other):
    assert of_file(ending, one) == of_file(ending, other)


@pytest.mark.parametrize(("ending", "one", "other"), DIFFERENT)
def test_what_is_a_change(ending, one, other):
    assert of_file(ending, one) != of_file(ending, other)


@pytest.mark.parametrize(
    ("ending", "one", "other"),
    [
        ("py", "def walk(n): return walk(n - 1)", "def visit(n): return visit(n - 1)"),
        ("py", "def get(k): return cache.get(k)", "def fetch(k): return cache.get(k)"),
        ("py", "class A:\n def open(self): open(self.open())", "class A:\n def start(self): open(self.start())"),
        ("py", "LIMIT = 3", "MOST = 3"),
        ("ts", "export const parse = (s: S) => s", "const read = (s: S) => s;"),
        ("ts", "export default function parse() {}", "function read() {}"),
        ("java", "class A { A() {} void b() {} }", "class C { C() {} void b() {} }"),
        ("java", "class A { A() {} void b() {} }", "class z { z() {} void b() {} }"),
        ("rs", "fn new() { Vec::new() }", "fn empty() { Vec::new() }"),
        ("json", '{"port": "port"}', '{"kind": "port"}'),
    ],
)
def test_the_body_fingerprint_survives_a_rename(ending, one, other):
    pairs = zip(sound(f"a.{ending}", one).symbols, sound(f"a.{ending}", other).symbols, strict=True)
    old, new = next((old, new) for old, new in pairs if old.name != new.name)
    assert old.fingerprint != new.fingerprint
    assert old.body_fingerprint == new.body_fingerprint


def test_the_body_fingerprint_follows_the_body():
    one, other = sound("a.py", "def a(): return 1\ndef b(): return 2").symbols
    assert one.body_fingerprint != other.body_fingerprint


def test_only_the_symbols_asked_for_are_fingerprinted():
    code = "class A:\n def run(s): 1\n def rerun(s): 1\ndef stop(): 1"
    symbols = read("a.py", code, Wanted(symbols=True, fingerprints=("run", "stop"))).symbols
    assert [symbol.name for symbol in symbols if symbol.fingerprint] == ["A.run", "stop"]


def test_tokens_leave_out_layout_and_know_their_places():
    code = "def f(a,):\n    'Doc.'\n    return ('é')  # why\n"
    tokens = sound("a.py", code).tokens
    assert [token.text for token in tokens] == ["def", "f", "(", "a", ")", ":", "return", '"é']
    assert [token.start for token in tokens[-2:]] == [code.index("return"), code.index("'é")]
