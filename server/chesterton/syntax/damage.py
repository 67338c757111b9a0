"""The regions of a file in which a syntax error may hide code, or put it in the wrong place."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from chesterton.model.text import Span, line_span
from chesterton.syntax.parsing import Parsed
from chesterton.syntax.statements import statements_around

_CLOSERS = ("}", "end", "fi", "done", "esac", "#endif")
_CODE = re.compile(rb"\S")
_MOST_ERRORS = 200


def damaged_regions(parsed: Parsed) -> tuple[Span, ...]:
    if parsed.root.has_error and not parsed.grammar.language.is_code:
        # In data, one stray quote or space gives every later key another parent.
        return (Span(0, len(parsed.text)),)
    regions = []
    for count, error in enumerate(_errors(parsed.root)):
        if count == _MOST_ERRORS:
            return (Span(0, len(parsed.text)),)
        regions.append(_region(parsed, error))
    merged: list[Span] = []
    for region in sorted(regions):
        if merged and region.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, region.end))
        else:
            merged.append(region)
    return tuple(merged)


def _errors(root: Node) -> Iterator[Node]:
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        inner = [] if node.is_error else [child for child in node.children if child.has_error]
        pending += inner
        # A node with an error and no child to blame lacks a token that the grammar hides.
        if not inner:
            yield node


def _region(parsed: Parsed, error: Node) -> Span:
    text = parsed.text
    statements = list(statements_around(parsed, error))
    start, end = (statements[0] if statements else error).byte_range
    kinds = [child.type for child in error.children] or [error.type if error.is_missing else parsed.of(error)]
    if any(kind in _CLOSERS or kind == "{" for kind in kinds):
        # With a brace too many or too few, the parser notices late, and has misplaced what came before or after.
        start, end = statements[-1].byte_range if statements else (start, end)
        if not error.is_missing:
            start = _opening_line(text, error.start_byte)
    start, end = min(start, error.start_byte), max(end, error.end_byte)
    # After a stray quote, code has become strings, and it is the text between them that fails to parse.
    start = min(start, _string_at(parsed, len(text[: line_span(text, start).start].rstrip()) - 1, start).start)
    end = _end_of_indented(text, start, max(end, _string_at(parsed, line_span(text, end).end, end).end))
    following = _CODE.search(text, end)
    if following and _is_misplaced(parsed, following.start()):
        end = _end_of_indented(text, _opening_line(text, start), end)
    return Span(start, end)


def _string_at(parsed: Parsed, offset: int, otherwise: int) -> Span:
    """The string of several lines that holds the offset."""
    node = parsed.at(max(0, offset), offset + 1)
    for part in (node.parent, node):
        if part and "string" in part.type and part.start_point[0] < part.end_point[0]:
            return Span(*part.byte_range)
    return Span(otherwise, otherwise)


def _is_misplaced(parsed: Parsed, offset: int) -> bool:
    """Whether the statement there is out of line with the first of the block that the parser put it in."""
    statement = next(statements_around(parsed, parsed.at(offset, offset + 1)), None)
    block = statement.parent if statement and statement.start_byte == offset else None
    return bool(statement and block and block.named_child(0).start_point[1] != statement.start_point[1])


def _opening_line(text: bytes, offset: int) -> int:
    """Where the top-level construct begins that the indentation puts `offset` in."""
    start = line_span(text, offset).start
    while start and (text[start : start + 1] in b" \t\n}){" or text.startswith(b"end", start)):
        start = line_span(text, start - 1).start
    return start


def _end_of_indented(text: bytes, start: int, end: int) -> int:
    """What is indented under a broken line belongs to it, whatever the parser made of it."""
    lines = text[line_span(text, start).start : max(start + 1, end)].split(b"\n")
    depth = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    following = re.compile(rb"\n[ \t]{0,%d}(?![#)\]{}]|//)\S" % depth).search(text, max(start, end - 1))
    return max(end, len(text[: following.start() if following else len(text)].rstrip()))
