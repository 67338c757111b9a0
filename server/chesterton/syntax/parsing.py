"""Parses a file, starting from the last tree of the same path, and carries over what the edit left alone."""

from collections.abc import Callable
from threading import Lock
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from tree_sitter import Node, Tree

from chesterton.model.limits import MAX_NESTING, MAX_SOURCE_BYTES, MAX_STRAY_TOKENS
from chesterton.model.text import Span
from chesterton.syntax.grammar import Grammar, Unreadable

# A tree takes some thirty times the room of its text.
_MOST_FILES = 8
_MOST_BYTES = MAX_SOURCE_BYTES + 1
_QUICK_TO_PARSE = 20_000


class Item(Protocol):
    @property
    def span(self) -> Span: ...

    def shifted(self, distance: int) -> Self: ...


T = TypeVar("T", bound=Item)


class _Legacy(NamedTuple):
    found: dict[Any, list[Any]]
    """What was gathered from the previous text."""
    stale: Span
    """Outside this part of the new text, both the text and its tree are as they were."""
    growth: int


class Parsed:
    def __init__(self, grammar: Grammar, text: bytes, tree: Tree, legacy: _Legacy | None = None) -> None:
        self.grammar = grammar
        self.text = text
        self.tree = tree
        self.root = tree.root_node
        self.found: dict[Any, list[Any]] = {}
        self._legacy = legacy

    def of(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte].decode(errors="replace")

    def at(self, start: int, end: int) -> Node:
        """The smallest node that holds the range."""
        return self.root.descendant_for_byte_range(start, end) or self.root

    def gather(self, find: Callable[["Parsed", Span], list[T]]) -> list[T]:
        """All the items of the file. `find` gives at least those that overlap a range, in `source_order`."""
        if find not in self.found:
            if self._legacy and find in self._legacy.found:
                found, stale, growth = self._legacy
                items = [item for item in found[find] if item.span.end <= stale.start]
                items += [item for item in find(self, stale) if item.span.overlaps(stale)]
                items += [item.shifted(growth) for item in found[find] if item.span.start >= stale.end - growth]
                self.found[find] = sorted(items, key=source_order)
            else:
                self.found[find] = find(self, Span(0, len(self.text) + 1))
        return self.found[find]


def source_order(item: Item) -> tuple[int, int]:
    """Puts the outer before the inner."""
    return item.span.start, -item.span.end


_recent: dict[str, Parsed] = {}
_lock = Lock()


def parse(path: str, text: bytes, grammar: Grammar) -> Parsed:
    """Only in a large file with a syntax error can the result depend on what was parsed before."""
    last = _recent.get(path)
    if last and last.text == text:
        parsed = last
    else:
        parsed = _reparse(last, text) if last else Parsed(grammar, text, grammar.parse(text))
        refuse_if_unwieldy(parsed.root)
    with _lock:
        _recent.pop(path, None)
        _recent[path] = parsed
        while len(_recent) > _MOST_FILES or sum(len(kept.text) for kept in _recent.values()) > _MOST_BYTES:
            del _recent[next(iter(_recent))]
    return parsed


def refuse_if_unwieldy(root: Node) -> None:
    level = [root]
    for room in range(MAX_NESTING, 0, -1):
        if any(node.is_error and node.child_count - node.named_child_count > MAX_STRAY_TOKENS for node in level):
            raise Unreadable(f"it has a syntax error of more than {MAX_STRAY_TOKENS:,} tokens")
        # A node cannot be deeper than it is large, which rules out nearly all of them unvisited.
        level = [child for node in level for child in node.children if child.descendant_count >= room]
        if not level:
            return
    raise Unreadable(f"it is nested more than {MAX_NESTING:,} levels deep")


def _reparse(last: Parsed, text: bytes) -> Parsed:
    old, grammar = last.text, last.grammar
    start = _shared(min(len(old), len(text)), lambda a, b: old[a:b] == text[a:b])
    tail = _shared(
        min(len(old), len(text)) - start,
        lambda a, b: old[len(old) - b : len(old) - a] == text[len(text) - b : len(text) - a],
    )
    old_end, end = len(old) - tail, len(text) - tail
    edited = last.tree.copy()
    edited.edit(start, old_end, end, _point(old, start), _point(old, old_end), _point(text, end))
    tree = grammar.parse(text, edited)
    if tree.root_node.has_error and len(text) <= _QUICK_TO_PARSE:
        # Recovery from an error can depend on which nodes were reused. Where it is cheap, agree with a fresh check.
        tree = grammar.parse(text)
    for changed in edited.changed_ranges(tree):
        start, end = min(start, changed.start_byte), max(end, changed.end_byte)
    stale = _whole_statements(grammar, tree.root_node, Span(_last_code_before(text, tree.root_node, start), end + 1))
    return Parsed(grammar, text, tree, _Legacy(last.found, stale, len(text) - len(old)))


def _shared(most: int, agree: Callable[[int, int], bool]) -> int:
    """The length of the longest run from 0 over which two texts agree, found by halves to keep the work in C."""
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if agree(low, middle) else (low, middle - 1)
    return low


def _point(text: bytes, offset: int) -> tuple[int, int]:
    return text.count(b"\n", 0, offset), offset - text.rfind(b"\n", 0, offset) - 1


def _whole_statements(grammar: Grammar, root: Node, span: Span) -> Span:
    """An edit to any part of a statement, or to a decorator before it, may change what the statement defines."""
    block, node = None, root.descendant_for_byte_range(*span)
    while node:
        if node.type in grammar.decorators:
            block = None
        elif block is None and node.type in grammar.blocks:
            block = node
        node = node.parent
    start, end = span
    decorating = bool(grammar.decorators)
    for child in (block or root).children:
        if child.end_byte <= span.start:
            continue
        if child.start_byte >= span.end:
            if not decorating:
                break
            decorating = child.type in grammar.decorators or child.type in grammar.comments
        start, end = min(start, child.start_byte), max(end, child.end_byte)
    return Span(start, end)


def _last_code_before(text: bytes, root: Node, offset: int) -> int:
    """A definition's span ends with its last code, so an edit after that code can lengthen or shorten it."""
    while (offset := len(text[:offset].rstrip())) and (last := root.descendant_for_byte_range(offset - 1, offset)):
        if "comment" not in last.type:
            break
        offset = last.start_byte
    return max(0, offset - 1)
