"""Finds quoted code in a file, comparing trees."""

import re
from collections.abc import Iterator
from itertools import islice

from tree_sitter import Node

from chesterton.model.facts import Occurrence, Snippet
from chesterton.model.text import Span
from chesterton.syntax.fingerprints import digest
from chesterton.syntax.outline import RUNNING, definitions_in
from chesterton.syntax.parsing import Parsed
from chesterton.syntax.plain import find_words, scan
from chesterton.syntax.quotes import Quote, kindless, locals_in, readings
from chesterton.syntax.quoting import code_of
from chesterton.syntax.shape import GROUP, SEPARATOR, STRING, Shape, marks_in, shape_of
from chesterton.syntax.statements import is_bare_block, nodes_in, statements_around, without_comments

_MOST_OCCURRENCES = 1000
_MOST_NEIGHBOURS = 40


def occurrences_in(parsed: Parsed, snippet: Snippet) -> Iterator[Occurrence]:
    quotes, code, search = readings(parsed.grammar, snippet), code_of(snippet), _Search(parsed)
    ways = [*map(search.as_tree, quotes), search.as_written(code)] if quotes else [search.as_words(code)]
    end = 0
    for span in sorted(span for way in ways for span in islice(way, _MOST_OCCURRENCES)):
        if span.start >= end:
            end = span.end
            yield Occurrence(snippet, span) if snippet.renaming else search.placed(snippet, span)


class _Search:
    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed
        self._shapes: dict[int, Shape] = {}

    def as_tree(self, quote: Quote) -> Iterator[Span]:
        end = 0
        for node in self._candidates(quote):
            if node.start_byte >= end and (span := self._match(quote, node)):
                end = span.end
                yield span

    def as_written(self, code: str) -> Iterator[Span]:
        """Some code reads in another way by itself, and a string of several lines changes when it is unindented."""
        parsed, text = self._parsed, self._parsed.text
        first, *rest = code.encode().split(b"\n")
        pattern = re.escape(first) + b"".join(rb"\n[ \t]*" + re.escape(line.lstrip()) for line in rest)
        for match in re.finditer(pattern, text) if first else ():
            span = Span(*match.span())
            margin = re.match(rb"[ \t]*", text[text.rfind(b"\n", 0, span.start) + 1 : span.start + 1])
            lines = [line.removeprefix(margin[0] if margin else b"") for line in match[0].split(b"\n")[1:]]
            nodes = nodes_in(parsed, span)
            whole = nodes[0].start_byte == span.start and without_comments(parsed, nodes[-1]).end == span.end
            if whole and list(map(bytes.rstrip, lines)) == list(map(bytes.rstrip, rest)) and not self._is_text(span):
                yield span

    def as_words(self, code: str) -> Iterator[Span]:
        parsed, styles = self._parsed, self._parsed.grammar.language.comments
        return (span for span in find_words(code, scan(parsed.text, styles)[0], styles) if not self._is_text(span))

    def _is_text(self, span: Span) -> bool:
        """Whether it lies inside a comment or a string."""
        node = self._parsed.at(*span)
        if any(word in node.type for word in ("comment", "content", "fragment")):
            return True
        return any(word in node.type for word in ("string", "heredoc")) and node.start_byte < span.start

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

    def _candidates(self, quote: Quote) -> list[Node]:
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
            node for node in found.values() if node.descendant_count >= fewest and not is_bare_block(parsed, node)
        )
        return sorted(likely, key=lambda node: (node.start_byte, -node.end_byte, -node.descendant_count))

    def _match(self, quote: Quote, first: Node) -> Span | None:
        names: dict[str, str] = {}
        node: Node | None = first
        last = first
        for number, row in enumerate(quote.rows):
            while number and node and not self._shape(node).parts:
                node = node.next_sibling
            parts = kindless(self._shape(node)) if node else []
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
            if len(set(names.values())) < len(names) or not renamed <= locals_in(self._parsed, scope[0])[0]:
                return None
        return span

    def _shape(self, node: Node) -> Shape:
        if node.id not in self._shapes:
            parsed = self._parsed
            parent = node.parent or node
            marks = marks_in(parsed, parent.parent or parent, [node.byte_range])
            self._shapes[node.id] = shape_of(parsed, [node], marks)
        return self._shapes[node.id]
