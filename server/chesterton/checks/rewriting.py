"""Measures how much of a governed file or symbol was replaced."""

from collections import Counter

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.fate import Fate, Loss
from chesterton.analysis.revision import extract_facts
from chesterton.checks.similarity import surviving, words_in
from chesterton.model.facts import Wanted
from chesterton.model.text import Span

_FEWEST_LINES = 20
_TOKENS = Wanted(tokens=True)


def replaced_share(analysis: Analysis, fate: Fate) -> float:
    """Zero unless it is over half. Code that was only taken away was deleted, not replaced."""
    now, base = analysis.snapshot.now, analysis.snapshot.base
    if not (base and fate.now and fate.former):
        return 0.0
    path, old_text, new_text = fate.now.path, fate.former.text, now.text(fate.now.path) or b""
    old_spans, new_spans = fate.former.spans, tuple(symbol.span for symbol in fate.symbols)
    old_lines, new_lines = _lines(old_text, old_spans), _lines(new_text, new_spans)
    if len(old_lines) < _FEWEST_LINES:
        return 0.0
    # Lines that are still there word for word hold surviving code, which settles most edits with no parse.
    lost_lines = Counter(map(bytes.strip, old_lines)) - Counter(map(bytes.strip, new_lines))
    lost_bytes = sum(len(line) * count for line, count in lost_lines.items())
    if 2 * lost_bytes <= base.memo.get(_count_tokens, fate.former.path, old_text, old_spans):
        return 0.0
    before, after = base.facts(fate.former.path, _TOKENS), now.facts(path, _TOKENS)
    if before.unknown or after.unknown or (after.errors and not before.errors):
        return 0.0
    old, new = words_in(before.tokens, old_spans), words_in(after.tokens, new_spans)
    # A function that went elsewhere intact was moved, not replaced.
    moved = [loss.symbol.span for loss in analysis.change.losses(fate.now) if _left_the_file(loss, path)]
    stayed = [token.text for token in before.tokens if not any(s.start <= token.start < s.end for s in moved)]
    kept = surviving(stayed, new) + len(old) - len(stayed) if moved else surviving(old, new)
    if 2 * kept >= len(old):
        return 0.0
    only_removed = len(new) - kept < 0.1 * (len(old) - kept)
    if only_removed and not fate.now.symbol and analysis.change.losses(fate.now):
        return 0.0
    return 1 - kept / len(old)


def _left_the_file(loss: Loss, path: str) -> bool:
    return len(loss.candidates) == 1 and loss.candidates[0].path != path


def _lines(text: bytes, spans: tuple[Span, ...]) -> list[bytes]:
    return [line for start, end in spans or [Span(0, len(text))] for line in text[start:end].splitlines()]


def _count_tokens(path: str, text: bytes, spans: tuple[Span, ...]) -> int:
    return len(words_in(extract_facts(path, text, _TOKENS).tokens, spans))
