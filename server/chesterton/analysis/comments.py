"""What comments in code say to Chesterton: waivers, guards and citations of entries."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.catalog import identity
from chesterton.analysis.revision import Revision
from chesterton.analysis.snippets import is_prose
from chesterton.model.entry import Entry
from chesterton.model.facts import Comment, Wanted
from chesterton.model.finding import Place
from chesterton.model.text import Span
from chesterton.records.ids import find_citations
from chesterton.syntax.languages import comment_style

COMMENTS = Wanted(comments=True)

_ID = r"[^\s,，、:：;；]+"
_DIRECTIVE = rf"(?is)chesterton\s*[:：]\s*(allow|keep)\b\s*({_ID}(?:\s*[,，、]\s*[A-Za-z]+-?\d[\w-]*)*)?(.*)"
_ORDER = (
    r"(?:(?:please|so|and|important|warning|note)\s+)?(?:do\s+not|don['’]?t|never|must\s+not)\s+(?:ever\s+)?"
    # An order about the comment itself says nothing of the code below it.
    r"(?:remove|delete|be\s+(?:removed|deleted))\b(?!\s+(?:or\s+\w+\s+)?th(?:is|ese)\s+(?:comment|header|notice))"
    r"|(?:[请請]|千[万萬]|切记|注意)?(?:不要|不得|不能|不可|禁止|[严嚴]禁|切勿|勿|[别別])(?:随意|随便|轻易)?"
    r"(?:[删刪]|移除|去掉)(?!除?[此本该]注释)"
)
_CLAUSE_OPENING = rf"(?im)(?:^|[,.;:!?(\[*—–，。；：！？（、【⚠️]|\s-+|(?<=[\u4e00-\u9fff])\s)\s*(?:{_ORDER})"
# A line that ends so runs on into the next, whose first words then open no clause.
_RUNS_ON = r"(?i)\b(?:we|you|i|they|it|that|which|who|to|but|if|when|will|should|callers?|these|those)$"
_GUARD_WORDS = tuple(word.encode() for word in ("remove", "delete", "chesterton", "删", "刪", "移除", "去掉"))


class Waiver(NamedTuple):
    id: str
    """Empty if it names no entry."""
    reason: str
    comment: Span
    statement: Span | None


class Guard(NamedTuple):
    id: str
    """Empty unless it is a `keep` comment that names an entry."""
    text: str
    comment: Span
    statement: Span


class Citation(NamedTuple):
    id: str
    span: Span
    entry: Entry | None


def has_comments(path: str) -> bool:
    return comment_style(path) is not None


def may_waive(text: bytes) -> bool:
    return b"hesterton" in text or b"HESTERTON" in text


def waivers_in(revision: Revision, path: str) -> list[Waiver]:
    if not has_comments(path) or not may_waive(revision.text(path) or b""):
        return []
    waivers = []
    for comment in revision.facts(path, COMMENTS).comments:
        directive = re.match(_DIRECTIVE, comment.text)
        if directive and directive[1].lower() == "allow" and not _is_example(revision, path, comment):
            reason = directive[3].strip(" \t\n:：,，;；-—–")
            for written in re.split(r"\s*[,，、]\s*", directive[2] or ""):
                # Chinese needs no space between the id and the reason.
                joined = re.match(r"([ -~]*\d)([^ -~].*)", written)
                written, words = (joined[1], f"{joined[2]} {reason}".strip()) if joined else (written, reason)
                words = words if any(map(str.isalnum, words)) else ""
                waivers.append(Waiver(written.rstrip("."), words, comment.span, comment.statement))
    return waivers


def _is_example(revision: Revision, path: str, comment: Comment) -> bool:
    """A manual shows how to write a waiver in a code fence or a code span."""
    if not is_prose(path):
        return False
    before = (revision.text(path) or b"")[: comment.span.start]
    fences = re.findall(rb"(?m)^[ \t]*(?:```|~~~)", before)
    return len(fences) % 2 == 1 or before.rpartition(b"\n")[2].count(b"`") % 2 == 1


def guards_in(revision: Revision, path: str) -> list[Guard]:
    if not has_comments(path) or is_prose(path) or not _may_guard(revision, path):
        return []
    guards = []
    for run in _runs(revision.facts(path, COMMENTS).comments):
        keeps = [re.match(_DIRECTIVE, comment.text) for comment in run]
        keep = next((match for match in keeps if match and match[1].lower() == "keep"), None)
        words = _unwrapped([line.strip(" *") for comment in run for line in comment.text.split("\n")])
        if run[0].statement and (keep or re.search(_CLAUSE_OPENING, words)):
            named = keep[2] if keep and keep[2] and any(map(str.isdigit, keep[2])) else ""
            span = Span(run[0].span.start, run[-1].span.end)
            guards.append(Guard(named, " ".join(words.split()), span, run[0].statement))
    return guards


def _may_guard(revision: Revision, path: str) -> bool:
    """Most files that say "remove" or "delete" say so in code, and need no parse."""
    text = (revision.text(path) or b"").lower()
    for word in _GUARD_WORDS:
        at = text.find(word)
        while at >= 0:
            near = text[max(0, at - 40) : at + 24].decode(errors="ignore")
            if re.search(rf"chesterton\s*[:：]\s*keep|{_ORDER}", re.sub(r"\n[\s#/*-]*", " ", near)):
                return True
            at = text.find(word, at + 1)
    return False


def _runs(comments: Sequence[Comment]) -> Iterator[list[Comment]]:
    """Comments that speak of one statement, together."""
    run: list[Comment] = []
    for comment in comments:
        if run and comment.statement != run[-1].statement:
            yield run
            run = []
        run.append(comment)
    if run:
        yield run


def _unwrapped(lines: list[str]) -> str:
    text = lines[0]
    for before, line in pairwise(lines):
        wrapped = line[:1].islower() and (len(before) > 60 or re.search(_RUNS_ON, before))
        text += (" " if wrapped else "\n") + line
    return text


def citations_in(analysis: Analysis, path: str) -> list[Citation]:
    now, catalog = analysis.snapshot.now, analysis.catalog
    if not catalog.entries or catalog.is_record_file(path) or not has_comments(path):
        return []
    cited = find_citations(now.text(path) or b"", catalog.prefixes)
    comments = now.facts(path, COMMENTS).comments if cited else ()
    return [
        Citation(written, span, catalog.find(written, near=path))
        for written, span in cited
        if any(comment.span.contains(span) for comment in comments)
    ]


def citations_of(analysis: Analysis, entry: Entry) -> list[Place]:
    """Reads every file that can hold comments."""
    return [
        Place(path, citation.span)
        for path in analysis.snapshot.listing.ordered
        for citation in citations_in(analysis, path)
        if citation.entry and identity(citation.entry) == identity(entry)
    ]
