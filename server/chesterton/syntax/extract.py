"""Turns the text of a file into the facts that were asked for."""

from chesterton.model.facts import FileFacts, Token, Wanted
from chesterton.model.limits import MAX_SOURCE_BYTES
from chesterton.model.text import Span, is_binary
from chesterton.syntax.languages import Language, grammar_problem, language_of
from chesterton.syntax.quoting import snippet_literals

__all__ = ["extract", "snippet_literals"]

_NOTHING = Wanted()


def extract(path: str, text: bytes, wanted: Wanted) -> FileFacts:
    """`text` is normalised. Each parser is imported only once a file needs it."""
    if len(text) > MAX_SOURCE_BYTES:
        return FileFacts(unknown=f"it is larger than {MAX_SOURCE_BYTES // 2**20} MiB")
    if is_binary(text):
        return FileFacts(unknown="it is binary, or text that is not UTF-8")
    language, facts = language_of(path), FileFacts()
    if wanted._replace(patterns=(), dependencies=False) != _NOTHING:
        facts = _structure(path, text, language, wanted)
    if wanted.patterns and language and not facts.unknown:
        from chesterton.syntax.patterns import search

        found = search(language, text, wanted.patterns)
        facts = facts._replace(unknown=found.unknown, errors=facts.errors or found.errors, matches=found.matches)
    if wanted.dependencies and not facts.unknown:
        from chesterton.syntax.manifests.read import read_dependencies

        manifest = read_dependencies(path, text)
        errors = facts.errors + manifest.errors
        facts = facts._replace(unknown=manifest.unknown, errors=errors, dependencies=manifest.dependencies)
    return facts


def _structure(path: str, text: bytes, language: Language | None, wanted: Wanted) -> FileFacts:
    from chesterton.syntax.grammar import Unreadable

    problem = grammar_problem(language) if language else "there is no grammar for its language"
    if language and not problem:
        try:
            return _from_tree(path, text, language, wanted)
        except Unreadable as error:
            return FileFacts(unknown=str(error))
    if wanted.symbols or wanted.imports:
        return FileFacts(unknown=problem)
    from chesterton.syntax.plain import plain_facts

    return plain_facts(path, text, wanted)


def _from_tree(path: str, text: bytes, language: Language, wanted: Wanted) -> FileFacts:
    from chesterton.syntax.comments import comments_in
    from chesterton.syntax.damage import damaged_regions
    from chesterton.syntax.fingerprints import Fingerprinter, with_fingerprints
    from chesterton.syntax.grammar import grammar_of
    from chesterton.syntax.imports import imports_in
    from chesterton.syntax.outline import symbols_in
    from chesterton.syntax.parsing import parse
    from chesterton.syntax.shape import marks_in, shape_of
    from chesterton.syntax.snippets import occurrences_in

    # Some grammars take a missing last line end for an error.
    parsed = parse(path, text if text.endswith(b"\n") else text + b"\n", grammar_of(language))
    symbols = symbols_in(parsed) if wanted.symbols else []
    shape = (
        shape_of(parsed, [parsed.root], marks_in(parsed, parsed.root, [(0, len(text) + 1)])) if wanted.tokens else None
    )
    return FileFacts(
        errors=tuple(Span(min(start, len(text)), min(end, len(text))) for start, end in damaged_regions(parsed)),
        symbols=tuple(with_fingerprints(parsed, symbols, wanted.fingerprints) if wanted.fingerprints else symbols),
        fingerprint=Fingerprinter(parsed).of_file() if wanted.file_fingerprint else "",
        imports=imports_in(parsed) if wanted.imports and language.has_imports else (),
        comments=comments_in(parsed) if wanted.comments else (),
        tokens=tuple(map(Token._make, shape.tokens())) if shape else (),
        occurrences=tuple(one for snippet in wanted.snippets for one in occurrences_in(parsed, snippet)),
    )
