"""The items of a field's value: quoted or bare, on one line or as a list, with remarks among them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chesterton.model.entry import Target
from chesterton.records.markdown import BULLET, CODE_SPAN, Document

_BARE = r"(?:\{[^{}\s]{0,300}(?:, [^{}\s]{1,100}){0,20}\}|\([^()\s]{0,100}\)(?=/)|(?!->)[^\s,，、;；`(（。→])+"
_TOKEN = re.compile(
    rf"{CODE_SPAN}|(?P<item>\n[ \t>]*{BULLET}|\A{BULLET})|(?P<line>\n)"
    r"|\[[^\]\n]{0,300}\]\((?P<link>[^)\s]{1,300})\)|[\"“'‘](?P<quoted>[^\"”'’\n]{1,300})[\"”'’](?!\w)"
    r"|(?P<aside>[(（][^()（）]{0,300}[)）](?!/)|<!--.{0,300}?-->)|(?P<arrow>-+>|→|=>)|(?P<comma>[,，、;；]|<br ?/?>)"
    rf"|(?P<stop>(?:[—–]+|--?|#|:)(?=\s)|[—：。])|(?P<word>{_BARE})"
)
_JOINERS = frozenset(("and", "or", "&", "+", "/", "|", "和", "与", "及", "以及", "或"))
_SCOPE_WORDS = frozenset(("in", "within", "under", "于", "在", "位于", "范围", "作用于"))
_NOTHING = frozenset(
    ("none", "n/a", "na", "tbd", "todo", "nothing", "null", "无", "暂无", "待定", "-", "—", "...", "…", "[]")
)
_FILE_NAME = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,11}(?:$|::|#|:\d)")


class Item(NamedTuple):
    text: str
    start: int
    quoted: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_nothing(self) -> bool:
        return self.text.casefold() in _NOTHING


class Clause(NamedTuple):
    """Items with the `-> followers` and `in scope` that close them."""

    items: list[Item]
    followers: list[Item]
    scope: list[Item]
    prose: list[Item]
    """Runs of bare words that are no item."""


def read_clauses(document: Document, start: int, end: int) -> list[Clause]:
    reader = _Reader(document.text)
    # Front matter writes a list in brackets.
    if document.text.startswith("[", start) and document.text.endswith("]", start, end):
        start, end = start + 1, end - 1
    for token in _TOKEN.finditer(document.text[start:end]):
        reader.take(token, start)
    reader.close_words()
    return [clause for clause in reader.clauses if any(clause)]


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self.clauses: list[Clause] = []
        self._open_clause()

    def _open_clause(self) -> None:
        self.clauses.append(Clause([], [], [], []))
        self._into = self.clauses[-1].items
        self._words: list[Item] = []
        self._after_item = False
        self._in_remark = False

    def take(self, token: re.Match[str], offset: int) -> None:
        group = "code" if token["ticks"] else token.lastgroup or ""
        text, clause = token[group], self.clauses[-1]
        if group == "item" or (text in (";", "；") and (clause.scope or clause.followers or self._words)):
            self.close_words()
            self._open_clause()
        elif self._in_remark or group == "aside":
            return
        elif group in ("code", "quoted", "link"):
            self._take_quoted(text, offset + token.start(group))
        elif group == "arrow":
            self.close_words()
            self._into = clause.followers
        elif group == "word" and text.casefold().rstrip(":：") in _SCOPE_WORDS and (clause.items or self._words):
            self.close_words()
            self._into = clause.scope
        elif group in ("comma", "line") or text.casefold() in _JOINERS:
            self.close_words()
        elif group == "stop" or self._after_item:
            self.close_words()
            self._in_remark = bool(clause.items)
        else:
            self._words.append(Item(text, offset + token.start(), False))

    def _take_quoted(self, text: str, start: int) -> None:
        # Words that lead up to a quoted item introduce it, unless they follow other items: "`a`, but use `b`".
        self._in_remark = bool(self._words and self._into)
        self._words = []
        if text.strip() and not self._in_remark:
            self._into.append(Item(text.strip(), start + len(text) - len(text.lstrip()), True))
        self._after_item = True

    def close_words(self) -> None:
        words, self._words, self._after_item = [_trimmed(word) for word in self._words], [], False
        words = [word for word in words if word.text]
        if len(words) < 2 or all(
            (looks_like_path(word.text) and word.text[-1] in "/*") or _FILE_NAME.search(word.text) for word in words
        ):
            self._into += words
            return
        whole = Item(self._text[words[0].start : words[-1].end], words[0].start, False)
        if "/" in words[0].text and _FILE_NAME.search(words[-1].text) and len(words) < 5:
            self._into.append(whole)
        elif looks_like_path(words[0].text):
            self._into.append(words[0])
        else:
            self.clauses[-1].prose.append(whole)


def _trimmed(word: Item) -> Item:
    text = word.text.rstrip(".:") if word.text.strip(".") else word.text
    if len(text) > 4 and text.startswith("**") and text.endswith("**") and text[2] != "/" != text[-3]:
        return Item(text[2:-2], word.start + 2, False)
    return word._replace(text=text)


def looks_like_path(text: str) -> bool:
    return "/" in text or "\\" in text or "*" in text or _FILE_NAME.search(text) is not None


def targets_of(document: Document, items: list[Item]) -> Iterator[Target]:
    for item in items:
        is_name = (
            item.quoted or looks_like_path(item.text) or re.fullmatch(r"[A-Za-z_][\w:.-]*|\.", item.text, re.ASCII)
        )
        if is_name and not item.is_nothing and "://" not in item.text and (target := target_of(document, item)).path:
            yield target


def target_of(document: Document, item: Item) -> Target:
    written = item.text.replace("\\|", "|")
    # Formatters escape the `_` and `*` of a bare path. Elsewhere a backslash parts a Windows path.
    if not item.quoted and ("/" in written or "\\_\\_" in written):
        written = re.sub(r"\\(?=[_*])", "", written)
    path, _, symbol = written.replace("：：", "::").partition("::")
    if not symbol and (anchored := re.fullmatch(r"([^#]+\.\w+)#(.+)", path)):
        is_place = re.fullmatch(r"L\d+(?:-L?\d+)?", anchored[2]) or anchored[1].lower().endswith(".md")
        path, symbol = anchored[1], "" if is_place else anchored[2]
    path = re.sub(r":L?\d[\d,:L–-]{0,40}$", "", path.strip()).replace("\\", "/").replace("／", "/")
    path = re.sub(r"^(?:\./)+(?=.)", "", path)
    if "{" in path:
        path = path.replace(", ", ",")
    # Go writes a method as `(*Store).Close`, and Ruby as `Store#close`.
    symbol = re.sub(r"::|(?<=\w)#", ".", re.sub(r"^\(\*?(\w+)\)", r"\1", symbol.strip()))
    return Target(path, symbol.removesuffix("()"), document.span(item.start, item.end))
