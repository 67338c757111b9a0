"""Cuts Python source, without a parse, into pieces that parse alone just as they do in the file.

A keystroke then costs a parse of one function. `def` and `class` cannot stand inside brackets, so outside a string a
line that opens with one always starts a statement.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

_STRING = rb"""
    \"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\"|\\?\Z) | '''(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\\?\Z)
  | "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'?
"""
_LANDMARK = rb"(?:[^\s\#)\]}]|[ \t]++(?:async[ ]+)?def[ ])"
_TO_LANDMARK = re.compile(
    rb"""(?:[^"'\#\\\n]++ | \n(?!%s) | %s | \#[^\n]*+ | \\.)*+ \n""" % (_LANDMARK, _STRING), re.VERBOSE | re.DOTALL
)
_DEFINITION = re.compile(rb"([ \t]*)(?:def|async +def|class) ")
_CLASS_INDENT = re.compile(rb"""class \w+(?:\([^()#"']*\))?:(?:[ \t]*+(?:#.*)?\n)++([ \t]+)""")
# Each opens with its quotes, which lets the search skip ahead.
_LONG_TEMPLATES = [
    re.compile(rb"%s(?:(?<=[fFtT]...)|(?<=[fFtT][rR]...))(.*?)(?:%s|\Z)" % (quotes, quotes), re.DOTALL)
    for quotes in (b'"""', b"'''")
]
# Each piece pays for a parser of its own, so a generated file of tiny functions is quicker whole.
_MOST_CUTS = 2000
_CLASS = b"class _:\n"
# It stands in for the next definition, whose decorators end the piece.
_NEXT = b"def _(): 0\n"


class Piece(NamedTuple):
    start: int
    end: int
    before: bytes = b""
    """Code to put in front of the piece, so that it parses."""
    after: bytes = b""


def is_local(pattern: str) -> bool:
    """Whether each of a pattern's matches lies within one piece, as those of any expression or inner statement do."""
    return not re.match(r"\s*(?:[@#]|(?:class|def|async\s+def)\b|\$+\w*\s*$)", pattern)


def cut(text: bytes) -> list[Piece]:
    """Before each top-level function and class, and each method of such a class."""
    cuts = list(islice(_cuts(text), _MOST_CUTS + 1))
    if len(cuts) > _MOST_CUTS or _nests_long_strings(text):
        return [Piece(0, len(text))]
    pieces, start, before = [], 0, b""
    for end, indent in cuts:
        pieces.append(Piece(start, end, before, indent + _NEXT))
        start, before = end, _CLASS if indent else b""
    return [*pieces, Piece(start, len(text), before)]


def _cuts(text: bytes) -> Iterator[tuple[int, bytes]]:
    position, method_indent = 0, _method_indent(text, 0)
    while landmark := _TO_LANDMARK.match(text, position):
        position = landmark.end()
        definition = _DEFINITION.match(text, position)
        indent = definition[1] if definition else b""
        if not indent:
            method_indent = _method_indent(text, position)
        if definition and indent in (b"", method_indent):
            yield position, indent


def _method_indent(text: bytes, position: int) -> bytes | None:
    header = _CLASS_INDENT.match(text, position)
    return header[1] if header else None


def _nests_long_strings(text: bytes) -> bool:
    """Since Python 3.12 an f-string may hold its own quotes, and only a parser can tell where that string ends."""
    bodies = (body for template in _LONG_TEMPLATES for body in template.findall(text))
    return any(body.count(b"{") != body.count(b"}") for body in bodies)
