"""Runs users' patterns. This is the one way in to ast-grep, and it answers in byte offsets."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from chesterton.model.errors import UserError
from chesterton.model.facts import FileFacts, Match
from chesterton.model.text import Span
from chesterton.syntax.dialects import dialect_name
from chesterton.syntax.prefilter import may_match
from chesterton.syntax.yaml_rules import is_yaml_rule, read_rules

if TYPE_CHECKING:
    from chesterton.syntax.languages import Language

# A smaller file parses in about the time that it takes to cut it up.
_WORTH_CUTTING_BYTES = 8 * 1024
_LARGEST_REMEMBERED_BYTES = 32 * 1024


def can_match(language: str) -> bool:
    return bool(dialect_name(language))


def pattern_problem(pattern: str, languages: Sequence[str]) -> str:
    """Why the pattern works in none of these languages, as a clause, or nothing.

    With no language in scope yet, only what would be wrong in any language counts.
    """
    from chesterton.syntax.matchers import Unparsed, matchers_for, punctuation_problem

    names = [name for name in map(dialect_name, languages) if name]
    try:
        written_for = [rule.language for rule in read_rules(pattern) if rule.language] if is_yaml_rule(pattern) else []
    except UserError as error:
        return str(error)
    if unknown := [language for language in written_for if not can_match(language)]:
        return f"ast-grep has no language `{unknown[0]}`"
    if not names and not written_for:
        return "" if is_yaml_rule(pattern) else punctuation_problem(pattern)
    names = names or [dialect_name(language) for language in written_for]
    problems = []
    for name in names:
        try:
            if matchers_for(pattern, name):
                return ""
        except UserError as error:
            problems.append(error)
    if not problems:
        return f"it is written for {' and '.join(written_for)}, and no such file is in its scope"
    specific = [str(problem) for problem in problems if not isinstance(problem, Unparsed)]
    return specific[0] if specific else f"it does not parse as {' or '.join(map(str, problems))}"


def search(language: "Language", text: bytes, patterns: Sequence[str]) -> FileFacts:
    """The matches, and the syntax errors in the code that was searched, which is all the code that might match.

    A pattern that cannot work in this language matches nothing.
    """
    name = dialect_name(language.ast_grep)
    if not name:
        return FileFacts(unknown=f"ast-grep has no grammar for {language.name}")
    promising = [pattern for pattern in patterns if may_match(pattern, text, name)]
    parts = []
    if name == "python" and len(text) > _WORTH_CUTTING_BYTES:
        from chesterton.syntax.python_pieces import is_local

        local = [pattern for pattern in promising if not is_yaml_rule(pattern) and is_local(pattern)]
        promising = [pattern for pattern in promising if pattern not in local]
        parts = _search_pieces(text, local) if local else []
    if promising:
        parts.append(_search(name, text, tuple(promising)))
    if unknown := next((part for part in parts if part.unknown), None):
        return unknown
    matches = sorted({match for part in parts for match in part.matches}, key=lambda match: (match.span, match.pattern))
    return FileFacts(matches=tuple(matches), errors=tuple(sorted({span for part in parts for span in part.errors})))


def _search_pieces(text: bytes, patterns: Sequence[str]) -> list[FileFacts]:
    from chesterton.syntax.python_pieces import cut

    parts = []
    for start, end, before, after in cut(text):
        code = text[start:end]
        if promising := tuple(pattern for pattern in patterns if may_match(pattern, code, "python")):
            run = _search_remembered if len(code) <= _LARGEST_REMEMBERED_BYTES else _search
            parts.append(
                _placed(run("python", before + code + after, promising), start - len(before), Span(start, end))
            )
    return parts


def _placed(found: FileFacts, shift: int, piece: Span) -> FileFacts:
    """Moved to the piece's place in its file, less what lies in the code that was put around it."""
    matches = (Match(pattern, Span(start + shift, end + shift)) for pattern, (start, end) in found.matches)
    errors = (Span(max(start + shift, piece.start), min(end + shift, piece.end)) for start, end in found.errors)
    return found._replace(
        matches=tuple(match for match in matches if piece.contains(match.span)),
        errors=tuple(span for span in errors if span.start < span.end),
    )


def _search(language: str, text: bytes, patterns: tuple[str, ...]) -> FileFacts:
    from chesterton.syntax.matching import match_all

    return match_all(language, text, patterns)


_search_remembered = lru_cache(maxsize=256)(_search)
