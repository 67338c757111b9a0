"""Finds quoted code in a file, comparing trees."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from chesterton.model.facts import Occurrence, Snippet
from chesterton.model.text import Span
from chesterton.syntax.fingerprints import digest
from chesterton.syntax.grammar import Grammar
from chesterton.syntax.outline import RUNNING, definitions_in
from chesterton.syntax.parsing import Parsed, refuse_if_deep
from chesterton.syntax.plain import find_words, scan
from chesterton.syntax.quoting import code_of, is_fixed
from chesterton.syntax.shape import GROUP, SEPARATOR, STRING, Shape, marks_in, shape_of
from chesterton.syntax.statements import statements_around, without_comments

_MEMBER_OF = (".", "?.", "->", "?->", "::", "&.")
_MOST_OCCURRENCES = 1000
_MOST_NEIGHBOURS = 40
# Below this many names and values that must match, `cache.clear()` would be found in `items.clear()`.
_ENOUGH_TO_RENAME_RECEIVERS = 3


class _Quote(NamedTuple):
    rows: list[list[str]]
    """The shape of each of the quoted neighbours, without the kinds of its groups: `a=1` is also an argument."""
    loose: frozenset[tuple[int, int]]
    """The row and the place in it of each variable that may have another name."""
    anchors: list[bytes]
    """Tokens of the first row that are written as they are in any match."""
    size: int


def occurrences_in(parsed: Parsed, snippet: Snippet) -> Iterator[Occurrence]:
    quote = _quote(parsed.grammar, snippet)
    search = _Search(parsed)
    spans = search.as_tree(quote) if quote else search.as_words(code_of(snippet))
    for _, span in zip(range(_MOST_OCCURRENCES), spans, strict=False):
        yield Occurrence(snippet, span) if snippet.renaming else search.placed(snippet, span)


@lru_cache(maxsize=1024)
def _quote(grammar: Grammar, snippet: Snippet) -> _Quote | None:
    """None if the code is no row of whole nodes in this language, like the first line of a block."""
    code = code_of(snippet)
    for frame in () if code.endswith(":") else ("…\n", *grammar.language.frames):
        before, after = (part.encode() for part in frame.split("…"))
        text, span = before + code.encode() + after, Span(len(before), len(before) + len(code.encode()))
        parsed = Parsed(grammar, text, grammar.parse(text))
        refuse_if_deep(parsed.root)
        node = parsed.at(*span)
        whole = node.start_byte == span.start and node.end_byte <= span.end + 1 and node.type not in grammar.blocks
        nodes = [node] if whole else [child for child in node.children if span.overlaps(Span(*child.byte_range))]
        nodes = _inside_blocks(grammar, nodes)
        if parsed.root.has_error or not nodes or nodes[0].start_byte < span.start or nodes[-1].end_byte > span.end + 1:
            continue
        marks = marks_in(parsed, parsed.root, [(0, len(text))])
        if shapes := [shape for node in nodes if (shape := shape_of(parsed, [node], marks)).parts]:
            loose = _loose(parsed, shapes, code) if snippet.renaming else frozenset()
            first = enumerate(zip(*shapes[0], strict=True))
            written = [p.encode() for i, (p, at) in first if (0, i) not in loose and _is_verbatim(parsed, p, at, marks)]
            return _Quote([_kindless(shape) for shape in shapes], loose, written, parsed.root.descendant_count)
    return None


def _inside_blocks(grammar: Grammar, nodes: list[Node]) -> list[Node]:
    """Some grammars put a file's statements in a wrapper or two."""
    code = [node for node in nodes if node.type not in grammar.comments]
    inner = code
    while len(inner) == 1 and inner[0].type not in grammar.blocks and inner[0].child_count == 1:
        inner = inner[0].children
    if len(inner) == 1 and inner[0].type in grammar.blocks and inner[0].child_count and inner[0].children[0].is_named:
        return _inside_blocks(grammar, inner[0].children)
    return code


def _is_verbatim(parsed: Parsed, part: str, start: int, marks: dict[int, str]) -> bool:
    node = parsed.at(start, start + len(part.encode()))
    return part[0] not in (GROUP, STRING) and node.id not in marks and parsed.of(node) == part


def _kindless(shape: Shape) -> list[str]:
    return [GROUP * min(2, len(part)) if part[0] == GROUP else part for part in shape.parts]


def _loose(parsed: Parsed, shapes: list[Shape], code: str) -> frozenset[tuple[int, int]]:
    bound, labels = _locals(parsed, Span(0, len(parsed.text)))
    variables: dict[tuple[int, int], str] = {}
    receivers, fixed = set(), 0
    for row, (parts, starts) in enumerate(shapes):
        for index, (part, start) in enumerate(zip(parts, starts, strict=True)):
            node = parsed.at(start, start + len(part.encode()))
            if part[0] == GROUP or not (node.is_named or part.isalpha()):
                continue
            is_variable = node.type in parsed.grammar.variables and start not in labels
            if is_variable and not (index and parts[index - 1] in _MEMBER_OF) and not is_fixed(part, code):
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


def _locals(parsed: Parsed, span: Span) -> tuple[set[str], set[int]]:
    """The names that are bound in the span, and where names stand that only label an argument."""
    captures = parsed.grammar.cursor("locals", *span).captures(parsed.root)
    names, pending = set(), [node for node in captures.get("binding", ()) if span.contains(Span(*node.byte_range))]
    while pending:
        node = pending.pop()
        if node.type in parsed.grammar.variables:
            names.add(parsed.of(node))
        elif not any(child.type in _MEMBER_OF for child in node.children):
            pending += node.named_children
    return names, {node.start_byte for node in captures.get("label", ())}


class _Search:
    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed
        self._shapes: dict[int, Shape] = {}

    def as_tree(self, quote: _Quote) -> Iterator[Span]:
        end = 0
        for node in self._candidates(quote):
            if node.start_byte >= end and (span := self._match(quote, node)):
                end = span.end
                yield span

    def as_words(self, code: str) -> Iterator[Span]:
        parsed, styles = self._parsed, self._parsed.grammar.language.comments
        for span in find_words(code, scan(parsed.text, styles)[0], styles):
            node = parsed.at(*span)
            is_text = node.type in parsed.grammar.comments or any(word in node.type for word in ("string", "heredoc"))
            if not is_text or node.start_byte == span.start:
                yield span

    def placed(self, snippet: Snippet, span: Span) -> Occurrence:
        parsed = self._parsed
        function = self._functions(span)[-1:]
        before: list[Node] = []
        after: list[Node] = []
        nesting = []
        innermost = True
        for statement in statements_around(parsed, parsed.at(span.start, span.start + 1), clauses=True):
            place = Span(*statement.byte_range)
            if function and place.start <= function[0].start:
                break
            if not innermost:
                nesting.append(statement.type)
            innermost = False
            if function and (block := statement.parent) and block.type in parsed.grammar.blocks:
                before += [node for node in block.named_children if node.end_byte <= min(place.start, span.start)][::-1]
                after += [node for node in block.named_children if node.start_byte >= max(place.end, span.end)]
        return Occurrence(snippet, span, self._digests(before)[::-1], self._digests(after), tuple(reversed(nesting)))

    def _digests(self, nodes: list[Node]) -> tuple[str, ...]:
        shapes = (self._shape(node).parts for node in nodes[:_MOST_NEIGHBOURS])
        return tuple(digest(SEPARATOR.join(parts)) for parts in shapes if parts)

    def _functions(self, span: Span) -> list[Span]:
        """Outermost first."""
        around = (one for one in definitions_in(self._parsed) if one.role in RUNNING and one.span != span)
        return [one.span for one in around if one.span.contains(span)]

    def _candidates(self, quote: _Quote) -> list[Node]:
        """The nodes of a likely size around each place where the rarest anchor is written, in source order."""
        parsed, text = self._parsed, self._parsed.text
        # Comments and brackets add nodes that leave no trace in a shape.
        most = 3 * quote.size + 100
        fewest = sum(part[0] != GROUP and part[0] != STRING for part in quote.rows[0]) // 2
        found: dict[int, Node] = {}
        if quote.anchors:
            anchor = min(quote.anchors, key=text.count)
            at = text.find(anchor)
            while at >= 0:
                leaf = parsed.at(at, at + len(anchor))
                node = leaf if leaf.byte_range == (at, at + len(anchor)) else None
                while node and node.id not in found and node.descendant_count <= most:
                    found[node.id] = node
                    node = node.parent
                at = text.find(anchor, at + 1)
        else:
            pending = [parsed.root]
            while pending:
                node = pending.pop()
                pending += node.named_children
                if node.descendant_count <= most:
                    found[node.id] = node
        likely = (
            node
            for node in found.values()
            if node.descendant_count >= fewest and node.type not in parsed.grammar.blocks
        )
        return sorted(likely, key=lambda node: (node.start_byte, -node.end_byte, -node.descendant_count))

    def _match(self, quote: _Quote, first: Node) -> Span | None:
        names: dict[str, str] = {}
        node: Node | None = first
        last = first
        for number, row in enumerate(quote.rows):
            while number and node and not self._shape(node).parts:
                node = node.next_sibling
            parts = _kindless(self._shape(node)) if node else []
            if node is None or len(parts) != len(row):
                return None
            for index, (quoted, part) in enumerate(zip(row, parts, strict=True)):
                if part != (names.setdefault(quoted, part) if (number, index) in quote.loose else quoted):
                    return None
            last, node = node, node.next_sibling
        span = Span(first.start_byte, without_comments(self._parsed, last).end)
        renamed = {new for old, new in names.items() if new != old}
        if renamed:
            scope = self._functions(span)[:1] or [span]
            if len(set(names.values())) < len(names) or not renamed <= _locals(self._parsed, scope[0])[0]:
                return None
        return span

    def _shape(self, node: Node) -> Shape:
        if node.id not in self._shapes:
            parsed = self._parsed
            parent = node.parent or node
            marks = marks_in(parsed, parent.parent or parent, [node.byte_range])
            self._shapes[node.id] = shape_of(parsed, [node], marks)
        return self._shapes[node.id]
