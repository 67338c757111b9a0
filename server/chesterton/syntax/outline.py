"""The definitions of a file, with their qualified names."""

import re
from typing import NamedTuple, Self, cast

from tree_sitter import Node

from chesterton.model.facts import Symbol, SymbolKind
from chesterton.model.text import Span
from chesterton.syntax.grammar import Captures
from chesterton.syntax.literals import string_pieces
from chesterton.syntax.parsing import Parsed, source_order
from chesterton.syntax.statements import with_decorators, without_comments

_SYMBOLS = ("function", "method", "class", "constant", "key", "module")
_UNNAMED = ("closure", "element")
_ROLES = (*_SYMBOLS, *_UNNAMED, "scope")
RUNNING = ("function", "method", "closure")
"""What is assigned directly inside one of these is a local."""


class Definition(NamedTuple):
    span: Span
    role: str
    """A symbol's kind, or `scope` (it only lends its name), `closure` or `element` (of a list)."""
    name: str
    """Relative to the definition around it."""
    name_span: Span
    variant: str

    def shifted(self, distance: int) -> Self:
        (start, end), role, name, (name_start, name_end), variant = self
        name_span = Span(name_start + distance, name_end + distance)
        return type(self)(Span(start + distance, end + distance), role, name, name_span, variant)


def definitions_in(parsed: Parsed) -> list[Definition]:
    return parsed.gather(_find)


def symbols_in(parsed: Parsed) -> list[Symbol]:
    """In source order, the outer before the inner."""
    symbols = []
    # Each is a span, a role, and the prefix and variant that it hands down.
    around = [(Span(-1, len(parsed.text) + 1), "", "", "")]
    unnamed: dict[str, int] = {}
    for span, role, name, name_span, variant in definitions_in(parsed):
        while around[-1][0].end < span.end or (around[-1][0] == span and around[-1][1] not in _UNNAMED and name):
            around.pop()
        _, outer, prefix, inherited = around[-1]
        if role in _UNNAMED:
            unnamed[prefix] = unnamed.get(prefix, 0) + 1
            around.append((span, role, prefix, f"{inherited}#{unnamed[prefix]}"))
            continue
        around.append((span, role, f"{prefix}{name}.", inherited + variant))
        if role != "scope":
            kind = "method" if role == "function" and outer in ("class", "scope") else role
            symbols.append(Symbol(prefix + name, cast(SymbolKind, kind), span, name_span, inherited + variant))
    return symbols


def _find(parsed: Parsed, span: Span) -> list[Definition]:
    # Several patterns may match one definition. The first gives its role, and each may add to its variant.
    matched: dict[tuple[int, bool], tuple[str, Captures, list[Node]]] = {}
    for _, captures in sorted(parsed.grammar.cursor("symbols", *span).matches(parsed.root), key=lambda match: match[0]):
        role = next(role for role in _ROLES if role in captures)
        names = captures.get("name")
        key = (_declared(names[-1]).start_byte, True) if names else (captures[role][0].id, False)
        variants = matched.setdefault(key, (role, captures, []))[2]
        variants += [node for node in captures.get("variant", ()) if node not in variants]

    found: list[Definition] = []
    around: list[tuple[int, str]] = []
    for role, captures, variants in sorted(matched.values(), key=lambda one: _order(one[1][one[0]][0], one[0])):
        node = captures[role][0]
        while around and around[-1][0] < node.end_byte:
            around.pop()
        if role == "constant":
            if around and around[-1][1] in RUNNING:
                continue
        else:
            around.append((node.end_byte, role))
        found.append(_definition(parsed, role, captures, variants))
    return sorted((one for one in found if one.name or one.role in _UNNAMED), key=source_order)


def _order(node: Node, role: str) -> tuple[int, int, bool]:
    return node.start_byte, -node.end_byte, role != "constant"


def _definition(parsed: Parsed, role: str, captures: Captures, variants: list[Node]) -> Definition:
    node, grammar = captures[role][0], parsed.grammar
    if role in _UNNAMED:
        span = without_comments(parsed, node) if role == "element" else Span(*node.byte_range)
        return Definition(span, role, "", span, "")
    names = [_declared(name) for name in captures["name"]]
    owners = [_type_name(parsed.of(owner)) for owner in captures.get("owner", ())]
    name = ".".join([*owners, *(_type_name(parsed.of(n)) if role == "scope" else _name(parsed, n) for n in names)])
    while grammar.wrappers and (parent := node.parent) and parent.type in grammar.wrappers and _is_alone(node, parent):
        node = parent
    last = captures["body"][0] if "body" in captures else node
    span = Span(with_decorators(parsed, node).start, without_comments(parsed, last).end)
    variant = _branches(parsed, node) + "".join(_squeezed(parsed.of(part)) for part in variants)
    if grammar.decorators & grammar.branches:
        variant += _squeezed(Span(span.start, node.start_byte).of(parsed.text))
    return Definition(span, role, name, Span(*names[-1].byte_range), variant)


def _is_alone(node: Node, parent: Node) -> bool:
    kind = node.type
    return sum(child.type == kind for child in parent.named_children) == 1


def _declared(node: Node) -> Node:
    """C buries a name under its pointers, brackets and parameters."""
    while node.type.endswith("_declarator") and node.named_child_count:
        node = node.child_by_field_name("declarator") or node.child_by_field_name("name") or node.named_children[-1]
    return node


def _name(parsed: Parsed, node: Node) -> str:
    text = parsed.of(node)
    if text.isidentifier():
        return text
    if node.type == "dotted_key":
        return ".".join(part.strip("\"'") for part in re.findall(r"\"[^\"]*\"|'[^']*'|[^\s.]+", text))
    if text.startswith(("'", '"')):
        return string_pieces([text], "")[1][0]
    if not parsed.grammar.language.is_code:
        return text
    return re.sub(r"::|[:\\]", ".", re.sub(r"\s+|(?<=\w)<.*>(?=::|$)|^[$:]|`", "", text)).lstrip(".")


def _type_name(text: str) -> str:
    """`Store`, of `*Store[T]` or `&mut db::Store<T>`."""
    words = re.findall(r"\w+", re.split(r"(?<=\w)\s*[<\[]", text)[0])
    return str(words[-1]) if words else _squeezed(text)


def _branches(parsed: Parsed, node: Node) -> str:
    conditions = ""
    parent = node.parent if parsed.grammar.branches else None
    while parent:
        if parent.type in parsed.grammar.branches:
            condition = parent.child_by_field_name("condition") or parent.child_by_field_name("name")
            # A block inside the condition is left out: an edit there does not make its statement stale.
            test = _squeezed(parsed.of(condition).partition("{")[0]) if condition else ""
            conditions = f"{parent.type}({test}){conditions}"
        parent = parent.parent
    return conditions


def _squeezed(text: str) -> str:
    """Without the characters that formatters add and take away."""
    return re.sub(r"[\s'\"(),;|]", "", text) or text
