"""Reduces code to its shape: its tokens and their grouping, without anything that a formatter may change."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from tree_sitter import Node

from chesterton.syntax import literals
from chesterton.syntax.parsing import Parsed
from chesterton.syntax.statements import without_comments

GROUP = "\x01"
"""Followed by a kind it opens a group, and alone it closes one."""
STRING = '"'
SEPARATOR = "\0"
MEMBER_OF = (".", "?.", "->", "?->", "::", "&.")

_OPENERS = frozenset("([{")
_BRACKETS = frozenset("()[]{}")
_LIST_ENDS = frozenset(")]}>|:")
# Where two patterns mark one node, the later in this list wins. Unlisted marks come first.
_PRECEDENCE = ("as", "word", "verbatim", "embedded", "keep", "ignore")
_REWRITES: dict[str, Callable[[str], str]] = {
    "verbatim": str,
    "number": literals.number,
    "lower": lambda text: text.lower().replace("_", ""),
    "letters": lambda text: "".join(sorted(text)),
    "indented": literals.indented,
    "opaque": literals.opaque,
}

_Walk: TypeAlias = Iterator["_Walk"]
"""A walk yields the walks to finish before it goes on, so that depth costs no interpreter stack."""


class Nested(NamedTuple):
    """A definition whose place among its neighbours means nothing."""

    end: int
    order: tuple[str, str]
    known: str | None
    """Its shape, joined, if that has been worked out before."""


class Definitions(Protocol):
    def starting_at(self, start: int) -> Nested | None: ...

    def learn(self, start: int, shape: str) -> None: ...


class Shape(NamedTuple):
    parts: list[str]
    starts: list[int]

    def tokens(self) -> Iterator[tuple[str, int]]:
        return (pair for pair in zip(self.parts, self.starts, strict=True) if pair[0][0] != GROUP)


def marks_in(parsed: Parsed, within: Node, ranges: Sequence[tuple[int, int]]) -> dict[int, str]:
    """What the `shape` section of the query file says of each node, by id."""
    marks: dict[int, str] = {}
    for start, end in ranges:
        captures = parsed.grammar.cursor("shape", start, end).captures(within)
        for name in sorted(captures, key=_rank):
            if name[0] != "_":
                marks.update((node.id, name) for node in captures[name])
    return marks


def _rank(mark: str) -> tuple[int, str]:
    family = mark.partition(".")[0]
    return _PRECEDENCE.index(family) if family in _PRECEDENCE else -1, mark


def shape_of(parsed: Parsed, nodes: list[Node], marks: dict[int, str], definitions: Definitions | None = None) -> Shape:
    """`nodes` are neighbours. With `definitions`, those among the nodes' descendants are put in a fixed order."""
    shaper = _Shaper(parsed, marks, definitions)
    walks = [shaper.row(nodes)]
    while walks:
        if inner := next(walks[-1], None):
            walks.append(inner)
        else:
            walks.pop()
    kept = [index for index, part in enumerate(shaper.parts) if part]
    return Shape([shaper.parts[index] for index in kept], [shaper.starts[index] for index in kept])


class _Shaper:
    def __init__(self, parsed: Parsed, marks: dict[int, str], definitions: Definitions | None) -> None:
        self.parts: list[str] = []
        self.starts: list[int] = []
        self._parsed = parsed
        self._text = parsed.text
        self._comments = parsed.grammar.comments
        self._blocks = parsed.grammar.blocks
        self._marks = marks
        self._definitions = definitions
        self._units = 0
        """How many tokens and groups the open groups hold directly."""

    def row(self, nodes: list[Node], at: int | None = None, *, lone_comma: bool = False) -> _Walk:
        """`at` is where the text before the first node begins."""
        for index, node in enumerate(nodes):
            start, end = node.byte_range
            if at is not None and start > at:
                self._gap(at, start)
            at = end
            kind, mark = node.type, self._marks.get(node.id, "")
            if mark == "ignore" or kind in self._comments:
                continue
            if mark and mark != "keep":
                yield self._marked(node, mark)
            elif node.child_count:
                yield self._group(node, kind)
            elif mark or not (kind == ";" or (kind == "," and self._trails(nodes, index, lone_comma))):
                token = self._text[start:end].decode(errors="replace")
                if token.strip() or (token and node.is_named):
                    self._add(token, start)

    def _add(self, token: str, start: int) -> None:
        self.parts.append(token)
        self.starts.append(start)
        self._units += 1

    def _gap(self, start: int, end: int) -> None:
        """Some grammars leave text out of their trees."""
        gap = self._text[start:end]
        if not gap.isspace() and (gap := gap.replace(b"\\\n", b"").strip(b" \t\n\f;")):
            self._add(gap.decode(errors="replace"), start)

    def _trails(self, nodes: list[Node], index: int, lone_comma: bool) -> bool:
        following = next(
            (nodes[i].type for i in range(index + 1, len(nodes)) if nodes[i].type not in self._comments), ")"
        )
        if following not in _LIST_ENDS:
            return False
        kinds = [node.type for node in nodes[:index] if node.type not in self._comments]
        is_hole = bool(kinds) and (kinds[-1] == "," or kinds[-1] in _OPENERS)
        return not is_hole and not (lone_comma and "," not in kinds)

    def _group(self, node: Node, kind: str, *, always: bool = False, lone_comma: bool = False) -> _Walk:
        """A group of one is that one, so that brackets and the grammar's wrappers leave no trace."""
        opening, units = len(self.parts), self._units
        start, end = node.byte_range
        self.parts.append("")
        self.starts.append(start)
        children = node.children
        if self._definitions and node.type in self._blocks:
            yield self._block(children, self._definitions)
        else:
            yield self.row(children, start, lone_comma=lone_comma)
        if children and children[-1].end_byte < end:
            self._gap(children[-1].end_byte, end)
        if always or self._units - units > 1:
            self.parts[opening] = GROUP + kind
            self._add(GROUP, end)
        self._units = min(self._units, units + 1)

    def _block(self, children: list[Node], definitions: Definitions) -> _Walk:
        lifted: list[tuple[tuple[str, str], str]] = []
        index = plain = 0
        while index < len(children):
            start = children[index].start_byte
            nested = definitions.starting_at(start) if children[index].is_named else None
            after = index + 1
            while nested and after < len(children) and children[after].start_byte < nested.end:
                after += 1
            if nested is None or self._outruns(children[after - 1], nested.end):
                index += 1
                continue
            yield self.row(children[plain:index])
            plain = after
            shape = nested.known
            if shape is None:
                opening, units = len(self.parts), self._units
                yield self.row(children[index:plain])
                shape = SEPARATOR.join(filter(None, self.parts[opening:]))
                del self.parts[opening:], self.starts[opening:]
                self._units = units
                definitions.learn(start, shape)
            # A constructor has its class's name, and must keep its place when that changes.
            is_constructor = children[index].type in self._parsed.grammar.constructors
            lifted.append((("", nested.order[1]) if is_constructor else nested.order, shape))
            index = plain
        yield self.row(children[plain:])
        for _, shape in sorted(lifted, key=lambda pair: pair[0]):
            self._add(shape, 0)

    def _outruns(self, node: Node, end: int) -> bool:
        """Whether it only begins with the definition, as a list of statements may."""
        return node.end_byte > end and without_comments(self._parsed, node).end > end

    def _marked(self, node: Node, mark: str) -> _Walk:
        family, _, detail = mark.partition(".")
        start = node.start_byte
        if mark in _REWRITES:
            self._add(_REWRITES[mark](self._source(*node.byte_range)), start)
        elif family == "string":
            yield self._string(node, detail)
        elif family == "word":
            self._add(literals.string_pieces([self._source(*node.byte_range)], "")[1][0] or STRING, start)
        elif family == "words":
            for word in self._source(*node.byte_range).split():
                self._add(word, start)
        elif family == "flatten":
            yield self.row(node.children)
        elif family == "group" and sum(child.type not in self._comments for child in node.named_children) == 1:
            yield self.row([child for child in node.children if child.type not in _BRACKETS])
        elif node.child_count or family == "as":
            yield self._group(node, detail or node.type, always=family == "as", lone_comma=family == "tuple")
        else:
            self._add(self._source(*node.byte_range), start)

    def _string(self, node: Node, style: str) -> _Walk:
        """Literals that stand side by side are one string."""
        units = self._units
        self._add(STRING, node.start_byte)
        for number, part in enumerate(
            c for c in (node.named_children if style == "joined" else [node]) if not c.is_extra
        ):
            embedded = [child for child in part.named_children if self._marks.get(child.id) == "embedded"]
            edges = [part.start_byte, *(edge for child in embedded for edge in child.byte_range), part.end_byte]
            texts = [self._source(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
            prefix, values = literals.string_pieces(texts, style)
            self.parts[-1] += (prefix + GROUP if prefix and not number else "") + values[0]
            for child, value in zip(embedded, values[1:], strict=True):
                yield self.row([child])
                self._add(STRING + value, child.end_byte - 1)
        self._units = units + 1

    def _source(self, start: int, end: int) -> str:
        return self._text[start:end].decode(errors="replace")
