"""Finding statements in a tree, and their true extent."""

from collections.abc import Iterator

from tree_sitter import Node

from chesterton.model.text import Span
from chesterton.syntax.parsing import Parsed


def statements_around(parsed: Parsed, node: Node, *, clauses: bool = False) -> Iterator[Node]:
    """The node, if it is a statement, and each statement that holds it, innermost first."""
    grammar = parsed.grammar
    while parent := node.parent:
        in_block = parent.type in grammar.blocks and node.is_named and node.type not in grammar.comments
        if (in_block and not is_bare_block(parsed, node)) or (clauses and node.type in grammar.clauses):
            yield node
        node = parent


def with_decorators(parsed: Parsed, node: Node) -> Span:
    """Some grammars make a decorator the neighbour of its definition, and not a part of it."""
    grammar = parsed.grammar
    start, end = node.byte_range
    if not grammar.decorators:
        return Span(start, end)
    neighbour = node
    while (before := neighbour.prev_sibling) and (before.type in grammar.decorators or before.type in grammar.comments):
        neighbour = before
        if before.type in grammar.decorators:
            start = before.start_byte
    while (node.type in grammar.decorators or node.type in grammar.comments) and (after := node.next_named_sibling):
        node, end = after, after.end_byte
    return Span(start, end)


def without_comments(parsed: Parsed, node: Node) -> Span:
    """A node that nothing closes takes in the comments and blank lines after it."""
    text, comments = parsed.text, parsed.grammar.comments
    start, end = node.byte_range
    while True:
        while end > start and text[end - 1] in b" \t\n":
            end -= 1
        last = node.descendant_for_byte_range(max(start, end - 1), end)
        if last and last.type not in comments and "comment" in last.type:
            last = last.parent
        if last is None or last.type not in comments or last.start_byte <= start:
            return Span(start, end)
        end = last.start_byte


def extent(parsed: Parsed, statement: Node) -> Span:
    start, end = with_decorators(parsed, statement)
    return Span(start, without_comments(parsed, statement).end if end == statement.end_byte else end)


def nodes_in(parsed: Parsed, span: Span) -> list[Node]:
    """The node, or the row of neighbours, that a definition's span stands for."""
    node = parsed.at(*span)
    if node.start_byte == span.start and not is_bare_block(parsed, node) and without_comments(parsed, node) == span:
        return [node]
    return [child for child in node.children if child.start_byte < span.end and child.end_byte > span.start] or [node]


def is_bare_block(parsed: Parsed, node: Node) -> bool:
    """Whether it is a list of statements and no more, with no keyword or bracket to open it."""
    return node.type in parsed.grammar.blocks and node.child_count > 0 and node.child(0).is_named
