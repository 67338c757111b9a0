"""The languages that ast-grep has built in, and the code to put around a fragment so that it parses in each."""

from typing import NamedTuple


class Dialect(NamedTuple):
    aliases: tuple[str, ...] = ()
    contexts: tuple[str, ...] = ()
    """Tried in order, with the pattern in place of `…`. A function's body comes first."""
    endings: tuple[str, ...] = (" {}",)
    """What completes a pattern that gives only the head of a statement, such as `class $NAME`."""


_SCRIPT = ("async function* f() { … }", "try {} …", "class C { … }", "switch (x) { … }", "x = { … }")
_C = ("void f() { …; }",)
_CLASS_BASED = ("class C { void f() { …; } }", "try {} …", "class C { … }", "class C { … void f() {} }")

DIALECTS = {
    "bash": Dialect(("sh",)),
    "c": Dialect((), _C),
    "cpp": Dialect(("c++", "cc", "cxx"), (*_C, "void f() { try {} … }")),
    "csharp": Dialect(("c#", "cs", "c_sharp", "c-sharp"), _CLASS_BASED),
    "css": Dialect((), ("a { …; }",)),
    "elixir": Dialect(("ex",)),
    "go": Dialect(("golang",), ("func f() {\n…\n}", "func f() { switch {\n…\n} }")),
    "haskell": Dialect(("hs",), ("f = …",)),
    "hcl": Dialect((), ("a = …\n",)),
    "html": Dialect(),
    "java": Dialect((), _CLASS_BASED),
    "javascript": Dialect(("js", "jsx"), _SCRIPT),
    "json": Dialect((), ("{ … }",)),
    "kotlin": Dialect(("kt",), ("fun f() {\n…\n}", "try {} …"), (" {}", " fun f() {}")),
    "lua": Dialect((), ("function f()\n…\nend", "x = …"), (" end",)),
    "nix": Dialect((), ("{ …; }",)),
    "php": Dialect((), ("function f() { …; }", "class C { … }", "try {} …")),
    "python": Dialect(("py",), ("try: 0\n…",), (": 0", " 0", "(): 0", "\ndef f(): 0")),
    "ruby": Dialect(("rb",), ("begin\n…\nend",), ("\nend",)),
    "rust": Dialect(("rs",), ("fn f() { …; }", "fn f() { match x { …, } }", "type T = …;")),
    "scala": Dialect((), ("def f = {\n…\n}",)),
    "solidity": Dialect(("sol",), ("contract C { function f() { …; } }",)),
    "swift": Dialect((), ("func f() {\n…\n}",), (" {}", " func f() {}")),
    "tsx": Dialect((), (*_SCRIPT, "type T = …")),
    "typescript": Dialect(("ts",), (*_SCRIPT, "type T = …")),
    "yaml": Dialect(("yml",)),
}
_NAMES = {alias: name for name, dialect in DIALECTS.items() for alias in (name, *dialect.aliases)}


def dialect_name(language: str) -> str:
    """Empty for a language that ast-grep lacks, which must never reach it: it would panic, past `except Exception`."""
    return _NAMES.get(language.lower(), "")
