"""Loads a language's grammar and its query file. docs/languages.md describes the file's sections and captures."""

import re
from collections import defaultdict
from functools import cache
from importlib import import_module
from math import inf
from os.path import dirname, join
from time import thread_time

import tree_sitter

from chesterton.model.limits import MAX_PARSE_SECONDS
from chesterton.syntax.languages import EXTRA, Language, grammar_problem

Captures = dict[str, list[tree_sitter.Node]]
_PIECE = 16 * 1024
_WHOLE = 128 * 1024
"""A longer text is fed to the parser in pieces, so that it can be stopped."""


class Unreadable(Exception):
    """The file's facts cannot be had. The message is a clause that says why."""


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.tables = _load(language)
        self.sections = _sections(language.name)
        # Compiling a query for a large grammar takes longer than parsing a file, so each waits until it is needed.
        self._queries: dict[str, tree_sitter.Query] = {}
        kinds: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
        for names, role in re.findall(r"\[([^]]*)]\s*@(\w+)", self.sections["kinds"]):
            kinds[role] |= frozenset(re.findall(r"\w+", names))
        self.blocks = kinds["block"]
        """Their children are statements."""
        self.clauses = kinds["clause"]
        """Parts of a statement, such as `else`, that a comment can speak of by themselves."""
        self.comments = kinds["comment"]
        self.wrappers = kinds["wrapper"]
        """They belong to the one definition that they hold."""
        self.decorators = kinds["decorator"]
        """They belong to the definition that follows them."""
        self.opaque = kinds["opaque"]
        """Text that the grammar does not split, and that may end in a comment: the body of a C macro."""
        self.branches = kinds["branch"]
        self.constructors = kinds["constructor"]
        self.variables = kinds["variable"]

    def parse(self, text: bytes, edited: tree_sitter.Tree | None = None) -> tree_sitter.Tree:
        parser = tree_sitter.Parser(self.tables)
        if len(text) <= _WHOLE:
            return parser.parse(text, edited) if edited else parser.parse(text)
        deadline, late = thread_time() + MAX_PARSE_SECONDS, False

        def read(offset: int, _: object) -> bytes:
            nonlocal late
            late = thread_time() > deadline
            return b"" if late else text[offset : offset + _PIECE]

        tree = parser.parse(read, edited) if edited else parser.parse(read)
        # The tree goes on reading through the callback, for the text that queries test.
        deadline = inf
        if late:
            raise Unreadable(f"it takes more than {MAX_PARSE_SECONDS} seconds to parse")
        return tree

    def cursor(self, section: str, start: int, end: int) -> tree_sitter.QueryCursor:
        """Finds the matches that overlap the range."""
        if section not in self._queries:
            self._queries[section] = tree_sitter.Query(self.tables, self.sections[section])
        cursor = tree_sitter.QueryCursor(self._queries[section])
        cursor.set_byte_range(start, end)
        return cursor


@cache
def grammar_of(language: Language) -> Grammar:
    return Grammar(language)


def _load(language: Language) -> tree_sitter.Language:
    if problem := grammar_problem(language):
        raise Unreadable(problem)
    package, _, function = language.grammar.partition(":")
    return tree_sitter.Language(
        _from_extra(function) if package == EXTRA else getattr(import_module(package), function)()
    )


def _from_extra(function: str) -> object:
    """The package's own loader fails on current tree-sitter, but its library of grammars is sound."""
    import ctypes
    import sys
    from importlib.metadata import distribution

    library = f"{EXTRA}/languages.{'dll' if sys.platform == 'win32' else 'so'}"
    entry = getattr(ctypes.CDLL(str(distribution(EXTRA).locate_file(library))), function)
    entry.restype = ctypes.c_void_p
    signature = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    return signature(("PyCapsule_New", ctypes.pythonapi))(entry(), b"tree_sitter.Language", None)


def _sections(name: str) -> defaultdict[str, str]:
    """A file's own patterns come before those that it inherits, and so win."""
    with open(join(dirname(__file__), "queries", f"{name}.scm"), encoding="utf-8") as file:
        head, *parts = re.split(r"(?m)^;; (\w+)$", file.read())
    sections = defaultdict(str, zip(parts[::2], parts[1::2], strict=True))
    for parent in re.findall(r"(?m)^; inherits: (\w+)$", head):
        for section, source in _sections(parent).items():
            sections[section] += source
    return sections
