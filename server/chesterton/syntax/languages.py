"""Which language a file is in. This is on the start-up path, so it imports no parser."""

from functools import cache
from typing import NamedTuple

CommentStyle = tuple[str, str]
"""What opens and what closes a comment. A line comment has nothing to close it."""

EXTRA = "tree_sitter_languages"
"""The package of the `languages` extra, whose one library holds many grammars."""

_HASH = (("#", ""),)
_SLASHES = (("//", ""), ("/*", "*/"))
_ALONE = "…\n"
_MARKUP = (("<!--", "-->"),)


class Language(NamedTuple):
    name: str
    endings: str
    """File extensions with their dot, and whole file names without, in lower case."""
    grammar: str
    """`package:function`."""
    comments: tuple[CommentStyle, ...]
    ast_grep: str = ""
    """Empty if ast-grep does not know the language."""
    module_separators: tuple[str, ...] = ()
    """What stands between a module and its submodule."""
    is_code: bool = True
    frames: tuple[str, ...] = (_ALONE,)
    """Surroundings in which quoted code is parsed. `…` marks its place."""

    @property
    def has_imports(self) -> bool:
        return bool(self.module_separators)


def _wheel(name: str, function: str = "language") -> str:
    return f"tree_sitter_{name}:{function}"


def _extra(name: str) -> str:
    return f"{EXTRA}:tree_sitter_{name}"


_SCRIPT = (_ALONE, "function f() {\n…\n}", "class C {\n…\n}", "x = {\n…\n}", "switch (x) {\n…\n}")
_TYPED = (*_SCRIPT, "interface I {\n…\n}")
_C = (_ALONE, "void f() {\n…\n}", "void f() {\n…;\n}", "struct C {\n…\n};")
_CLASSY = (_ALONE, "class C { void f() {\n…\n} }", "class C { void f() {\n…;\n} }", "class C {\n…\n}")
_GO = (_ALONE, "func f() {\n…\n}", "func f() { switch {\n…\n} }")
_RUST = (_ALONE, "fn f() {\n…\n}", "fn f() { match x {\n…\n} }", "struct C {\n…\n}")
_PHP = ("<?php\n…\n", "<?php\n…;", "<?php class C {\n…\n}")
_CPP_ENDINGS = ".cc .cpp .cxx .c++ .h .hh .hpp .hxx .h++ .ipp .inl"
_RUBY_ENDINGS = ".rb .rake .gemspec .ru gemfile rakefile"
_JSON_ENDINGS = ".json .jsonc .webmanifest .babelrc"

# fmt: off
LANGUAGES = (
    Language("python", ".py .pyi .pyw", _wheel("python"), _HASH, "python", (".",), frames=(_ALONE, "x = {\n…\n}")),
    Language("javascript", ".js .jsx .mjs .cjs", _wheel("javascript"), _SLASHES, "javascript", ("/",), frames=_SCRIPT),
    Language("typescript", ".ts .mts .cts", _wheel("typescript", "language_typescript"), _SLASHES, "typescript", ("/",),
             frames=_TYPED),
    Language("tsx", ".tsx", _wheel("typescript", "language_tsx"), _SLASHES, "tsx", ("/",), frames=_TYPED),
    Language("go", ".go", _wheel("go"), _SLASHES, "go", ("/",), frames=_GO),
    Language("rust", ".rs", _wheel("rust"), _SLASHES, "rust", ("::",), frames=_RUST),
    Language("java", ".java", _wheel("java"), _SLASHES, "java", (".",), frames=_CLASSY),
    Language("c", ".c", _wheel("c"), _SLASHES, "c", ("/", "."), frames=_C),
    # A `.h` file may be in either language, and the C++ grammar reads both.
    Language("cpp", _CPP_ENDINGS, _wheel("cpp"), _SLASHES, "cpp", ("/", "."), frames=_C),
    Language("csharp", ".cs .csx", _wheel("c_sharp"), _SLASHES, "csharp", (".",), frames=_CLASSY),
    Language("ruby", _RUBY_ENDINGS, _wheel("ruby"), (*_HASH, ("=begin", "=end")), "ruby", ("/",)),
    Language("php", ".php .phtml", _wheel("php", "language_php"), (*_SLASHES, *_HASH), "php", ("\\", "/"), frames=_PHP),
    Language("kotlin", ".kt .kts", _wheel("kotlin"), _SLASHES, "kotlin", (".",), frames=(_ALONE, "fun f() {\n…\n}")),
    Language("swift", ".swift", _wheel("swift"), _SLASHES, "swift", (".",), frames=(_ALONE, "func f() {\n…\n}")),
    Language("lua", ".lua", _wheel("lua"), (("--", ""), ("--[[", "]]")), "lua", (".", "/"),
             frames=(_ALONE, "x =\n…\n")),
    Language("bash", ".sh .bash .bashrc .bash_profile", _wheel("bash"), _HASH, "bash", ("/",)),
    Language("json", _JSON_ENDINGS, _wheel("json"), _SLASHES, "json", is_code=False, frames=(_ALONE, "{\n…\n}")),
    Language("yaml", ".yaml .yml", _wheel("yaml"), _HASH, "yaml", is_code=False),
    Language("toml", ".toml pipfile", _wheel("toml"), _HASH, is_code=False),
    Language("scala", ".scala .sc .sbt", _extra("scala"), _SLASHES, "scala", (".",)),
    Language("elixir", ".ex .exs", _extra("elixir"), _HASH, "elixir", (".",)),
    Language("hcl", ".tf .tfvars .hcl", _extra("hcl"), (*_HASH, *_SLASHES), "hcl", ("/",)),
)
# fmt: on

_UNPARSED_SOURCE = {
    _SLASHES: ".dart .groovy .gradle .m .mm .zig .sol .d .v .fs .fsx .cu .vue .svelte .astro",
    _HASH: ".pl .pm .r .jl .nim .cr .ps1 .zsh .fish .nix .pyx .tcl .coffee",
    (("--", ""), ("{-", "-}")): ".hs .elm .purs",
    ((";", ""),): ".clj .cljs .cljc .el .lisp .scm .rkt",
    (("%", ""),): ".erl .hrl",
    (("(*", "*)"),): ".ml .mli",
    (("'", ""),): ".vb",
}
_OTHER_TEXT = {
    _HASH: ".cfg .conf .env .properties .mk .cmake .graphql .bzl .dockerfile .gitignore .dockerignore .editorconfig "
    "dockerfile containerfile makefile justfile cmakelists.txt requirements.txt constraints.txt codeowners",
    (("#", ""), (";", "")): ".ini",
    _SLASHES: ".scss .less .proto .json5 .prisma go.mod jenkinsfile",
    (("/*", "*/"),): ".css",
    (("--", ""), ("/*", "*/")): ".sql",
    _MARKUP: ".html .htm .xml .svg .csproj .md .markdown",
}

_BY_ENDING = {ending: language for language in LANGUAGES for ending in language.endings.split()}
_SOURCE_COMMENTS = {ending: styles for styles, endings in _UNPARSED_SOURCE.items() for ending in endings.split()}
_TEXT_COMMENTS = {ending: styles for styles, endings in _OTHER_TEXT.items() for ending in endings.split()}


def _name_and_ending(path: str) -> tuple[str, str]:
    name = path[path.rfind("/") + 1 :].lower()
    dot = name.rfind(".")
    return name, name[dot:] if dot >= 0 else name


def language_of(path: str) -> Language | None:
    return _BY_ENDING.get(_name_and_ending(path)[1])


def is_unparsed_source(path: str) -> bool:
    """Whether the file is a program in a language that has no grammar here."""
    return _name_and_ending(path)[1] in _SOURCE_COMMENTS


def comment_styles(path: str) -> tuple[CommentStyle, ...]:
    """Every kind of comment that the file may hold."""
    name, ending = _name_and_ending(path)
    if language := _BY_ENDING.get(ending):
        return language.comments
    if name.startswith(("dockerfile.", ".env.")) or (name.startswith("requirements") and ending in (".txt", ".in")):
        return _HASH
    return _SOURCE_COMMENTS.get(ending) or _TEXT_COMMENTS.get(name) or _TEXT_COMMENTS.get(ending, ())


def comment_style(path: str) -> CommentStyle | None:
    """How to write a comment into the file. None if it can have none, like plain JSON."""
    styles = comment_styles(path)
    return styles[0] if styles and not path.lower().endswith((".json", ".webmanifest")) else None


@cache
def grammar_problem(language: Language) -> str:
    """Empty if the grammar is installed, else a clause that says what to install."""
    from importlib.util import find_spec

    package = language.grammar.partition(":")[0]
    if find_spec(package):
        return ""
    needed = "`chesterton[languages]`, on Python 3.12 or earlier" if package == EXTRA else package.replace("_", "-")
    return f"the grammar for {language.name} is not installed (it comes with {needed})"


def grammar_status() -> dict[str, str]:
    return {language.name: grammar_problem(language) for language in LANGUAGES}
