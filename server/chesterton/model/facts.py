"""What a parse of one file yields. Trees never leave the syntax layer; these do."""

from typing import Literal, NamedTuple

from chesterton.model.text import Span

Ecosystem = Literal["python", "npm", "go", "cargo"]
SymbolKind = Literal["function", "method", "class", "constant", "key", "module"]
"""`class` is any named type. `constant` is any named value outside a function, fields included."""


class Symbol(NamedTuple):
    name: str
    """Qualified with dots from the top of the file: `Store.Close`, `outer.inner`, `server.port`."""
    kind: SymbolKind
    span: Span
    """The whole definition, with its decorators and `export`."""
    name_span: Span
    variant: str = ""
    """Tells apart definitions that share a name lawfully (overloads, accessors, trait impls, conditional branches).
    Two with the same name and variant are a redefinition. Only a branch, `kind(condition)`, holds parentheses."""
    fingerprint: str = ""
    """Equal when only layout, comments and the like differ. Empty unless it was asked for."""
    body_fingerprint: str = ""
    """The same, but blind to the symbol's own name and to `export`, so that it survives a rename or a move."""


class Import(NamedTuple):
    module: str
    """In the language's own spelling. Python's relative imports keep their leading dots."""
    span: Span
    members: tuple[str, ...] = ()
    """Full names that may be submodules too: `a.b` for `from a import b`."""
    static: bool = True
    """False for dynamic and type-only imports."""


class Comment(NamedTuple):
    span: Span
    text: str
    """Without the comment's markers and the space around them."""
    statement: Span | None = None
    """The statement that it stands above or beside. Beside the first line of a block, that is the whole statement."""


class Dependency(NamedTuple):
    name: str
    span: Span
    ecosystem: Ecosystem
    runtime: bool


class Match(NamedTuple):
    pattern: str
    span: Span


class Snippet(NamedTuple):
    """Quoted code to look for, compared as trees."""

    code: str
    renaming: bool = False
    """Whether locals and parameters may have been renamed consistently."""


class Occurrence(NamedTuple):
    snippet: Snippet
    span: Span
    before: tuple[str, ...] = ()
    """Fingerprints of the statements that precede it in its function."""
    after: tuple[str, ...] = ()
    nesting: tuple[str, ...] = ()
    """The kinds of the compound statements between it and its function."""


class Token(NamedTuple):
    """A unit of code with layout, comments, docstrings and quote style taken away."""

    text: str
    start: int


class Wanted(NamedTuple):
    """Which facts to extract. Nothing else is computed, and a file is parsed only if something here needs it."""

    symbols: bool = False
    fingerprints: tuple[str, ...] = ()
    """With `symbols`: the names, whole or by their last segments, to fingerprint. `*` is all."""
    file_fingerprint: bool = False
    imports: bool = False
    comments: bool = False
    dependencies: bool = False
    tokens: bool = False
    patterns: tuple[str, ...] = ()
    """ast-grep patterns, or whole ast-grep rules in YAML."""
    snippets: tuple[Snippet, ...] = ()


class FileFacts(NamedTuple):
    unknown: str = ""
    """Why the facts could not be had, as a clause: "it is larger than 2 MiB"."""
    errors: tuple[Span, ...] = ()
    """Regions in which a syntax error may hide code. Facts outside them can be trusted."""
    symbols: tuple[Symbol, ...] = ()
    fingerprint: str = ""
    imports: tuple[Import, ...] = ()
    comments: tuple[Comment, ...] = ()
    dependencies: tuple[Dependency, ...] = ()
    tokens: tuple[Token, ...] = ()
    matches: tuple[Match, ...] = ()
    occurrences: tuple[Occurrence, ...] = ()
