import pytest
from ast_grep_py import SgRoot
from hypothesis import given, settings
from hypothesis import strategies as st

from chesterton.syntax.matchers import matchers_for
from chesterton.syntax.prefilter import may_match
from chesterton.syntax.sieve import Sieve


def ast_grep_matches(language, pattern, source):
    return any(SgRoot(source, language).root().find(matcher) for matcher in matchers_for(pattern, language))


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("print($$$)", "fingerprint(a)"),
        ("print($$$)", "print_all(a); print2(b)"),
        ("print($$$)", "# We print it (twice)."),
        ("time.sleep($$$)", "import time\nawait asyncio.sleep(1)"),
        ("time.sleep($$$)", "runtime.sleep(1)"),
        ("$A.unwrap()", "a.unwrap_or(1)"),
        ("run($$$, shell=True)", "run(a, check=True)"),
        ('open("secrets.txt")', 'open("a.txt")'),
        ("rule: {any: [{pattern: eval($A)}, {pattern: exec($A)}]}", "execute(a)"),
        ("rule: {kind: call, inside: {pattern: 'with lock: $$$'}}", "f(a)"),
    ],
)
def test_skips(pattern, text):
    assert not may_match(pattern, text.encode())


@pytest.mark.parametrize(
    ("language", "pattern", "source"),
    [
        ("python", "a.b($$$)", "(a # why\n.b(1))"),
        ("python", "a.b($$$)", "a \\\n . b (1)"),
        ("python", "$A if b else $C", "x = 1if b else 2"),
        ("python", 'f("ab\\nc")', 'f("xy\\nc")'),
        ("python", "$A + $B", "a + b"),
        ("javascript", "a.b($$$)", "a /* why */ .b(1)"),
        ("javascript", "a.b($$$)", "a\u2028.b(1)"),
        ("javascript", "$.ajax($$$)", "$.ajax(1)"),
        ("javascript", "f($$$)", "g(...f(1))"),
        ("lua", "a.b($$$)", "a -- why\n.b(1)"),
        ("php", "echo $A;", "<?php ECHO 1;"),
        ("php", "$a->b($$$)", "<?php $a->b(1);"),
        ("python", "rule: {kind: call, not: {pattern: print($$$)}}", "f(1)"),
        ("python", "rule: {pattern: {context: 'f(a=$B)', selector: keyword_argument}}", "g(a=1)"),
    ],
)
def test_keeps_what_ast_grep_matches(language, pattern, source):
    assert ast_grep_matches(language, pattern, source)
    assert may_match(pattern, source.encode(), language)


GAPS = st.sampled_from(["", "", "", " ", "\n", "\t", "\f", "\\\n", " # c\n", "/* c */", "// c\n", "-- c\n", "?", "!"])
LANGUAGES = ["python", "javascript", "typescript", "go", "rust", "ruby", "kotlin", "swift", "lua", "c", "csharp"]


@settings(max_examples=400)
@given(
    st.sampled_from(LANGUAGES),
    st.sampled_from(["a.b($$$)", "b($$$)", "$X.b($Y)", "a.b(c)"]),
    st.lists(GAPS, min_size=5, max_size=5),
)
def test_never_skips_a_match_whatever_stands_between_the_tokens(language, pattern, gaps):
    call = "".join(gap + token for gap, token in zip(gaps, ["a", ".", "b", "(", "c)"], strict=True))
    source = f"x = ({call});"
    assert may_match(pattern, source.encode(), language) or not ast_grep_matches(language, pattern, source)


@pytest.mark.parametrize("language", ["python", "php"])
def test_the_sieve_agrees_with_the_prefilter_before_and_after_it_turns_to_re2(language):
    patterns = ["print($$$)", "a.print($A)", "打印($A)", "$A + $B", "echo $A;", "rule: {pattern: eval($A)}"]
    texts = [b"", b"fingerprint(1)", b"a.print(1)", "打印(1)".encode(), b"ECHO 1; eval(1)", b" " * 4_000_000]
    sieve = Sieve(patterns)
    for text in texts * 2:
        assert sieve.promising(patterns, text, language) == {one for one in patterns if may_match(one, text, language)}
