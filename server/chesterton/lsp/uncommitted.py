"""Restores protected code that the base never held, from the earlier texts of its file that the editor has seen."""

from collections.abc import Iterator

from chesterton.analysis.analysis import Analysis
from chesterton.analysis.snapshot import Snapshot
from chesterton.checks.pipeline import Checker
from chesterton.lsp.request import Document
from chesterton.model.finding import Finding
from chesterton.model.text import normalise


def with_remedy(document: Document, finding: Finding) -> Finding:
    if finding.code != "protected-deleted" or finding.remedy or document.is_log:
        return finding
    snapshot, path = document.analysis.snapshot, document.path
    for earlier in _earlier_texts(document):
        base = snapshot.now.with_texts({path: earlier})
        since = Snapshot(
            snapshot.now, base, frozenset([path]), today=snapshot.today, private_logs=snapshot.private_logs
        )
        for again in Checker().run(Analysis(since), only=[path]):
            if again.fingerprint == finding.fingerprint and again.remedy:
                return finding._replace(remedy=again.remedy)
    return finding


def _earlier_texts(document: Document) -> Iterator[bytes]:
    """As it is saved, as it was when a record was last made from it, and as it was opened."""
    path, buffer = document.path, document.view.buffers.get(document.path)
    texts = (
        document.analysis.snapshot.saved.now.text(path),
        document.project.recorded_texts.get(path),
        normalise(buffer.original) if buffer else None,
    )
    return (text for text in dict.fromkeys(texts) if text and text != document.text)
