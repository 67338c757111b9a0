"""The comments of a file, each with the statement that it speaks of."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from chesterton.model.facts import Comment
from chesterton.model.text import Span, line_span
from chesterton.syntax.languages import CommentStyle
from chesterton.syntax.parsing import Parsed
from chesterton.syntax.statements import extent, statements_around

_CODE = re.compile(rb"\S")


def comment_text(source: str, styles: Sequence[CommentStyle]) -> str:
    for opener, closer in sorted(styles, key=lambda style: -len(style[0])):
        if source.startswith(opener):
            # Documentation comments repeat the opener's last character, or add a `!`.
            return source[len(opener) :].rstrip().removesuffix(closer).lstrip(opener[-1] + "!").strip("*\n\t ")
    return source.strip()


def comments_in(parsed: Parsed) -> tuple[Comment, ...]:
    text, styles = parsed.text, parsed.grammar.language.comments
    spans = list(_spans(parsed))
    comments: list[Comment] = []
    below: tuple[int, Span | None] = (-1, None)
    """Where the comment after this one starts, and the statement that it stands above."""
    for span in reversed(spans):
        before = text[text.rfind(b"\n", 0, span.start) + 1 : span.start].rstrip()
        following = _CODE.search(text, span.end)
        above = None
        if following and text.count(b"\n", span.end, following.start()) < 2:
            above = below[1] if following.start() == below[0] else _above(parsed, span, following.start())
        last = line_span(text, span.start).start + len(before)
        statement = _beside(parsed, last) if before else above
        below = (span.start, above)
        comments.append(Comment(span, comment_text(span.of(text), styles), statement))
    return tuple(reversed(comments))


def _spans(parsed: Parsed) -> Iterator[Span]:
    """Searching the text and asking the tree about each hit is far quicker than walking the tree."""
    text, at = parsed.text, 0
    openers = re.compile("|".join(re.escape(opener) for opener, _ in parsed.grammar.language.comments).encode())
    while hit := openers.search(text, at):
        at = hit.end()
        comment = _comment_at(parsed, hit.start())
        if comment and comment.type in parsed.grammar.opaque:
            at = comment.end_byte
            yield Span(hit.start(), at)
        elif comment:
            for node in _run_from(parsed, comment):
                start, at = node.start_byte, max(at, node.end_byte)
                yield Span(start, start + len(text[start:at].rstrip()))


def _run_from(parsed: Parsed, comment: Node) -> Iterator[Node]:
    """It and the comments next to it. Looking up each by its offset would pass all those before it again."""
    cursor = (comment.parent or comment).walk()
    cursor.goto_first_child_for_byte(comment.start_byte + 1)
    yield comment
    while cursor.goto_next_sibling() and (node := cursor.node) and node.type in parsed.grammar.comments:
        if node.start_byte >= comment.end_byte:
            yield node


def _comment_at(parsed: Parsed, offset: int) -> Node | None:
    node = parsed.at(offset, offset + 1)
    if node.type in parsed.grammar.comments:
        return node
    if node.type in parsed.grammar.opaque:
        return None if parsed.text.count(b'"', node.start_byte, offset) % 2 else node
    parent = node.parent
    return parent if parent and parent.type in parsed.grammar.comments else None


def _beside(parsed: Parsed, end: int) -> Span | None:
    """`end` is where the code before the comment ends."""
    text = parsed.text
    line = line_span(text, end - 1)
    while end > line.start + 1 and text[end - 1] in b";, \t":
        end -= 1
    chosen = None
    for statement in statements_around(parsed, parsed.at(end - 1, end), clauses=True):
        span = extent(parsed, statement)
        # In `if a: b`, the comment is beside both.
        if chosen and not line.contains(span):
            break
        chosen = span
    return chosen


def _above(parsed: Parsed, comment: Span, start: int) -> Span | None:
    text = parsed.text
    statement = next(statements_around(parsed, parsed.at(start, start + 1), clauses=True), None)
    if statement is None:
        return None
    if statement.start_byte < comment.start:
        # Inside an expression, the comment speaks of its statement. At the end of a block, it speaks of nothing.
        holder = parsed.at(comment.start, start + 1)
        return (
            None
            if holder.type in parsed.grammar.blocks or _closes_body(parsed, holder, start)
            else extent(parsed, statement)
        )
    ends_block = _column(text, comment.start) > _column(text, start) and _is_in_line(text, comment.start)
    return None if ends_block else extent(parsed, statement)


def _closes_body(parsed: Parsed, holder: Node, start: int) -> bool:
    """Whether the code at `start` is the `}` or `end` after a list of statements that is a node of its own."""
    closer = parsed.at(start, start + 1)
    return closer.end_byte == holder.end_byte and any(child.type in parsed.grammar.blocks for child in holder.children)


def _column(text: bytes, offset: int) -> int:
    return offset - text.rfind(b"\n", 0, offset) - 1


def _is_in_line(text: bytes, offset: int) -> bool:
    """Whether the line above is indented at least as far, so that the comment goes with what is above it."""
    start = offset - _column(text, offset)
    above = text[line_span(text, start - 1).start : start] if start else b""
    return len(above) - len(above.lstrip()) >= offset - start
