"""One ast-grep parse of some code, and the patterns run over it."""

from collections.abc import Iterable, Sequence

from ast_grep_py import SgNode, SgRoot

from chesterton.model.errors import UserError
from chesterton.model.facts import FileFacts, Match
from chesterton.model.limits import MAX_CODE_MATCHES, MAX_NESTING
from chesterton.model.text import Span, line_span
from chesterton.syntax.matchers import matchers_for


def match_all(language: str, text: bytes, patterns: Sequence[str]) -> FileFacts:
    source = text.decode()
    root = SgRoot(source, language).root()
    if _is_too_deep(root):
        return FileFacts(unknown=f"it is nested more than {MAX_NESTING:,} levels deep")
    matches = []
    for pattern in patterns:
        try:
            nodes = [node for matcher in matchers_for(pattern, language) for node in root.find_all(matcher)]
        except UserError:
            continue
        matches += [Match(pattern, span) for span in _spans(source, nodes[:MAX_CODE_MATCHES])]
    errors = root.find_all(kind="ERROR")
    regions = [Span(0, len(text))] if len(errors) > MAX_CODE_MATCHES else _whole_lines(text, _spans(source, errors))
    return FileFacts(matches=tuple(matches), errors=tuple(regions))


def _is_too_deep(root: SgNode) -> bool:
    """ast-grep compares trees by recursion, and a stack overflow there would end the process."""
    level = [root]
    for room in range(MAX_NESTING, 0, -1):
        # Short code cannot nest much deeper than it is long, which rules out nearly all nodes unvisited.
        level = [child for node in level if len(node.text()) > room for child in node.named_children()]
        if not level:
            return False
    return True


def _spans(source: str, nodes: Iterable[SgNode]) -> list[Span]:
    """ast-grep counts characters, and a span counts bytes."""
    places = [(place.start.index, place.end.index) for place in (node.range() for node in nodes)]
    offsets, previous, offset = {}, 0, 0
    for index in sorted({index for place in places for index in place}):
        offset += len(source[previous:index].encode())
        offsets[index], previous = offset, index
    return [Span(offsets[start], offsets[end]) for start, end in places]


def _whole_lines(text: bytes, errors: Iterable[Span]) -> list[Span]:
    """Of `a.b(1`, the parser may keep `a.b` and call only the rest an error."""
    regions: list[Span] = []
    for start, end in sorted(errors):
        if not regions or end > regions[-1].end:
            regions.append(Span(line_span(text, start).start, line_span(text, max(start, end - 1)).end))
    return regions
