"""Short ways to ask for facts."""

import pytest

from chesterton.model.facts import Wanted
from chesterton.syntax.extract import extract
from chesterton.syntax.languages import grammar_problem, language_of

EVERYTHING = Wanted(symbols=True, fingerprints=("*",), file_fingerprint=True, imports=True, comments=True, tokens=True)


def read(path, code, wanted=EVERYTHING):
    language = language_of(path)
    if language and (problem := grammar_problem(language)):
        pytest.skip(problem)
    return extract(path, code.encode(), wanted)


def sound(path, code):
    facts = read(path, code)
    assert (facts.unknown, [error.of(code.encode()) for error in facts.errors]) == ("", [])
    return facts


def replaced(code, *replacements):
    for old, new in replacements:
        assert old in code
        code = code.replace(old, new, 1)
    return code
