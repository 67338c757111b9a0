"""The modules that a file imports."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from tree_sitter import Node

from chesterton.model.facts import Import
from chesterton.model.text import Span
from chesterton.syntax.parsing import Parsed, source_order

_NOISE = r"(?s)//[^\n]*|/\*.*?\*/|\\\n|\sas\s+\w+|=>\s*\w+|\b(?:function|const)\s+|global::|`"


class _Found(NamedTuple):
    span: Span
    module: str
    members: tuple[str, ...]
    static: bool

    def shifted(self, distance: int) -> Self:
        return self._replace(span=Span(self.span.start + distance, self.span.end + distance))


def imports_in(parsed: Parsed) -> tuple[Import, ...]:
    return tuple(Import(one.module, one.span, one.members, one.static) for one in parsed.gather(_find))


def _find(parsed: Parsed, span: Span) -> list[_Found]:
    separators = parsed.grammar.language.module_separators
    found: dict[tuple[Span, str], _Found] = {}
    deferred: list[Span] = []
    for _, captures in parsed.grammar.cursor("imports", *span).matches(parsed.root):
        deferred += (Span(*node.byte_range) for node in captures.get("deferred", ()))
        for place, module, members in _named(parsed, captures):
            joint = "" if module.endswith(separators) else separators[0]
            members += [module + joint + _written(parsed.of(node)) for node in captures.get("member", ())]
            known = found.get((place, module), _Found(place, module, (), True))
            static = known.static and "dynamic" not in captures
            found[place, module] = _Found(place, module, tuple(dict.fromkeys([*known.members, *members])), static)

    imports: list[_Found] = []
    for one in sorted(found.values(), key=source_order):
        # A qualified name holds shorter ones, which say nothing more.
        if one.module and not (imports and imports[-1].span != one.span and imports[-1].span.contains(one.span)):
            imports.append(one._replace(static=False) if any(part.contains(one.span) for part in deferred) else one)
    return imports


def _named(parsed: Parsed, captures: dict[str, list[Node]]) -> Iterator[tuple[Span, str, list[str]]]:
    for node in captures.get("module", ()):
        yield Span(*node.byte_range), _written(parsed.of(node)), []
    for node in captures.get("relative", ()):
        path = _written(parsed.of(node))
        yield Span(*node.byte_range), path if path.startswith(".") else "./" + path.lstrip("/"), []
    if "paths" in captures:
        statement = captures["paths"][0]
        start, end = captures["from"][0].end_byte if "from" in captures else statement.start_byte, statement.end_byte
        text = parsed.text[start:end]
        place = Span(end - len(text.lstrip()), start + len(text.rstrip(b"; \n")))
        separator = parsed.grammar.language.module_separators[0]
        for module, members in _expanded(place.of(parsed.text), separator):
            yield place, module, members


def _written(text: str) -> str:
    if quoted := re.fullmatch(r"""(?s)\w{0,2}("{3}|'{3}|["'`])(.*)\1|<(.*)>|\[\[(.*)]]""", text):
        return quoted[2] or quoted[3] or quoted[4] or ""
    return "".join(re.sub(_NOISE, "", text).split())


def _expanded(text: str, separator: str) -> Iterator[tuple[str, list[str]]]:
    """Each module of a list such as `a::{b, c::{d}}, e`, with the full names that its braces stand for."""
    groups: dict[str, list[str]] = {}
    prefixes, word = [""], ""
    for piece in re.findall(r"[{},]|[^{},]+", "".join(re.sub(_NOISE, "", text).split()) + ","):
        if piece == "{":
            prefixes.append(prefixes[-1] + word)
        elif piece in ",}" and word:
            name = (prefixes[-1] + word).removesuffix(separator + "self")
            module = next(filter(None, prefixes), name).removesuffix(separator)
            groups.setdefault(module, []).extend([name] if name != module else [])
        if piece == "}" and len(prefixes) > 1:
            prefixes.pop()
        word = "" if piece in "{}," else piece
    yield from groups.items()
