import pytest

from tests.syntax.reading import sound


@pytest.mark.parametrize(
    ("ending", "code", "name"),
    [
        ("py", "@overload\ndef f(a: int): ...\n@typing.overload\ndef f(a: str): ...\ndef f(a): ...", "f"),
        ("py", "class A:\n @property\n def p(s): 1\n @p.setter\n def p(s, v): 1", "A.p"),
        ("py", "if a:\n def f(): 1\nelif b:\n def f(): 2\nelse:\n def f(): 3", "f"),
        ("py", "try:\n X = 1\nexcept E:\n X = 2", "X"),
        ("js", "class A { get p() {} set p(v) {} static p() {} }", "A.p"),
        ("js", "test(() => { function f() {} }); test(() => { function f() {} })", "f"),
        ("ts", "function f(a: A): B;\nfunction f(a: C): D;\nfunction f(a) {}", "f"),
        ("ts", "interface A {}\nconst A = 1\nnamespace A {}", "A"),
        ("go", "package a\nfunc init() { a() }\nfunc init() { b() }", "init"),
        ("rs", "impl A for S { fn f() {} }\nimpl B for S { fn f() {} }\nimpl S { fn f() {} }", "S.f"),
        ("rs", "#[cfg(unix)]\nfn f() {}\n#[cfg(windows)]\nfn f() {}", "f"),
        ("java", "class A { void f() {} void f(int a) {} }", "A.f"),
        ("c", "int *f(void);\n#ifdef A\nint *f(void) {}\n#else\nint *f(void) {}\n#endif\n", "f"),
        ("cpp", "struct A { int f() {} int f() const {} int &f(int a) {} };", "A.f"),
        ("cs", "class A { void F() {} void F(int a) {} void I.F() {} }", "A.F"),
        ("rb", "class A\n def f; end\n def self.f; end\nend", "A.f"),
        ("kt", "fun f(a: Int) {}\nfun f() {}\nfun String.f() {}\n", "f"),
        ("swift", "func f(a: Int) {}\nfunc f(b: Int) {}\n", "f"),
        ("scala", "object A {\n def f(a: Int) = 1\n def f(a: Long) = 2\n}", "A.f"),
        ("ex", "defmodule A do\n def f(0), do: 1\n def f(n), do: n\nend", "A.f"),
        ("json", '{"a": [{"b": 1}, {"b": 2}]}', "a.b"),
        ("yaml", "a: 1\n---\na: 2\n", "a"),
        ("toml", "[[a]]\nb = 1\n[[a]]\nb = 2\n", "a.b"),
    ],
)
def test_lawful_namesakes_are_variants(ending, code, name):
    variants = [symbol.variant for symbol in sound(f"a.{ending}", code).symbols if symbol.name == name]
    assert len(set(variants)) == len(variants) > 1


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ("py", "def f(a): 1\n@cached\ndef f(b): 2"),
        ("js", "function f(a) {}\nvar f = b => 1"),
        ("rb", "def f; end\ndef f(a); end"),
        ("sh", "f() { a; }\nf() { b; }"),
        ("yaml", "f: 1\nf: 2\n"),
    ],
)
def test_a_redefinition_is_no_variant(ending, code):
    one, other = sound(f"a.{ending}", code).symbols
    assert (one.name, one.variant) == (other.name, other.variant)


@pytest.mark.parametrize(
    ("ending", "code", "names"),
    [
        ("py", "A = B = 1\nC, D = 1, 2\ntype E = int\nf.g = 1\nasync def 校验(): h = 1", "A B C D E 校验"),
        ("py", "def f():\n class A:\n  b = 1", "f f.A f.A.b"),
        ("js", "const api = { get() {}, users: { list: () => 1 }, n: 1 }", "api api.get api.users.list"),
        ("js", "export default { data() {} }\nconst { a, b: c } = d", "default default.data a c"),
        ("js", "class A { #hide() {} run = () => 1 }\nA.prototype.old = function () {}", "A A.#hide A.run A.old"),
        ("js", "for (let i = 0; ; ) {}\nrun(() => { const local = 1 })", ""),
        ("go", "package a\nconst (\nA = iota\nB\n)\ntype I interface { M() }", "A B I I.M"),
        ("rb", "class A::B\n class << self\n  def ok?; end\n end\nend", "A.B A.B.ok?"),
        ("php", "<?php define('A', 1); enum E { case B; } function f() { $c = 1; }", "A E E.B f"),
        ("json", '{"a b": {"c\\u00e9": 1}}', "a b a b.cé"),
        ("yaml", "on:\n  'push': {branches: [main]}\n", "on on.push on.push.branches"),
    ],
)
def test_names(ending, code, names):
    assert " ".join(symbol.name for symbol in sound(f"a.{ending}", code).symbols) == names


@pytest.mark.parametrize(
    ("ending", "before", "definition", "after"),
    [
        ("py", "# a\n", "@a\n# b\ndef f():\n    return 1", "  # c\n    # d\n\n"),
        ("ts", "/** a */\n", "export const f = () => 1;", " // b\n"),
        ("rs", "/// a\n", "#[a]\n// b\n#[c]\npub fn f() {}", "\n"),
        ("cpp", "", "template <class T> T f() {}", "\n"),
        ("toml", "", "[f]\na = 1", " # b\n\n# c\n[g]\n"),
    ],
)
def test_a_span_holds_decorators_and_export_and_no_outer_comment(ending, before, definition, after):
    code = before + definition + after
    symbol = sound(f"a.{ending}", code).symbols[0]
    assert (symbol.span.of(code.encode()), symbol.name_span.of(code.encode())) == (definition, "f")
