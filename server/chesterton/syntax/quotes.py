"""Parses quoted code into the shapes that a match must have."""

from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from chesterton.model.facts import Snippet
from chesterton.model.text import Span
from chesterton.syntax.grammar import Grammar
from chesterton.syntax.parsing import Parsed, refuse_if_unwieldy
from chesterton.syntax.quoting import code_of, is_fixed
from chesterton.syntax.shape import GROUP, MEMBER_OF, STRING, Shape, marks_in, shape_of
from chesterton.syntax.statements import is_bare_block

# Below this many names and values that must match, `cache.clear()` would be found in `items.clear()`.
_ENOUGH_TO_RENAME_RECEIVERS = 3


class Quote(NamedTuple):
    rows: list[list[str]]
    """The `kindless` shape of each of the quoted neighbours."""
    loose: frozenset[tuple[int, int]]
    """The row and the place in it of each variable that may have another name."""
    anchors: list[bytes]
    """Tokens of the first row that are written as they are in any match."""
    size: int


@lru_cache(maxsize=1024)
def readings(grammar: Grammar, snippet: Snippet) -> list[Quote]:
    """Each way that the code parses. None, if it is no row of whole nodes, like the first line of a block."""
    code = code_of(snippet)
    quotes: list[Quote] = []
    for frame in () if code.endswith(":") else grammar.language.frames:
        before, after = (part.encode() for part in frame.split("…"))
        text = before + code.encode() + after
        parsed = Parsed(grammar, text, grammar.parse(text))
        refuse_if_unwieldy(parsed.root)
        nodes = [] if parsed.root.has_error else _row(parsed, Span(len(before), len(text) - len(after)))
        quote = _quote(parsed, nodes, snippet) if nodes else None
        if quote and all(quote.rows != other.rows for other in quotes):
            quotes.append(quote)
    return quotes


def _row(parsed: Parsed, span: Span) -> list[Node]:
    nodes = [parsed.at(*span)]
    # The frame may have added a semicolon, and a grammar may take in the line end.
    room = Span(span.start, span.end + 1)
    if not room.contains(Span(*nodes[0].byte_range)):
        nodes = [child for child in nodes[0].children if span.overlaps(Span(*child.byte_range))]
    while len(nodes) == 1 and (is_bare_block(parsed, nodes[0]) or _only_wraps_block(parsed, nodes[0])):
        nodes = [child for child in nodes[0].children if child.type not in parsed.grammar.comments]
    return nodes if all(room.contains(Span(*node.byte_range)) for node in nodes) else []


def _only_wraps_block(parsed: Parsed, node: Node) -> bool:
    while len(code := [child for child in node.children if child.type not in parsed.grammar.comments]) == 1:
        node = code[0]
        if is_bare_block(parsed, node):
            return True
    return False


def _quote(parsed: Parsed, nodes: list[Node], snippet: Snippet) -> Quote | None:
    marks = marks_in(parsed, parsed.root, [(0, len(parsed.text))])
    shapes = [shape for node in nodes if (shape := shape_of(parsed, [node], marks)).parts]
    if not shapes:
        return None
    loose = _loose(parsed, shapes, code_of(snippet)) if snippet.renaming else frozenset()
    first = enumerate(zip(*shapes[0], strict=True))
    anchors = [
        part.encode() for i, (part, at) in first if (0, i) not in loose and _is_verbatim(parsed, part, at, marks)
    ]
    return Quote([kindless(shape) for shape in shapes], loose, anchors, parsed.root.descendant_count)


def _is_verbatim(parsed: Parsed, part: str, start: int, marks: dict[int, str]) -> bool:
    node = parsed.at(start, start + len(part.encode()))
    return part[0] not in (GROUP, STRING) and node.id not in marks and parsed.of(node) == part


def kindless(shape: Shape) -> list[str]:
    """Without the kinds of its groups, since `a=1` is an assignment by itself and an argument in a call."""
    return [GROUP * min(2, len(part)) if part[0] == GROUP else part for part in shape.parts]


def _loose(parsed: Parsed, shapes: list[Shape], code: str) -> frozenset[tuple[int, int]]:
    bound, labels = locals_in(parsed, Span(0, len(parsed.text)))
    variables: dict[tuple[int, int], str] = {}
    receivers, fixed = set(), 0
    for row, (parts, starts) in enumerate(shapes):
        for index, (part, start) in enumerate(zip(parts, starts, strict=True)):
            node = parsed.at(start, start + len(part.encode()))
            if part[0] == GROUP or not (node.is_named or part.isalpha()):
                continue
            is_variable = node.type in parsed.grammar.variables and start not in labels
            if is_variable and not (index and parts[index - 1] in MEMBER_OF) and not is_fixed(part, code):
                variables[row, index] = part
                receivers |= {part} if parts[index + 1 : index + 2] in (["."], ["?."], ["->"]) else set()
            else:
                fixed += 1
    if fixed < _ENOUGH_TO_RENAME_RECEIVERS:
        # With no call or value of its own, as in `return total`, a snippet would be found everywhere.
        has_substance = any(part in ("(", "[") or part[0] == STRING for shape in shapes for part in shape.parts)
        kept = receivers - bound if has_substance or len(variables) > 3 else set(variables.values())
        return frozenset(place for place, name in variables.items() if name not in kept)
    return frozenset(variables)


def locals_in(parsed: Parsed, span: Span) -> tuple[set[str], set[int]]:
    """The names that are bound in the span, and where names stand that only label an argument."""
    captures = parsed.grammar.cursor("locals", *span).captures(parsed.root)
    names, pending = set(), [node for node in captures.get("binding", ()) if span.contains(Span(*node.byte_range))]
    while pending:
        node = pending.pop()
        if node.type in parsed.grammar.variables:
            names.add(parsed.of(node))
        elif not any(child.type in MEMBER_OF for child in node.children):
            pending += node.named_children
    return names, {node.start_byte for node in captures.get("label", ())}
