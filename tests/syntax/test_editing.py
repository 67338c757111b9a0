"""What happens while someone types, and with files that cannot be parsed."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from chesterton.model.facts import Wanted
from chesterton.model.limits import MAX_NESTING, MAX_SOURCE_BYTES
from chesterton.syntax import fingerprints, parsing
from chesterton.syntax.extract import extract
from chesterton.syntax.languages import comment_style, is_unparsed_source, language_of
from tests.syntax.reading import EVERYTHING, read, replaced
from tests.syntax.samples import SAMPLES

TYPED = ["", "", "x", " ", "\n", "(", ")", "{", "}", '"', "@a\n", "#", "/*", ",", "=", "é", "import "]
PYTHON = "class A:\n    def first(self):\n        'Doc.'\n        return 1\n\n    def second(self):\n        'Doc.'\n"
PYTHON += "\n\ndef third():\n    '''Doc.'''\n    return 3\n"
SCRIPT = "class A {\n  first() {\n    if (a) {\n      b();\n    }\n  }\n  second() {}\n}\nfunction third() {}\n"
RUST = "impl A {\n    fn first() {\n        b();\n    }\n    fn second() {}\n}\nfn third() {}\n"


def edits(code, seed, count):
    """Each is one edit away from the text before it, and now and then the text starts anew."""
    choices, text = random.Random(seed), code
    for _ in range(count):
        text = code if choices.random() < 0.5 else text
        start = choices.randrange(len(text) + 1)
        text = text[:start] + choices.choice(TYPED) + text[start + choices.choice([0, 0, 1, 12]) :]
        yield text


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.path)
def test_facts_after_edits_equal_those_of_a_fresh_parse(sample, monkeypatch):
    texts = list(edits(sample.code, 1, 40))
    incremental = [read(sample.path, text) for text in texts]
    for text, facts in zip(texts, incremental, strict=True):
        monkeypatch.setattr(parsing, "_recent", {})
        monkeypatch.setattr(fingerprints, "_memory", fingerprints._Memory())
        assert read(sample.path, text) == facts, text


def test_threads_may_edit_one_path_at_once():
    texts = list(edits(PYTHON, 2, 200))
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda text: read("a.py", text), texts))
    assert together == [read("b.py", text) for text in texts]


def test_few_trees_are_kept():
    for number in range(50):
        read(f"{number}.py", "a = 1")
    assert len(parsing._recent) < 10


@pytest.mark.parametrize(
    ("path", "code", "old", "new"),
    [
        ("a.py", PYTHON, "class A", "limits = dict(a=[1,\nclass A"),
        ("a.py", PYTHON, "class A:", "class A(:"),
        ("a.py", PYTHON, "class A:", "clas A:"),
        ("a.py", PYTHON, "return 1", "return f("),
        ("a.py", PYTHON, "return 1", "return '''"),
        ("a.py", PYTHON, "return 1", "class return"),
        ("a.ts", SCRIPT, "    }\n", ""),
        ("a.ts", SCRIPT, "b();", "b(); }"),
        ("a.ts", SCRIPT, "b();", "b(`"),
        ("a.rs", RUST, "b();", "b(); }"),
        ("a.rs", RUST, "b();", "if b {"),
        ("a.yaml", "a:\n  b: 1\nthird: 2\n", "1", "'1"),
    ],
)
def test_a_symbol_that_an_error_displaces_is_in_its_region(path, code, old, new):
    broken = replaced(code, (old, new))
    facts = read(path, broken)
    hidden = " ".join(error.of(broken.encode()) for error in facts.errors)
    lost = {symbol.name for symbol in read(path, code).symbols} - {symbol.name for symbol in facts.symbols}
    assert facts.errors
    assert [name for name in lost if name.rpartition(".")[2] not in hidden] == []


@pytest.mark.parametrize(("path", "code", "old"), [("a.py", PYTHON, "return 1"), ("a.ts", SCRIPT, "b();")])
def test_a_small_error_leaves_other_symbols_alone(path, code, old):
    facts = read(path, replaced(code, (old, "a = = 1")))
    (error,) = facts.errors
    assert [symbol.name for symbol in facts.symbols if not symbol.span.overlaps(error)] == ["A.second", "third"]


@pytest.mark.parametrize(
    ("path", "text", "why"),
    [
        ("a.py", b"#" * (MAX_SOURCE_BYTES + 1), "it is larger than 2 MiB"),
        ("a.py", "a = 1".encode("utf-16"), "it is binary, or text that is not UTF-8"),
        ("a.json", b"[" * 50_000 + b"]" * 50_000, "it is nested more than 1,000 levels deep"),
        ("a.py", b"(" * 50_000, "it has a syntax error of more than 10,000 tokens"),
        ("a.zig", b"const a = 1;", "there is no grammar for its language"),
    ],
    ids=["large", "binary", "deep", "junk", "no grammar"],
)
def test_refusals(path, text, why):
    assert extract(path, text, EVERYTHING).unknown == why


def test_a_long_file_is_read_in_pieces_and_given_up_when_time_runs_out(monkeypatch):
    code = f"x = '{'é' * 100_000}'\ny = __import__('a')\n"
    facts = read("long.py", code)
    assert (facts.errors, [one.module for one in facts.imports]) == ((), ["a"])
    monkeypatch.setattr("chesterton.syntax.grammar.MAX_PARSE_SECONDS", -1)
    assert read("longer.py", code).unknown.endswith("seconds to parse")


def test_nesting_just_within_the_limit_is_compared():
    depth = MAX_NESTING - 10
    one, other = (read("a.js", f"const a = {'[' * depth}{value}{']' * depth}").symbols[0] for value in "12")
    assert one.fingerprint != other.fingerprint


def test_a_missing_grammar_is_named_and_comments_are_still_read(monkeypatch):
    monkeypatch.setattr("chesterton.syntax.extract.grammar_problem", lambda language: f"no {language.name}")
    text = b"// keep\nval a = 1\n"
    assert extract("a.scala", text, Wanted(symbols=True)).unknown == "no scala"
    assert extract("a.scala", text, Wanted(comments=True)).comments[0].statement.of(text) == "val a = 1"


def test_files_are_known_by_name_or_ending_in_any_case():
    assert [language_of(path).name for path in ("a/B.PY", "a.d.ts", "a/Gemfile")] == ["python", "typescript", "ruby"]
    assert [language_of(path) for path in ("py", "a.py/README", "a.zig")] == [None] * 3
    assert [is_unparsed_source(path) for path in ("a.zig", "a.py", "a.md")] == [True, False, False]
    assert [comment_style(path) for path in ("Dockerfile", "a.css", "a.json")] == [("#", ""), ("/*", "*/"), None]
