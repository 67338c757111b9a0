"""Users' regular expressions. RE2 runs in linear time, so no expression in a log can hang a check."""

from functools import lru_cache
from itertools import islice
from typing import Any

import re2

from chesterton.model.limits import MAX_TEXT_MATCHES
from chesterton.model.text import Span


def find_text(expression: str, text: bytes) -> list[Span]:
    """`^` and `$` match at each line, as they do in grep. The expression must have no problem."""
    matches = islice(_compile(expression).finditer(text), MAX_TEXT_MATCHES)
    # RE2's wrapper gives an empty match twice.
    return list(dict.fromkeys(Span(*match.span()) for match in matches))


def expression_problem(expression: str) -> str:
    """Why the expression cannot work, as a clause, or nothing."""
    try:
        compiled = _compile(expression)
    except re2.error as error:
        cause, _, place = error.args[0].decode(errors="replace").partition(": ")
        if place.startswith(("(?=", "(?!", "(?<=", "(?<!")):
            return "RE2 expressions have no look-ahead or look-behind"
        if cause == "invalid escape sequence" and place[1:].isdigit():
            return "RE2 expressions have no back-references"
        return f"it is not a valid RE2 expression ({cause})"
    # Between two control characters there is no line end or word edge for an empty match to depend on.
    between = compiled.match(b"\1\1", 1)
    return "it matches empty text, and so matches everywhere" if between and not between.group() else ""


@lru_cache(maxsize=1024)
def _compile(expression: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    return re2.compile(b"(?m)" + expression.encode(), options)
