"""go.mod."""

import re
from collections.abc import Iterator
from itertools import islice

from chesterton.model.facts import Dependency
from chesterton.model.text import Span
from chesterton.syntax.manifests.leaves import Broken, Word

# `replace a v1 => b v2` is the longest line that matters.
_MOST_WORDS = 7
_TOKEN = re.compile(rb'//.*|"([^"\n]*)"|`([^`\n]*)`|([()]|=>|(?:(?!//|=>)[^\s()])+)')


def read_go_mod(text: bytes) -> Iterator[Dependency]:
    """An indirect requirement is some other module's choice, so it does not count as a runtime dependency."""
    block, offset = "", 0
    for number, line in enumerate(text.split(b"\n"), 1):
        words = _words(line, offset)
        offset += len(line) + 1
        texts = [word.text for word in words]
        if block and texts == [")"]:
            block = ""
        elif not block and texts[1:] == ["("]:
            block = texts[0]
        elif words and texts[1:] != ["(", ")"]:
            verb, arguments = (block, words) if block else (texts[0], words[1:])
            if not verb.isalpha() or (verb == "require" and not _is_requirement(arguments)):
                raise Broken(f"it is not a valid go.mod (line {number})")
            if verb == "require":
                is_direct = not re.search(rb"//\s*indirect\s*(?:;|$)", line)
                yield Dependency(arguments[0].text, arguments[0].span, "go", is_direct)
            elif verb == "replace" and texts[-3:-2] == ["=>"] and texts[-2] != arguments[0].text:
                yield Dependency(words[-2].text, words[-2].span, "go", False)
    if block:
        raise Broken(f"its `{block}` block is never closed")


def _words(line: bytes, offset: int) -> list[Word]:
    spans = (token.span(token.lastindex) for token in islice(_TOKEN.finditer(line), _MOST_WORDS) if token.lastindex)
    return [Word(line[start:end].decode(), Span(offset + start, offset + end)) for start, end in spans]


def _is_requirement(arguments: list[Word]) -> bool:
    return len(arguments) == 2 and arguments[0].text[:1].isalnum()
