import pytest
import tree_sitter

from chesterton.model.facts import Snippet, Wanted
from chesterton.syntax.grammar import grammar_of
from chesterton.syntax.languages import LANGUAGES, language_of
from tests.syntax.reading import read, replaced, sound
from tests.syntax.samples import SAMPLES

each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.path)


def fingerprints(facts):
    return {symbol.name: symbol.fingerprint for symbol in facts.symbols}


def test_every_language_has_a_sample():
    assert {language_of(sample.path) for sample in SAMPLES} == set(LANGUAGES)


@each_sample
def test_the_kinds_of_a_query_file_exist(sample):
    read(sample.path, "")
    grammar = grammar_of(language_of(sample.path))
    assert tree_sitter.Query(grammar.tables, grammar.sections["kinds"]).pattern_count


@each_sample
def test_symbols(sample):
    symbols = sound(sample.path, sample.code).symbols
    assert [f"{symbol.name}:{symbol.kind}" for symbol in symbols] == sample.symbols.split()
    assert all(symbol.span.contains(symbol.name_span) for symbol in symbols)


@each_sample
def test_imports(sample):
    imports = sound(sample.path, sample.code).imports
    assert [one.module + "?" * (not one.static) for one in imports] == sample.imports.split()


@each_sample
def test_comments_bind_to_their_statements(sample):
    bound = {c.text: c.statement.of(sample.code.encode()) for c in sound(sample.path, sample.code).comments}
    assert sorted(bound) == ["above", "beside"]
    assert (bound["above"][: len(sample.bound[0])], bound["beside"][: len(sample.bound[1])]) == sample.bound


@each_sample
def test_layout_and_comments_change_no_fingerprint(sample):
    before = sound(sample.path, sample.code)
    after = sound(sample.path, replaced(sample.code, *sample.layout, ("above", "reworded"), ("beside", "too")))
    assert fingerprints(after) == fingerprints(before)
    assert after.fingerprint == before.fingerprint


@each_sample
def test_a_change_shows_in_its_symbol_and_those_around_it(sample):
    old, new, name = sample.change
    before, after = sound(sample.path, sample.code), sound(sample.path, replaced(sample.code, (old, new)))
    changed = {name for name, _ in fingerprints(before).items() - fingerprints(after).items()}
    assert name in changed
    assert all(f"{name}.".startswith(f"{other}.") for other in changed)
    assert after.fingerprint != before.fingerprint


@each_sample
@pytest.mark.parametrize("renaming", [False, True])
def test_quoted_statements_and_symbols_are_found_after_reformatting(sample, renaming):
    text, facts = sample.code.encode(), sound(sample.path, sample.code)
    spans = [comment.statement for comment in facts.comments] + [symbol.span for symbol in facts.symbols]
    for span in spans:
        column = span.start - text.rfind(b"\n", 0, span.start) - 1
        wanted = Wanted(snippets=(Snippet(" " * column + span.of(text), renaming),))
        assert read(sample.path, sample.code, wanted).occurrences, span.of(text)
    above = next(comment.statement for comment in facts.comments if comment.text == "above")
    wanted = Wanted(snippets=(Snippet(text[text.rfind(b"\n", 0, above.start) + 1 : above.end].decode(), renaming),))
    assert len(read(sample.path, replaced(sample.code, *sample.layout), wanted).occurrences) == 1
