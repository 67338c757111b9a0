"""Facts read from words alone: for files with no grammar, and for quoted code that is no whole piece of syntax."""

import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from chesterton.model.facts import Comment, FileFacts, Occurrence, Token, Wanted
from chesterton.model.text import Span, line_span
from chesterton.syntax.comments import comment_text
from chesterton.syntax.languages import CommentStyle, comment_styles
from chesterton.syntax.quoting import code_of

_STRING = rb"""(?<!\w)(?:"(?:\\.|[^"\\\n]){0,2000}"|'(?:\\.|[^'\\\n]){0,2000}')"""
_WORD = rb"[\w\x80-\xff]+|\S"


class Word(NamedTuple):
    text: bytes
    span: Span


def plain_facts(path: str, text: bytes, wanted: Wanted) -> FileFacts:
    styles = comment_styles(path)
    words, comments = scan(text, styles)
    return FileFacts(
        fingerprint=_fingerprint(text, comments) if wanted.file_fingerprint else "",
        comments=tuple(_bound(text, comments, styles)) if wanted.comments else (),
        tokens=tuple(Token(w.text.decode(errors="replace"), w.span.start) for w in words) if wanted.tokens else (),
        occurrences=tuple(
            Occurrence(snippet, span)
            for snippet in wanted.snippets
            for span in find_words(code_of(snippet), words, styles)
        ),
    )


def scan(text: bytes, styles: Sequence[CommentStyle]) -> tuple[list[Word], list[Span]]:
    """The words and the comments. A line comment needs space before it, or `#fff` and `http://` would open one."""
    forms = [
        rf"{re.escape(opener)}(?s:.*?)(?:{re.escape(closer)}|\Z)" if closer else rf"(?<!\S){re.escape(opener)}.*"
        for opener, closer in sorted(styles, key=lambda style: -len(style[0]))
    ]
    words: list[Word] = []
    comments = []
    for match in re.finditer(b"(%b)|(%b)|%b" % ("|".join(forms).encode() or b"(?!)", _STRING, _WORD), text):
        span = Span(*match.span())
        if match[1]:
            comments.append(span)
            continue
        if words and match[0] in b")]}" and words[-1].text == b",":
            words.pop()
        words.append(Word(b'"' + match[0][1:-1] if match[2] else match[0], span))
    return words, comments


def find_words(code: str, words: list[Word], styles: Sequence[CommentStyle]) -> Iterator[Span]:
    quoted = [word.text for word in scan(code.encode().rstrip(b",;"), styles)[0] if word.text != b";"]
    words = [word for word in words if word.text != b";"]
    texts = [word.text for word in words]
    for index in range(len(texts) if quoted else 0):
        if texts[index] == quoted[0] and texts[index : index + len(quoted)] == quoted:
            yield Span(words[index].span.start, words[index + len(quoted) - 1].span.end)


def _fingerprint(text: bytes, comments: list[Span]) -> str:
    """Indentation stays: in an unknown language it may mean something."""
    edges = [0, *(edge for comment in comments for edge in comment), len(text)]
    code = b"".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return blake2b(b"\n".join(filter(None, map(bytes.rstrip, code.split(b"\n")))), digest_size=10).hexdigest()


def _bound(text: bytes, comments: list[Span], styles: Sequence[CommentStyle]) -> list[Comment]:
    found: list[Comment] = []
    for span in reversed(comments):
        line = line_span(text, span.start)
        below = line_span(text, min(len(text), line_span(text, span.end).end + 1))
        statement: Span | None
        if text[line.start : span.start].strip():
            statement = _statement(text, Span(line.start, span.start))
        elif found and below.contains(Span(found[-1].span.start, found[-1].span.start)):
            statement = found[-1].statement
        else:
            statement = _statement(text, below) if below.start > span.end else None
        found.append(Comment(span, comment_text(span.of(text), styles), statement))
    return found[::-1]


def _statement(text: bytes, line: Span) -> Span | None:
    """The code of a line, and the lines that are indented under it."""
    code = text[line.start : line.end]
    if not code.strip():
        return None
    depth, line_end = len(code) - len(code.lstrip()), line_span(text, line.start).end
    body = re.compile(rb"(?:\n[ \t]{%d,}\S.*)+(?:\n[ \t]*[)\]}].*)?" % (depth + 1)).match(text, line_end)
    return Span(line.start + depth, body.end() if body else line.start + len(code.rstrip()))
