import subprocess
import sys

import pytest

from chesterton.model.limits import MAX_CODE_MATCHES, MAX_PATTERN_BYTES
from chesterton.syntax.dialects import DIALECTS
from chesterton.syntax.languages import LANGUAGES
from chesterton.syntax.patterns import can_match, pattern_problem, search
from tests.support.languages import language_named


def matched(language, pattern, source):
    text = source.encode()
    return [match.span.of(text) for match in search(language_named(language), text, [pattern]).matches]


@pytest.mark.parametrize(
    ("language", "pattern", "source", "expected"),
    [
        ("python", "print($$$)", "# print(1)\nx = 'print(2)'\nfingerprint(3)\nprint (4)", ["print (4)"]),
        ("python", "f($$$)", "f(f(1))", ["f(f(1))", "f(1)"]),
        ("python", "打印($A)", "'é😀中'; 打印('好')", ["打印('好')"]),
        ("python", "f($$$, shell=True, $$$)", "f(a, shell=True, b=1)\nf(a)", ["f(a, shell=True, b=1)"]),
        ("python", "except: $$$", "try: a\nexcept E: b\ntry: a\nexcept: b", ["except: b"]),
        ("python", "def main($$$)", "def main(): 0\ndef other(): 0", ["def main(): 0"]),
        ("python", "@cache", "@cache\ndef f(): cache", ["@cache"]),
        ("javascript", "$A == $B", "a === b; c == d", ["c == d"]),
        ("javascript", "catch ($E) {}", "try { a } catch (e) {}; try { b } catch (e) { c }", ["catch (e) {}"]),
        ("javascript", "$A.split(/[(]/)", "a.split(/[(]/)", ["a.split(/[(]/)"]),
        ("typescript", "$A as any", "let a = b as any", ["b as any"]),
        ("typescript", 'import { $$$ } from "x"', 'import { a, b } from "x"', ['import { a, b } from "x"']),
        ("tsx", "<img $$$ />", 'let a = <img src="a" />', ['<img src="a" />']),
        ("go", "time.Sleep($$$)", "package a\nfunc f() { time.Sleep(1) }", ["time.Sleep(1)"]),
        ("go", "panic($A)", "package a\nfunc f() { if a { panic(1) } }", ["panic(1)"]),
        ("go", "func init() { $$$ }", "package a\nfunc init() { a() }", ["func init() { a() }"]),
        ("c", "gets($$$)", "void f() { gets(a); x = gets(b); }", ["gets(a)", "gets(b)"]),
        ("c", "goto $L", "void f() { goto end; }", ["goto end;"]),
        ("cpp", "strcpy($$$)", "void f() { strcpy(a, b); }", ["strcpy(a, b)"]),
        ("rust", "$A.unwrap()", "fn f<'a>() { a.unwrap(); }", ["a.unwrap()"]),
        ("rust", "match $A { $$$ }", "fn f() { match a { _ => 1 } }", ["match a { _ => 1 }"]),
        ("java", "System.exit($A)", "class A { void f() { System.exit(1); } }", ["System.exit(1)"]),
        ("java", "@Deprecated", "class A { @Deprecated void f() {} }", ["@Deprecated"]),
        ("csharp", "Thread.Sleep($$$)", "class A { void F() { Thread.Sleep(1); } }", ["Thread.Sleep(1)"]),
        ("php", "echo $A;", "<p><?php ECHO 1; ?>", ["ECHO 1;"]),
        ("ruby", "eval($$$)", "def f = eval(a)", ["eval(a)"]),
        ("kotlin", "$A!!", "fun f() = a!!", ["a!!"]),
        ("swift", "print($$$)", "func f() { print(1) }", ["print(1)"]),
        ("lua", "os.execute($$$)", "local a = os.execute('x')", ["os.execute('x')"]),
        ("bash", "eval $$$", "eval a b\necho eval", ["eval a b"]),
        ("scala", "println($$$)", "object A { def f = println(1) }", ["println(1)"]),
        ("elixir", "IO.inspect($$$)", "def f(a), do: IO.inspect(a)", ["IO.inspect(a)"]),
        ("yaml", "kind: Pod", "kind: Pod\nname: a", ["kind: Pod"]),
        ("json", '"private": false', '{"private": false, "a": false}', ['"private": false']),
    ],
)
def test_matches(language, pattern, source, expected):
    assert pattern_problem(pattern, [language]) == ""
    assert matched(language, pattern, source) == expected


@pytest.mark.parametrize(
    ("pattern", "languages", "problem"),
    [
        ("print($$$", ["python"], "`(` is never closed"),
        ("print($$$", [], "`(` is never closed"),
        ("print($$$))", ["typescript"], "`)` closes nothing"),
        ("if ($A) { $$$", ["c"], "`{` is never closed"),
        ("print（$$$）", ["python"], "full-width `（`"),
        ("print（$$$）", [], "full-width `（`"),
        ("$A === $B", ["python", "go"], "does not parse as python or go"),
        ("a()\nb()", ["python"], "one expression or statement"),
        ("a()\nb()", ["go"], "one expression or statement"),
        ("$$$", ["python"], "no code"),
        ("(" * MAX_PATTERN_BYTES + ")" * MAX_PATTERN_BYTES, ["python"], "longer than"),
        ("rule: [", ["python"], "not valid YAML on its line"),
        ("rule:\n  patern: a", ["python"], "unknown field `patern`"),
        ("rule:\n  kind: nonsense", ["python"], "`nonsense` is invalid"),
        ("rule:\n  pattern: print($$$", ["python"], "never closed"),
        ("rule:\n  pattern: a\ninside: {kind: call}", ["python"], "`inside` is not a key"),
        ("rule: {pattern: a}\nfiles: [a.py]", ["python"], "Files and Except"),
        ("id: a\nlanguage: python", ["python"], "`rule` is empty"),
        ("language: cobol\nrule: {pattern: a}", [], "no language `cobol`"),
        ("language: go\nrule: {pattern: a}", ["python"], "written for go"),
        ("language: go\nrule: {kind: nonsense}", [], "`nonsense` is invalid"),
        ("rule: {any: [&a {pattern: a}, *a]}", ["python"], "alias"),
    ],
)
def test_a_pattern_that_cannot_work_says_why(pattern, languages, problem):
    assert problem in pattern_problem(pattern, languages)
    assert "backtrace" not in pattern_problem(pattern, languages)


@pytest.mark.parametrize("languages", [[], ["toml"], ["python", "javascript"]])
def test_one_language_that_parses_a_pattern_is_enough(languages):
    assert pattern_problem("$A === f(')')", languages) == ""


def test_a_broken_pattern_leaves_the_others_running():
    found = search(language_named("python"), b"a()\nb()", ["a()\nb()", "b()"]).matches
    assert [match.pattern for match in found] == ["b()"]


def test_a_yaml_rule_with_relations_constraints_and_utilities():
    rule = """id: no-sleep-in-async
language: Python
message: ignored
utils:
  coroutine: {kind: function_definition, regex: ^async}
rule:
  pattern: time.sleep($N)
  inside: {matches: coroutine, stopBy: end}
constraints:
  N: {not: {regex: ^0$}}
"""
    source = "def f(): time.sleep(1)\nasync def g():\n  time.sleep(0)\n  time.sleep(2)"
    assert matched("python", rule, source) == ["time.sleep(2)"]
    assert matched("javascript", rule, "time.sleep(2)") == []


def test_a_yaml_rule_may_leave_out_its_rule_key_and_gets_the_retry_in_a_function():
    rule = "pattern: time.Sleep($$$)\ninside: {kind: for_statement, stopBy: end}"
    assert matched("go", rule, "package a\nfunc f() { time.Sleep(1); for { time.Sleep(2) } }") == ["time.Sleep(2)"]


def test_each_yaml_document_serves_its_own_language():
    rule = "language: py\nrule: {pattern: print($$$)}\n---\nlanguage: ts\nrule: {pattern: console.log($$$)}"
    source = "print(1); console.log(2)"
    assert [matched(name, rule, source) for name in ("python", "typescript")] == [["print(1)"], ["console.log(2)"]]


def test_syntax_errors_in_searched_code_are_reported():
    text = "'é'\nprint(1)\nprint(2 ? ?".encode()
    facts = search(language_named("python"), text, ["print($$$)"])
    assert [match.span.of(text) for match in facts.matches] == ["print(1)"]
    assert [span.of(text) for span in facts.errors] == ["print(2 ? ?"]


def test_a_language_that_ast_grep_lacks_never_reaches_it(capfd):
    assert not can_match("toml")
    assert "no grammar for toml" in search(language_named("toml"), b"a = 1", ["a"]).unknown
    assert capfd.readouterr().err == ""


def test_the_language_tables_agree_with_ast_grep():
    assert all(can_match(language.name) == bool(language.ast_grep) for language in LANGUAGES)
    assert [name for name in DIALECTS if pattern_problem("rule: {regex: a}", [name])] == []


def test_the_deepest_pattern_that_fits_does_not_overflow_the_stack():
    pattern = "(" * (MAX_PATTERN_BYTES // 2 - 1) + "a" + ")" * (MAX_PATTERN_BYTES // 2 - 1)
    assert matched("python", pattern, "(a)") == []


def test_code_too_deep_to_compare_is_refused():
    nest = "[" * 50_000 + "]" * 50_000
    assert "nested more than" in search(language_named("python"), f"{nest} == {nest}".encode(), ["$A == $A"]).unknown


def test_matches_in_a_minified_file_are_capped():
    assert len(matched("javascript", "f()", "f();" * 3 * MAX_CODE_MATCHES)) == MAX_CODE_MATCHES


def test_a_file_that_cannot_match_loads_no_parser():
    script = (
        "import sys; from chesterton.syntax import languages, patterns;"
        "patterns.search(languages.language_of('a.py'), b'fingerprint(1)', ['print($$$)']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"ast_grep_py", "tree_sitter", "yaml", "re2"} & set(loaded)
