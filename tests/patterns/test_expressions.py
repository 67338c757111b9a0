import pytest

from chesterton.model.limits import MAX_TEXT_MATCHES
from chesterton.syntax.expressions import expression_problem, find_text


@pytest.mark.parametrize(
    ("expression", "source", "expected"),
    [
        (r"DEBUG\s*[:=]", "é DEBUG = 1\nDEBUGGER: 2", ["DEBUG ="]),
        (r"^a.*$", "ab\nba\nac", ["ab", "ac"]),
        (r"(?i)todo", "ToDo", ["ToDo"]),
        (r"密.", "口令和密码", ["密码"]),
        (r"^$", "a\n\nb", [""]),
        (r"(a+)+$", "a" * 50_000 + "b", []),
    ],
    ids=lambda value: str(value)[:20],
)
def test_finds(expression, source, expected):
    text = source.encode()
    assert expression_problem(expression) == ""
    assert [span.of(text) for span in find_text(expression, text)] == expected


@pytest.mark.parametrize(
    ("expression", "problem"),
    [
        ("(", "missing )"),
        ("*.ini", "not a valid RE2"),
        ("a(?!b)", "look-ahead"),
        ("(?<=a)b", "look-behind"),
        (r"(a)\1", "back-references"),
        ("TODO|", "matches everywhere"),
        ("((a{1000}){1000}){1000}", "not a valid RE2"),
    ],
)
def test_an_expression_that_cannot_work_says_why_and_prints_nothing(expression, problem, capfd):
    assert problem in expression_problem(expression)
    assert capfd.readouterr().err == ""


def test_matches_are_capped():
    assert len(find_text("a", b"a" * 2 * MAX_TEXT_MATCHES)) == MAX_TEXT_MATCHES
