"""What can be told about quoted code without knowing its language."""

import re
from textwrap import dedent

from chesterton.model.facts import Snippet

# Comments and strings in any language. Taking too much for one only makes the prefilter let more files through.
_NOT_CODE = r"""(?s)\w{0,2}(?:"{3}.*?(?:"{3}|$)|'{3}.*?(?:'{3}|$)|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|`[^`]*`?)|/\*.*?(?:\*/|$)|--\[\[.*?(?:]]|$)|(?:#|//|--)[^\n]*"""  # noqa: E501
_WORD = r"(?<![\w.])[^\W\d]\w*|(?<=[^\d\s]\.)[^\W\d]\w*"


def code_of(snippet: Snippet) -> str:
    return dedent(snippet.code).strip()


def is_fixed(name: str, code: str) -> bool:
    """Whether a name must stay when locals may be renamed: it is only ever called, or is a type or a constant."""
    if name[0].isupper():
        return True
    word = re.escape(name)
    used = re.findall(rf"(\b(?:def|function|func|fn|fun)\s+)?(?<![\w$]){word}(?!\w)(\()?", code)
    return bool(used) and all(call and not defined for defined, call in used)


def snippet_literals(snippet: Snippet) -> tuple[bytes, ...]:
    """Words that every file which holds the snippet has, longest first."""
    source = code_of(snippet)
    code = re.sub(_NOT_CODE, " ", source)
    words = set(re.findall(_WORD, code)) - {"pass"}
    if snippet.renaming:
        members = set(re.findall(r"(?<=[\w)\]]\.)[^\W\d]\w*", code))
        words = {word for word in words if word in members or is_fixed(word, source)}
    return tuple(word.encode() for word in sorted(words, key=lambda word: (-len(word), word)))
