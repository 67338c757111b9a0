"""`guard-removed`: code that a comment says to keep is gone."""

import sys
from collections.abc import Iterator

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.comments import Guard, guards_in
from chesterton.analysis.locator import Locator
from chesterton.analysis.revision import Revision
from chesterton.analysis.snippets import is_prose
from chesterton.analysis.symbols import SYMBOLS
from chesterton.checks.similarity import count_runs, surviving, words_in
from chesterton.checks.sites import site_of
from chesterton.checks.wording import cause_of, layout_free, quoted
from chesterton.model.facts import Wanted
from chesterton.model.finding import Finding
from chesterton.model.text import START, Span, shorten

_TOKENS = Wanted(tokens=True)
_MOSTLY = 0.75


def check_guards(analysis: Analysis, old_path: str, guards: list[Guard]) -> Iterator[Finding]:
    now, base = analysis.snapshot.now, analysis.snapshot.base
    place = analysis.change.fate(Locator("file", old_path)).now
    if base is None or (old_path not in base.paths):
        return
    old_text, text = base.text(old_path) or b"", (now.text(place.path) if place else None) or b""
    standing = guards_in(now, place.path) if place else []
    touched = []
    for guard in guards:
        code = guard.statement.of(old_text)
        if same := next((other for other in standing if other.statement.of(text) == code), None):
            standing.remove(same)
        else:
            touched.append(guard)
    for guard in touched:
        code = guard.statement.of(old_text)
        entry = analysis.catalog.find(guard.id, near=old_path) if guard.id else None
        if (entry and entry.status != "active") or _survives(analysis, base, old_path, guard, place, standing):
            continue
        order = f"a comment keeps it for {entry.id}" if entry else "its comment says"
        what = f"{quoted(code)} was deleted, though {order}"
        quote = "" if entry else f"“{shorten(guard.text, 200)}”"
        around = [s.name for s in base.facts(old_path, SYMBOLS).symbols if s.span.contains(guard.statement)]
        path = place.path if place else old_path
        cause = (*cause_of(path, max(around, key=len, default="")), "")
        finding = Finding("guard-removed", path, START, what, entry, layout_free(code), quote, cause)
        if place:
            site = site_of(old_text, (guard.statement,), path, text)
            finding = finding._replace(span=site.span, remedy=site.restore)
        yield finding


def _survives(
    analysis: Analysis, base: Revision, old_path: str, guard: Guard, place: Locator | None, standing: list[Guard]
) -> bool:
    """Takes the guard's heir, if it has one, out of `standing`."""
    now = analysis.snapshot.now
    before = base.facts(old_path, _TOKENS)
    old_words, code = words_in(before.tokens), words_in(before.tokens, [guard.statement])
    if not code:
        return True
    if place:
        after = now.facts(place.path, _TOKENS)
        if after.unknown or count_runs(code, words_in(after.tokens)) >= count_runs(code, old_words):
            return True
        text, head = now.text(place.path) or b"", code[0].encode()
        if not before.errors and any(head in text[start:end] for start, end in after.errors):
            return True
        # A guard is still there, over a statement that was edited and is not just the next one in line.
        for other in standing:
            words = words_in(after.tokens, [other.statement])
            if not count_runs(words, old_words) and _is_edit_of(code, words):
                standing.remove(other)
                return True
        # With the comment gone, only the code can show that it was edited. What it guarded above all is its start.
        others = words_in(before.tokens, [Span(0, guard.statement.start), Span(guard.statement.end, sys.maxsize)])
        new_words = words_in(after.tokens)
        if all(surviving(part, new_words, besides=others) >= _MOSTLY * len(part) for part in (code[:4], code)):
            return True
    return any(
        _gained(analysis, base, path, code) for path in analysis.snapshot.changed if not place or path != place.path
    )


def _is_edit_of(old: list[str], new: list[str]) -> bool:
    # Half the statements of a method start with `self.`, so it takes the member's name to tell them apart.
    head = 3 if old[1:2] in (["."], ["->"], ["::"]) else 2
    return old[:head] == new[:head] or _outline(old) == _outline(new) or 2 * surviving(old, new) >= len(old)


def _outline(words: list[str]) -> list[str | int]:
    """What stays the same when names are changed consistently."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(word, len(numbers)) if word.isidentifier() else word for word in words]


def _gained(analysis: Analysis, base: Revision, path: str, code: list[str]) -> bool:
    now, word = analysis.snapshot.now, max((word for word in code if word.isidentifier()), key=len, default="")
    if word.encode() not in (now.text(path) or b"") or is_prose(path):
        return False
    before, after = (count_runs(code, words_in(revision.facts(path, _TOKENS).tokens)) for revision in (base, now))
    return after > before
