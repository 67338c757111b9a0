"""Keeps an unsaved file's findings in place while a half-typed line hides the code that they are about."""

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.fate import SYNTAX_ERROR
from chesterton.checks.settle import essence_of
from chesterton.model.finding import Finding
from chesterton.model.text import Span


class Steady:
    def __init__(self) -> None:
        self._last: dict[str, tuple[bytes, list[Finding]]] = {}

    def keep(self, analysis: Analysis, findings: list[Finding]) -> list[Finding]:
        snapshot = analysis.snapshot
        self._last = {path: last for path, last in self._last.items() if path in snapshot.opened}
        for path in snapshot.opened:
            own = [finding for finding in findings if finding.path == path]
            sure = [finding for finding in own if (finding.code, finding.subject) != ("not-checked", SYNTAX_ERROR)]
            text = snapshot.now.text(path) or b""
            if len(sure) == len(own):
                self._last[path] = (text, own)
            elif path in self._last and text != snapshot.saved.now.text(path):
                old_text, old = self._last[path]
                known = set(map(essence_of, sure))
                kept = [_shifted(finding, old_text, text) for finding in old if essence_of(finding) not in known]
                findings = [finding for finding in findings if finding.path != path] + sure + kept
        return findings


def _shifted(finding: Finding, old: bytes, new: bytes) -> Finding:
    """Its fix is dropped, since it was made for the other text."""
    same_until = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    start, end = (o if o < same_until else max(same_until, o + len(new) - len(old)) for o in finding.span)
    return finding._replace(span=Span(start, end), remedy=())
